import { addToGroup, tally } from '../common/collections.ts';
import { memoize } from '../common/memoize.ts';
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

const KEY_LENGTH = 3;
/** The bits of a key that its last two letters fill. */
const TWO_LETTERS = 2 ** 14 - 1;

function keyAt(text: string, at: number): number {
  return (text.charCodeAt(at) << 14) ^ (text.charCodeAt(at + 1) << 7) ^ text.charCodeAt(at + 2);
}

function keysOf(literal: string): number[] {
  return Array.from({ length: literal.length - KEY_LENGTH + 1 }, (_, at) => keyAt(literal, at));
}

interface LiteralIndex<Item> {
  /** The items with no literal long enough to be filed under. */
  readonly unfiled: readonly Item[];
  /** The items that are filed under a literal which the text holds. */
  foundIn(text: string): Item[];
}

/** Files each item under one of its literals, by the three letters that are rarest among all of them. */
export function indexLiterals<Item>(
  items: readonly Item[],
  literalsOf: (item: Item) => readonly string[],
): LiteralIndex<Item> {
  // Many patterns share a folder or an extension.
  const keysIn = memoize(keysOf);
  const uses = tally(items.flatMap(literalsOf).flatMap(keysIn));

  const unfiled: Item[] = [];
  const byKey = new Map<number, { item: Item; literal: string }[]>();
  for (const item of items) {
    let rarest: { key: number; literal: string; count: number } | undefined;
    for (const literal of literalsOf(item)) {
      for (const key of keysIn(literal)) {
        const count = uses.get(key) ?? 0;
        if (count < (rarest?.count ?? Infinity)) rarest = { key, literal, count };
      }
    }
    if (rarest) addToGroup(byKey, rarest.key, { item, literal: rarest.literal });
    else unfiled.push(item);
  }

  // Nearly every look-up finds nothing, which a table by the last two letters tells sooner than the map.
  const mayBeKey = new Uint8Array(TWO_LETTERS + 1);
  for (const key of byKey.keys()) mayBeKey[key & TWO_LETTERS] = 1;

  function foundIn(text: string): Item[] {
    const found: Item[] = [];
    for (let at = 0; at + KEY_LENGTH <= text.length; at++) {
      const key = keyAt(text, at);
      if (mayBeKey[key & TWO_LETTERS] === 0) continue;
      for (const { item, literal } of byKey.get(key) ?? []) if (text.includes(literal)) found.push(item);
    }
    return found;
  }
  return { unfiled, foundIn };
}
