// Tree paths are already normal, and most of these run once for each of 100,000 files, so they do no normalizing.
import { normalize } from 'pathe';
import { bisect } from '../common/collections.ts';

export function childPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function lastName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A path from a Unix root or a Windows drive. */
export function isAbsolute(path: string): boolean {
  return /^(\/|[a-z]:[\\/])/i.test(path);
}

/** The name of a Markdown file, without its `.md`. */
export function stemOf(path: string): string {
  return lastName(path).replace(/\.md$/, '');
}

/** The files beneath a folder, from that folder. They are one run of the sorted paths, since `0` follows `/`. */
export function pathsBelow({ paths }: { readonly paths: readonly string[] }, folder: string): readonly string[] {
  if (folder === '') return paths;
  const firstFrom = (start: string): number => bisect(paths.length, (at) => (paths[at] ?? '') < start);
  return paths.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`)).map((path) => path.slice(folder.length + 1));
}

/** Every folder that holds one of the paths at any depth, the root aside. */
export function foldersHolding(paths: readonly string[]): Set<string> {
  const folders = new Set<string>();
  for (const path of paths)
    for (let at = parentPath(path); at !== '' && !folders.has(at); at = parentPath(at)) folders.add(at);
  return folders;
}

/** A path as people type it (`./api/`, `api\x.ts`), as the tree names it. */
export function cleanPath(path: string): string {
  return normalize(path).replace(/^\.?\/+|^\.$|\/$/g, '');
}
