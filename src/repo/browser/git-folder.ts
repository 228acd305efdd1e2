// Finds git's data in what was dropped. Nothing of it is opened until someone asks for the history.
import { memoize } from '../../common/memoize.ts';
import { flatStore } from '../flat-store.ts';
import { folderBelow, type GitFolder } from '../git/clone.ts';
import { InputError } from '../input-error.ts';
import { lastName, parentPath } from '../path.ts';
import { entryAt } from '../resolve.ts';
import { DESKTOP_LITTER } from '../root.ts';
import type { Store } from '../tree.ts';
import { archiveOf } from '../zip/archive.ts';

export function folderOfHandle(root: FileSystemDirectoryHandle): GitFolder {
  const folderAt: (path: string) => Promise<FileSystemDirectoryHandle | undefined> = memoize(async (path: string) =>
    path === '' ? root : (await folderAt(parentPath(path)))?.getDirectoryHandle(lastName(path)).catch(() => undefined),
  );
  return {
    async list(path) {
      const names: string[] = [];
      for await (const { name } of (await folderAt(path))?.values() ?? []) names.push(name);
      return names;
    },
    async open(path) {
      const handle = (await folderAt(parentPath(path)))?.getFileHandle(lastName(path));
      const file = await handle?.then((found) => found.getFile()).catch(() => undefined);
      return file && archiveOf(path, file);
    },
  };
}

export function folderOfFiles(files: readonly { readonly path: string; readonly file: File }[]): GitFolder {
  const store = flatStore(files, () => new Uint8Array());
  return {
    list: async (path) => [...store.list(path).keys()],
    async open(path) {
      const file = store.fileAt(path);
      return file && archiveOf(path, file);
    },
  };
}

/** For a zip of a whole clone. Its files are unpacked whole, so a pack may be no larger than any other file. */
export function folderOfStore(store: Store): GitFolder {
  return {
    list: async (path) => (entryAt(store, path) === 'folder' ? [...store.list(path).keys()] : []),
    open: async (path) => (entryAt(store, path) === 'file' ? archiveOf(path, await store.read(path)) : undefined),
  };
}

/** The `.git` folder at the top, or inside any folders that only wrap the repository. Undefined where there is none. */
export async function findGitFolder(top: GitFolder): Promise<GitFolder | undefined> {
  const names = (await top.list('')).filter((name) => !DESKTOP_LITTER.test(name));
  if (await top.open('.git')) {
    throw new InputError(
      'This folder is a worktree or a submodule, whose history lies in another folder. Drop the main clone, or run `context-budget history` here.',
    );
  }
  if (names.includes('.git')) return folderBelow(top, '.git');
  return names.length === 1 && names[0] ? findGitFolder(folderBelow(top, names[0])) : undefined;
}
