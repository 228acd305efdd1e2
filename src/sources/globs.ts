import ignore from 'ignore';
import { splitOutside } from './text.ts';
import { asStrings } from './values.ts';

/** One pattern of a `paths` key. */
export interface Glob {
  readonly written: string;
  /** What is matched: one `.gitignore` line for each brace alternative. */
  readonly patterns: readonly string[];
}

/** Past this many alternatives in one `paths` key, braces stay as they are. */
const MAX_EXPANSIONS = 1000;

/** The globs of a `paths` value; none where it leaves the file unscoped. */
export function parseGlobs(paths: unknown): Glob[] {
  let room = MAX_EXPANSIONS;
  const globs = asStrings(paths)
    .flatMap((entry) => splitOutside(entry, ',', '{}'))
    .map((written) => {
      const expanded = expandBraces(written, room) ?? [written];
      if (expanded.length > 1) room -= expanded.length;
      // Without its `/**`, a pattern of one name matches at any depth.
      return { written, patterns: expanded.map((pattern) => pattern.replace(/\/\*\*$/, '')).filter(Boolean) };
    });
  return globs.every(({ patterns }) => patterns.every((pattern) => pattern === '**')) ? [] : globs;
}

// Not a shell's expansion: `{a}` is `a`, and there are no ranges and no escapes.
function expandBraces(pattern: string, room: number): string[] | undefined {
  const done: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(), steps = 0; next !== undefined; next = pending.pop()) {
    const [open, close] = [next.indexOf('{'), next.indexOf('}', next.indexOf('{'))];
    if (open < 0 || close <= open + 1) done.push(next);
    else {
      const [before, after] = [next.slice(0, open), next.slice(close + 1)];
      const choices = next.slice(open + 1, close).split(',');
      for (const choice of choices.reverse()) pending.push(before + choice.trim() + after);
    }
    if (done.length + pending.length > room || ++steps > 4 * MAX_EXPANSIONS) return undefined;
  }
  return done;
}

/** Tests paths against `.gitignore` lines, ignoring case. */
export function patternMatcher(patterns: readonly string[]): (path: string) => boolean {
  const matcher = ignore({ allowRelativePaths: true });
  for (const pattern of patterns.filter(isUsable)) matcher.add(pattern);
  return (path) => path !== '' && matcher.ignores(path);
}

function isUsable(pattern: string): boolean {
  try {
    ignore().add(pattern).ignores('a');
    return true;
  } catch {
    return false;
  }
}

/** Gives the glob, as written, by which a path is matched; undefined where the globs together leave it out. */
export function globMatcher(globs: readonly Glob[]): (path: string) => string | undefined {
  const all = patternMatcher(globs.flatMap(({ patterns }) => patterns));
  const each = globs.length === 1 ? [] : globs.map(({ patterns }) => patternMatcher(patterns));
  return (path) => (all(path) ? (globs[each.findIndex((matches) => matches(path))] ?? globs[0])?.written : undefined);
}
