import { rankOf, splitRun } from './vocabulary.ts';

/** A name with a colon is about one word, token or context, and is kept only if the data bear it out. */
export type AddFeature = (name: string, amount?: number) => void;

/** The plain count that the other features correct. Its weight is always 1. */
export const BASE = 'base';

/** Ranks double from one band to the next. */
export function rankBand(rank: number): number | 'none' {
  return rank < Infinity ? 32 - Math.clz32(rank >> 9) : 'none';
}

/** Claude spells a word the same wherever it stands, and a capitalised word as a marker and the lower-case word. */
export function describeWord(word: string, add: AddFeature): void {
  const lower = word.toLowerCase();
  if (word === lower) {
    describeLowerCase(lower, 'lower', add);
  } else if (lower.endsWith(word.slice(1))) {
    describeLowerCase(lower, 'title', add);
    add(`title as written ${rankBand(rankOf(` ${word}`))}`);
    add(`title:${word}`);
  } else if (word === word.toUpperCase()) {
    describeUpperCase(word, lower, add);
  } else {
    word.split(/(?<=[a-z])(?=[A-Z])/).forEach((hump, index) => describeHump(hump, index === 0, add));
  }
  for (let index = 0; index < word.length; index++) {
    const code = word.charCodeAt(index);
    if (code > 0x7f) add(code > 0x7ff ? 'accent additional' : code > 0xff ? 'accent extended' : 'accent western');
  }
}

function describeLowerCase(lower: string, letterCase: 'lower' | 'title', add: AddFeature): void {
  const tokens = splitRun(` ${lower}`);
  add(BASE, tokens.length);
  if (tokens.length === 1) {
    const band = rankBand(rankOf(tokens.join('')));
    add(`${letterCase} whole band ${band}`);
    add(`whole length ${Math.min(lower.length, 13)}`);
    add(`whole band ${band} length ${Math.min(lower.length, 12) >> 1}`);
    add(`word:${lower}`);
    return;
  }
  add(`${letterCase} split`);
  add(`${letterCase} parts`, tokens.length);
  add(`ending:${lower.slice(-2)}`);
  tokens.forEach((token, index) => {
    const place = index === 0 ? 'first' : index === tokens.length - 1 ? 'last' : 'inner';
    add(`${place} length ${Math.min(token.length, 9)}`);
    add(`${place} band ${rankBand(rankOf(token))}`);
    add(`part:${token}`);
  });
}

function describeUpperCase(word: string, lower: string, add: AddFeature): void {
  const tokens = splitRun(word).length;
  add(BASE, tokens);
  add('upper tokens', tokens);
  add('upper characters', word.length);
  add(`upper length ${Math.min(word.length, 12)}`);
  add(`upper band ${rankBand(rankOf(word))}`);
  if (word.length > 3) add('upper tokens in lower case', splitRun(` ${lower}`).length);
  add(`upper:${word}`);
}

function describeHump(hump: string, isFirst: boolean, add: AddFeature): void {
  const place = isFirst ? 'first hump' : 'later hump';
  add(place);
  add(`hump:${hump}`);
  for (const token of splitRun(hump)) {
    add(BASE);
    add(`${place} length ${Math.min(token.length, 10)}`);
    add(`hump band ${rankBand(rankOf(token))}`);
  }
}
