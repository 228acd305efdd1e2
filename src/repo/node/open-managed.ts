import { treeFromFiles } from '../from-files.ts';
import type { FileTree } from '../tree.ts';
import { openSource } from './open.ts';
import { readUserFile } from './read-file.ts';

/** Opens a managed folder, or one file of it. The tree's root holds CLAUDE.md and managed-settings.json. */
export async function openManaged(spec: string): Promise<FileTree> {
  if (!/\.(md|json)$/i.test(spec)) return openSource(spec);
  const name = /\.md$/i.test(spec) ? 'CLAUDE.md' : 'managed-settings.json';
  return treeFromFiles('managed', { [name]: readUserFile(spec) });
}
