import { lastName, parentPath } from '../repo/path.ts';

/** The plain text that a pattern asks of what it matches. Looking for it is far cheaper than matching. */
export interface Literals {
  readonly inFolder: readonly string[];
  readonly inName: readonly string[];
}

/** A wildcard, an escape, or a character whose case or spacing the matcher may treat in its own way. */
const NOT_LITERAL = /\\.|[*?]|[^!-~]/s;
/** From the name that holds the first bracket, or a `**` that can swallow a slash, to the end of the last. */
const UNCLEAR = /(?<![^/])[^/]*?(?:\[|[^/]\*\*\/)(?:.*(?:\]|\*\*\/)(?!.*\[)|.*)/s;
/** Past this, finding the literals could cost more than it saves. */
const LONGEST_SEARCHED = 300;

/** A name or a path as literals are looked for in it. The slashes let a literal stand for a start or an end. */
export function searchable(text: string): string {
  return `/${text.toLowerCase()}/`;
}

export function holdsAll(searched: string, literals: readonly string[]): boolean {
  for (const literal of literals) if (!searched.includes(literal)) return false;
  return true;
}

function runsOf(name: string): string[] {
  const runs = name === '' ? [] : `/${name}/`.split(NOT_LITERAL);
  return runs.filter((run) => run.length > 1).map((run) => run.toLowerCase());
}

/** For each `.gitignore` line that includes something. */
export function literalsOf(patterns: readonly string[]): Literals[] {
  return patterns
    .flatMap((pattern) => pattern.split('\n'))
    .filter((line) => !/^([!#]|$)/.test(line))
    .map((line) => {
      const plain = line.length > LONGEST_SEARCHED ? '' : line.replace(UNCLEAR, '*').replace(/\/\s*$/, '');
      return { inFolder: parentPath(plain).split('/').flatMap(runsOf), inName: runsOf(lastName(plain)) };
    });
}
