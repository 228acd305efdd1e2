// Which folder a section is about, judged from its heading and the paths that it names.
import { tally } from '../../../common/collections.ts';
import type { Section } from '../../../formats/passages.ts';
import { below, foldersDownTo } from '../../../repo/locations.ts';
import { childPath, lastName, parentPath } from '../../../repo/path.ts';
import type { FileTree } from '../../../repo/tree.ts';

const MIN_PATHS = 3;
const MIN_SHARE = 0.8;
/** A section points to documents and scripts without being about them, and everything is under `src`. */
const NOT_A_SUBJECT = /(^|\/)\.|^(docs?|scripts?|bin|tools|templates?)(\/|$)|^(src|lib|apps?|packages)$/;

/** Whether a folder holds only documents, judged by its first files. */
function isProse(tree: FileTree, folder: string, depth = 2): boolean {
  return tree
    .children(folder)
    .slice(0, 5)
    .every((name) => {
      const path = childPath(folder, name);
      return name.endsWith('.md') || (depth > 0 && tree.kind(path) === 'folder' && isProse(tree, path, depth - 1));
    });
}

/** The folders of the paths that a text names, each once for each path. */
function foldersNamed(tree: FileTree, base: string, text: string): string[] {
  const words = new Set(text.split(/[^\w./@-]+/).filter((word) => word.includes('/')));
  return [...words].flatMap((word) => {
    const names = word.split('/').filter((name) => name !== '' && name !== '.');
    const path = childPath(base, names.join('/'));
    const kind = names.length === 0 || names.includes('..') ? undefined : tree.kind(path);
    if (kind === 'file') return path.endsWith('.md') ? [] : [parentPath(path)];
    return kind === undefined || isProse(tree, path) ? [] : [path];
  });
}

/** The folder below `base` that a heading names, or else the deepest that holds nearly all of the section's paths. */
export function topicFolder(tree: FileTree, base: string, { heading, text }: Section): string | undefined {
  const isSubject = (folder: string): boolean => !NOT_A_SUBJECT.test(below(base, folder) || '.');
  const [inHeading, another] = foldersNamed(tree, base, heading);
  if (inHeading !== undefined && another === undefined) return isSubject(inHeading) ? inHeading : undefined;

  const named = foldersNamed(tree, base, text);
  const counts = tally(named.flatMap(foldersDownTo));
  const headingWords = new Set(heading.toLowerCase().split(/[^\w-]+/));
  const enough = (folder: string): number =>
    Math.max(headingWords.has(lastName(folder).toLowerCase()) ? 1 : MIN_PATHS, named.length * MIN_SHARE);
  return [...counts]
    .flatMap(([folder, count]) => (count >= enough(folder) && isSubject(folder) ? [folder] : []))
    .sort((a, b) => b.length - a.length)[0];
}
