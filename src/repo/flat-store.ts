import { InputError } from './input-error.ts';
import { lastName, parentPath } from './path.ts';
import type { Entry, Store, TreeProblem } from './tree.ts';

/** A file is whatever its adapter needs in order to read it later. */
export type FlatEntry<File> =
  { readonly path: string; readonly file: File } | { readonly path: string; readonly link: string };

const EMPTY: ReadonlyMap<string, Entry> = new Map();

/** A store over a flat list of paths. The last entry for a path wins, except that a folder always does. */
export function flatStore<File>(
  entries: Iterable<FlatEntry<File>>,
  read: (file: File, path: string) => Uint8Array | Promise<Uint8Array>,
  problems: readonly TreeProblem[] = [],
): Store {
  const folders = new Map<string, Map<string, Entry>>([['', new Map()]]);
  const files = new Map<string, File>();

  function folderAt(path: string): Map<string, Entry> {
    let folder = folders.get(path);
    if (!folder) {
      folders.set(path, (folder = new Map()));
      folderAt(parentPath(path)).set(lastName(path), 'folder');
    }
    return folder;
  }

  for (const entry of entries) {
    const { path } = entry;
    if (folders.has(path)) continue;
    folderAt(parentPath(path)).set(lastName(path), 'link' in entry ? { link: entry.link } : 'file');
    if ('file' in entry) files.set(path, entry.file);
  }

  return {
    problems,
    list: (folder) => folders.get(folder) ?? EMPTY,
    async read(path) {
      const file = files.get(path);
      if (file === undefined) throw new InputError(`There is no file at ${path}.`);
      return read(file, path);
    },
  };
}
