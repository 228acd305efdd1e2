import { globMatcher, type Glob } from './globs.ts';

export interface GlobMatch<Item> {
  readonly item: Item;
  readonly glob: string;
}

const ANY_PATH = '';
const NOT_A_WORD = /[^a-z0-9]+/;

/**
 * Finds the items whose globs match a path, in their given order, without testing them all: each pattern is filed
 * under the rarest word that a matching path must hold.
 */
export function indexGlobs<Item>(
  items: readonly Item[],
  globsOf: (item: Item) => readonly Glob[],
): (path: string) => GlobMatch<Item>[] {
  if (items.length === 0) return () => [];
  const entries = items.map((item, order) => {
    const patterns = globsOf(item).flatMap((glob) => glob.patterns.filter((pattern) => !pattern.startsWith('!')));
    return {
      item,
      order,
      words: patterns.map(requiredWords),
      match: undefined as ReturnType<typeof globMatcher> | undefined,
    };
  });
  const uses = new Map<string, number>();
  for (const word of entries.flatMap(({ words }) => words.flat())) uses.set(word, (uses.get(word) ?? 0) + 1);

  const byWord = new Map<string, Set<(typeof entries)[number]>>();
  for (const entry of entries) {
    for (const words of entry.words) {
      const [rarest = ANY_PATH] = words.toSorted((a, b) => (uses.get(a) ?? 0) - (uses.get(b) ?? 0));
      byWord.set(rarest, (byWord.get(rarest) ?? new Set()).add(entry));
    }
  }

  return (path) => {
    const candidates = new Set(byWord.get(ANY_PATH));
    for (const word of path.toLowerCase().split(NOT_A_WORD))
      byWord.get(word)?.forEach((entry) => candidates.add(entry));
    const matches: GlobMatch<Item>[] = [];
    for (const entry of [...candidates].sort((a, b) => a.order - b.order)) {
      const glob = (entry.match ??= globMatcher(globsOf(entry.item)))(path);
      if (glob !== undefined) matches.push({ item: entry.item, glob });
    }
    return matches;
  };
}

/** The runs of letters and digits that touch no wildcard, class or escape. */
function requiredWords(pattern: string): string[] {
  const [open, close] = [pattern.indexOf('['), pattern.lastIndexOf(']')];
  const classless = open < 0 ? pattern : `${pattern.slice(0, open)}*${close > open ? pattern.slice(close + 1) : ''}`;
  return classless
    .toLowerCase()
    .split(/[^a-z0-9*?\\]+/)
    .filter((word) => /^[a-z0-9]+$/.test(word));
}
