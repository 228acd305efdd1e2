import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { buildTree } from '../build-tree.ts';
import { InputError } from '../input-error.ts';
import type { FileTree } from '../tree.ts';
import { diskStore } from './disk-store.ts';
import { orCannotRead } from './read-file.ts';

/** Opens a SOURCE of the command line. */
export async function openSource(spec: string): Promise<FileTree> {
  if (!orCannotRead(spec, () => statSync(spec)).isDirectory()) throw new InputError(`${spec} is not a folder.`);
  return buildTree(basename(resolve(spec)), diskStore(spec));
}
