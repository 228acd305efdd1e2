import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { CLAUDE_FOLDER, mountClaudeFolder } from '../claude-folder.ts';
import { asHome, homeTree } from '../home.ts';
import type { FileTree } from '../tree.ts';
import { diskStore } from './disk-store.ts';
import { openSource } from './open.ts';
import { isFolder } from './read-file.ts';

/** Opens a home folder, its `.claude` folder, or a zip of either. */
export async function openHome(spec: string): Promise<FileTree> {
  if (!isFolder(spec)) return asHome(await openSource(spec));

  const given = resolve(spec);
  const inside = join(given, CLAUDE_FOLDER);
  // CLAUDE_CONFIG_DIR lets the folder go by any name; its settings give it away.
  const isClaudeFolder =
    basename(given) === CLAUDE_FOLDER || (!existsSync(inside) && existsSync(join(given, 'settings.json')));
  const [home, claude] = isClaudeFolder ? [dirname(given), given] : [given, inside];

  const store = diskStore(home);
  const tree = homeTree(store);
  const isInPlace = basename(claude) === CLAUDE_FOLDER && tree.kind(CLAUDE_FOLDER) === 'folder';
  return isInPlace || !existsSync(claude) ? tree : homeTree(mountClaudeFolder(diskStore(claude), store));
}
