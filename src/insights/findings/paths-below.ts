import type { FileTree } from '../../repo/tree.ts';

function firstFrom(sorted: readonly string[], start: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? '') < start) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The files beneath a folder, from that folder. They are one run of the sorted paths, since `0` follows `/`. */
export function pathsBelow({ paths }: FileTree, folder: string): readonly string[] {
  if (folder === '') return paths;
  return paths
    .slice(firstFrom(paths, `${folder}/`), firstFrom(paths, `${folder}0`))
    .map((path) => path.slice(folder.length + 1));
}
