// Guidance may wait for a read only if it is about the files whose read brings it. Which files those are is judged
// from its headings and from the paths that it names.
import { groupBy } from '../common/collections.ts';
import { memoize, memoizeWeakly } from '../common/memoize.ts';
import { childPath, foldersHolding, lastName, pathsBelow } from '../repo/path.ts';
import type { FileTree } from '../repo/tree.ts';
import { globMatcher, parseGlobs } from './globs.ts';
import type { StandingRule } from './standing-rules.ts';

const extensions = (...names: string[]): string[] => names.map((name) => `**/*.${name}`);

/** A heading's subject, and the globs for it. Each glob is `**`, a slash, and one name with stars or one folder. */
const TOPICS: readonly (readonly [heading: RegExp, globs: readonly string[]])[] = [
  [/\b(e2e|end-to-end|playwright|cypress)\b/i, ['**/e2e/**', '**/cypress/**', '**/*.e2e.*']],
  [
    /^(?!.*\b(run|running|commands?|manual|individual|local)\b).*\b(tests?|testing)\b/i,
    ['**/*.test.*', '**/*.spec.*', '**/*_test.*', '**/test_*.py', '**/*_spec.rb', '**/tests/**', '**/__tests__/**'],
  ],
  [/\b(migrations?|sql|prisma)\b/i, ['**/migrations/**', ...extensions('sql', 'prisma')]],
  [/\b(css|styling|stylesheets?|tailwind)\b/i, extensions('css', 'scss', 'tsx', 'jsx', 'vue', 'svelte')],
  [/\b(react|jsx|ui components?)\b/i, extensions('tsx', 'jsx')],
  [/\btypescript\b/i, extensions('ts', 'tsx')],
  [/\bpython\b/i, extensions('py')],
  [/\brust\b/i, extensions('rs')],
  [/\b(golang|go (code|style|conventions))\b/i, extensions('go')],
  [/\b(shell|bash) script/i, extensions('sh')],
  [/\bterraform\b/i, extensions('tf')],
  [/\bdockerfiles?\b/i, ['**/Dockerfile*']],
  [/\bgithub actions\b/i, ['**/.github/workflows/**']],
];

/** Remembers, for each tree, what a search with a glob from a folder gave. */
function globSearch<Result>(
  search: (paths: readonly string[], matches: (path: string) => boolean, base: string) => Result,
): (tree: FileTree, base: string, glob: string) => Result {
  const results = memoizeWeakly((tree: FileTree) =>
    memoize((base: string) =>
      memoize((glob: string) => {
        const match = globMatcher(parseGlobs(glob));
        return search(pathsBelow(tree, base), (path) => match(path) !== undefined, base);
      }),
    ),
  );
  return (tree, base, glob) => results(tree)(base)(glob);
}

const matchesAFile = globSearch((paths, matches) => paths.some(matches));
const filesMatching = globSearch((paths, matches, base) => paths.filter(matches).map((path) => childPath(base, path)));

/** The globs, from `base`, for the kind of file that a heading names. Only those that match a file are given. */
export function topicGlobs(tree: FileTree, base: string, { heading }: { readonly heading: string }): string[] {
  const [, globs = []] = TOPICS.find(([pattern]) => pattern.test(heading)) ?? [];
  return globs.filter((glob) => matchesAFile(tree, base, glob));
}

/** What is done in a shell or in the chat needs no file to be read first. */
const ACTION =
  /\b(?:git|gh|sudo|rm|force[- ]push\w*|(?:before|after) (?:you |each |every |a )?(?:commit|push|merg)\w*|pull requests?|ask (?:the user|first|for))\b|\b(?:never|not|n't|always)\W{1,4}(?:commit|push|merge|deploy|publish|run|install)\b|コミット|커밋|提交代码|推送/i;
const HANDS_OFF = /\b(?:edit|modify|change|touch|update)\b/i;
const NAMED = /(?<![\w./*-])[\w.*{},/-]*[/*][\w.*{},/-]*|(?<=`)[\w.-]+\.\w+(?=`)/g;
/** A rule is still in place when a stray file or two of its subject lies outside its scope. */
const MIN_SHARE = 0.8;
const MOST_NAMES = 20;

const singular = (name: string): string => name.toLowerCase().replace(/s$/, '');

const foldersByName = memoizeWeakly((tree: FileTree) => {
  // A page or a skill about a subject is not the subject.
  const subjects = [...foldersHolding(tree.paths)].filter((folder) => !/(?:^|\/)(?:\.|docs?\/)/.test(folder));
  return groupBy(subjects, (folder) => singular(lastName(folder)));
});

const filesIn = (tree: FileTree, folder: string): string[] =>
  pathsBelow(tree, folder).map((path) => childPath(folder, path));

/** The files of the folders and globs in a text. A single file is usually what to use, and not where the rule holds. */
function filesNamed(tree: FileTree, base: string, text: string, withSingleFiles: boolean): string[] {
  const words = text.replace(/(?<![\w/*.])\*\*(?![/*.])|(?<=[^/*])\*\*(?![/*])/g, '').match(NAMED) ?? [];
  return words.slice(0, MOST_NAMES).flatMap((word) => {
    const name = word.replace(/^\.?\/|[.,/]+$/g, '');
    if (name.includes('*')) return /\*[./]|\/\*/.test(name) ? filesMatching(tree, base, name) : [];
    const path = [childPath(base, name), name].find((place) => name !== '' && tree.kind(place));
    if (path === undefined) return [];
    return tree.kind(path) === 'folder' ? filesIn(tree, path) : withSingleFiles ? [path] : [];
  });
}

/** Each set of files that a rule may be about. */
function subjectsOf(tree: FileTree, base: string, { text, passage, leadIn, headings }: StandingRule): string[][] {
  const guarded = HANDS_OFF.test(text) ? filesNamed(tree, base, text, true) : [];
  if (guarded.length > 0) return [guarded];
  const titles = [...headings, ...(leadIn ? [leadIn] : [])].map((title) => title.text);
  const titleWords = titles.flatMap((title) => title.match(/[\p{L}\p{N}_-]{2,}/gu) ?? []);
  return [
    filesNamed(tree, base, passage.text, false),
    ...titles.map((title) => filesNamed(tree, base, title, true)),
    ...titles.map((heading) => topicGlobs(tree, base, { heading }).flatMap((glob) => filesMatching(tree, base, glob))),
    ...titleWords
      .flatMap((word) => foldersByName(tree).get(singular(word)) ?? [])
      .slice(0, MOST_NAMES)
      .map((folder) => filesIn(tree, folder)),
  ].filter((files) => files.length > 0);
}

/**
 * Whether a rule that loads only on reads of some paths is there when it is needed. `base` is the folder that its file
 * was written for. It is `unknown` where nothing in or above the rule says which files it is about.
 */
export function scopeFit(
  tree: FileTree,
  base: string,
  rule: StandingRule,
  loadsOn: (path: string) => boolean,
): 'fits' | 'misses' | 'unknown' {
  if (ACTION.test(rule.text)) return 'misses';
  const subjects = subjectsOf(tree, base, rule);
  if (subjects.some((files) => files.filter(loadsOn).length >= files.length * MIN_SHARE)) return 'fits';
  return HANDS_OFF.test(rule.text) && filesNamed(tree, base, rule.text, true).length > 0 ? 'misses' : 'unknown';
}
