import type { Project } from '../../model/client.ts';
import type { SharingRules } from '../../model/sharing.ts';
import type { Source } from '../../model/source.ts';
import { memoize, memoizeWeakly } from '../../common/memoize.ts';
import { indexGlobs } from '../../formats/glob-index.ts';
import { patternMatcher } from '../../formats/globs.ts';
import { EXCLUDE_FILE } from '../../repo/layout.ts';
import { isInRepository } from '../../repo/locations.ts';
import { lastName, parentPath } from '../../repo/path.ts';
import { entryAt } from '../../repo/resolve.ts';
import type { FileTree } from '../../repo/tree.ts';

/** Whether a file, named as a source is, belongs to one person or one machine and not to the repository. */
export type IsPersonal = (path: string) => boolean;

const PERSONAL_NAME = /\.local(\.[^/]+)?$/i;
const IMPORTING_KINDS = new Set(['memory', 'rule', 'import']);

/** What the project's client lets through, which is nothing unless it says so. */
export const rulesOf = memoizeWeakly(async (project: Project): Promise<SharingRules> => project.sharing?.() ?? {});

/** The patterns that one clone ignores. No tree shows git's data, so they come from its store. */
async function locallyExcluded({ store }: FileTree): Promise<string[]> {
  const isThere = entryAt(store, EXCLUDE_FILE) === 'file';
  return isThere ? new TextDecoder().decode(await store.read(EXCLUDE_FILE)).split(/\r?\n/) : [];
}

/** As in git, the nearest `.gitignore` that has a word on a path decides. */
async function gitIgnored({ tree, disk }: Project): Promise<IsPersonal> {
  const files = tree.paths.filter((path) => path.endsWith('.gitignore') && lastName(path) === '.gitignore');
  const texts = await Promise.all(files.map((path) => disk.read(path)));
  const own = new Map(files.map((path, index) => [parentPath(path), texts[index]?.trim().split(/\r?\n/) ?? []]));
  own.set('', [...(await locallyExcluded(tree)), ...(own.get('') ?? [])]);
  const patternsAt = memoize((folder: string): readonly string[] => {
    const above = folder === '' ? [] : patternsAt(parentPath(folder));
    const lines = own.get(folder)?.filter((line) => /^[^#\s]/.test(line));
    return lines ? [...above, ...lines.map((line) => fromRoot(folder, line))] : above;
  });
  const matcherOf = memoize(patternMatcher);
  // Few files match any pattern at all, and the index finds those without testing each pattern on each file.
  const ignoring = [...own.keys()].flatMap(patternsAt).filter((pattern) => !pattern.startsWith('!'));
  const suspect = indexGlobs(
    [...new Set(ignoring)],
    (written) => [{ written, patterns: [written] }],
    () => true,
  );
  return (path) => suspect(path).length > 0 && matcherOf(patternsAt(parentPath(path)))(path);
}

function fromRoot(folder: string, line: string): string {
  if (folder === '') return line;
  const [, negation = '', pattern = ''] = /^(!?)(.*)/.exec(line) ?? [];
  const anchored = /\/./.test(pattern.trimEnd()) ? pattern.replace(/^\//, '') : `**/${pattern}`;
  return `${negation}/${folder.replace(/[*?[\]\\]/g, '\\$&')}/${anchored}`;
}

/** Personal by its name, by being ignored by git, or because only personal files link to or import it. */
export const personalFiles = memoizeWeakly(async (project: Project): Promise<IsPersonal> => {
  const { tree, sources } = project;
  // A client's folder by itself may be the one from a home folder, and comes without the `.gitignore` that covers it.
  const top = [...tree.store.list('').keys()];
  const isAlone = top.length === 1 && top[0] === project.client.layout.folder;
  if (isAlone || tree.problems.some(({ code, path }) => code === 'root-not-opened' && path === '')) return () => true;
  const [isIgnored, { personalPaths }] = await Promise.all([gitIgnored(project), rulesOf(project)]);
  const isMarked = memoize(
    (path: string) =>
      !isInRepository(path) ||
      PERSONAL_NAME.test(path) ||
      personalPaths?.test(path) ||
      isIgnored(path) ||
      (tree.links.has(path) && isIgnored(`${path}/file`)),
  );
  const isOwn = ({ kind, path, link = path }: Source): boolean =>
    kind === 'auto-memory' || isMarked(path) || isMarked(link);
  const loadable = sources.filter(({ flaw }) => !flaw);
  const importable = new Map(loadable.filter(({ kind }) => IMPORTING_KINDS.has(kind)).map((file) => [file.path, file]));

  /** The real paths of some sources, and of all that they import. */
  function reachedFrom(roots: readonly Source[], follows: IsPersonal): string[] {
    const reached = new Set(roots);
    for (const { imports = [] } of reached) {
      for (const { target } of imports) {
        const imported = importable.get(target);
        if (imported && follows(target)) reached.add(imported);
      }
    }
    return [...reached].flatMap(({ path }) => (isInRepository(path) && tree.realPath(path)) || []);
  }

  const roots = loadable.filter(
    (source) => source.category !== 'hook' && source.category !== 'mcp' && source.kind !== 'import' && !isOwn(source),
  );
  const shared = new Set(reachedFrom(roots, (path) => !isMarked(path)));
  const brought = new Set(reachedFrom(sources.filter(isOwn), () => true).filter((path) => !shared.has(path)));
  // The files beside a personal skill are its own, unless the skill's folder is a whole plugin.
  for (const { path, files = [], plugin } of loadable)
    if (isMarked(path) && parentPath(path) !== plugin) for (const file of files) brought.add(file);
  return (path) => isMarked(path) || brought.has(path);
});
