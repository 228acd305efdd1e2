// Splitting a file into passages takes the Markdown lexer, and most files hold none of the passages that a check looks
// for. A passage ends with a line, so the ends of lines tell that. White space is left out, since it may be wrapped anew.
import { addToGroup } from '../common/collections.ts';
import type { ContentCache } from '../repo/content-cache.ts';

const HASHED_CHARS = 16;

const isSpace = (code: number): boolean => code <= 0x20 || (code >= 0xa0 && /\s/.test(String.fromCharCode(code)));

/** The place of the last character before `end` that is no white space; -1 where there is none. */
function lastBefore(text: string, end: number): number {
  let at = end - 1;
  while (at >= 0 && isSpace(text.charCodeAt(at))) at--;
  return at;
}

/** Undefined where there are too few characters. */
function hashBefore(text: string, end: number): number | undefined {
  let hash = 0;
  for (let count = 0, at = end; count < HASHED_CHARS; count++) {
    if ((at = lastBefore(text, at)) < 0) return undefined;
    hash = (Math.imul(hash, 31) + text.charCodeAt(at)) & 0x3fffffff;
  }
  return hash;
}

export class PassageSearch {
  private readonly byEnd = new Map<number | undefined, string[]>();

  add(passage: string): void {
    addToGroup(this.byEnd, hashBefore(passage, passage.length), passage);
  }

  /** False only where the text has none of the passages. It is true as well where telling would take too long. */
  mayBeIn(text: string): boolean {
    if (this.byEnd.has(undefined)) return true;
    let [end, work] = [-1, 0];
    for (const line of text.split('\n')) {
      end += line.length + 1;
      if (line.trim() === '') continue;
      for (const passage of this.byEnd.get(hashBefore(text, end)) ?? []) {
        let [own, at] = [lastBefore(passage, passage.length), lastBefore(text, end)];
        for (; own >= 0 && passage[own] === text[at]; at = lastBefore(text, at)) own = lastBefore(passage, own);
        if (own < 0 || (work += end - at) > text.length) return true;
      }
    }
    return false;
  }
}

/** A sentence ends with its passage, or with one of these marks. */
const MAY_END_SENTENCE = /[.!?](?=\s)|[。！？]|\n|$/g;

function sentenceEnds(text: string): Set<number | undefined> {
  const hashes = new Set<number | undefined>();
  for (const { 0: mark, index } of text.matchAll(MAY_END_SENTENCE)) hashes.add(hashBefore(text, index + mark.length));
  return hashes;
}

/** Gives those of the files that may hold a sentence, in their order. It never leaves out one that does. */
export function indexSentenceEnds<File extends { readonly text: string }>(
  files: readonly File[],
  cache: ContentCache,
): (sentence: string) => readonly File[] {
  const byEnd = new Map<number | undefined, File[]>();
  for (const file of files) for (const hash of cache.parsed(file.text, sentenceEnds)) addToGroup(byEnd, hash, file);
  return (sentence) => {
    const hash = hashBefore(sentence, sentence.length);
    return hash === undefined ? files : (byEnd.get(hash) ?? []);
  };
}
