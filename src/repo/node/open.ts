import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { buildTree } from '../build-tree.ts';
import { treeOfRepository } from '../claude-folder.ts';
import type { FileTree } from '../tree.ts';
import { refuseLargeZip } from '../zip/refusals.ts';
import { diskStore } from './disk-store.ts';
import { isFolder, orCannotRead, readUserFile } from './read-file.ts';

const GIT = 'git:';

/** Opens a folder, a zip, or `git:REF`, which is the current folder as that commit has it. */
export async function openSource(spec: string): Promise<FileTree> {
  if (spec.startsWith(GIT)) return openCommit(spec, '.');
  const name = basename(resolve(spec));
  if (isFolder(spec)) return treeOfRepository(name, diskStore(spec));

  refuseLargeZip(name, orCannotRead(spec, () => statSync(spec)).size);
  const { treeFromZip } = await import('../zip.ts');
  return treeFromZip(name, readUserFile(spec));
}

/**
 * Opens both sides of a comparison. Where one is `git:REF` and the other a git checkout,
 * they are that folder as the commit has it, and as it would be committed now.
 */
export async function openPair(before: string, after: string): Promise<[FileTree, FileTree]> {
  const [ref, folder] = before.startsWith(GIT) ? [before, after] : [after, before];
  if (ref.startsWith(GIT) && !folder.startsWith(GIT) && isFolder(folder)) {
    const { checkoutStore, isCheckout } = await import('./git/checkout.ts');
    if (isCheckout(folder)) {
      const commit = await openCommit(ref, folder);
      const checkout = buildTree(basename(resolve(folder)), checkoutStore(folder, commit));
      return ref === before ? [commit, checkout] : [checkout, commit];
    }
  }
  return [await openSource(before), await openSource(after)];
}

async function openCommit(spec: string, folder: string): Promise<FileTree> {
  const { commitStore } = await import('./git/commit.ts');
  return buildTree(spec, await commitStore(folder, spec.slice(GIT.length)));
}
