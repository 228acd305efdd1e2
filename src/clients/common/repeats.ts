// Finds the passages that a file repeats of those before it. Each client says which files are in one window.
import { code, plural } from '../../common/format.ts';
import { PassageSearch } from '../../formats/passage-search.ts';
import { type Passage, sentPassages, sentText } from '../../formats/passages.ts';
import type { DocumentSource } from '../../model/source.ts';
import type { ContentCache } from '../../repo/content-cache.ts';

/** Shorter passages recur by chance, and a smaller total is not worth an edit. */
export const LEAST_REPEAT = { chars: 80, tokens: 50 };

interface Place {
  readonly source: DocumentSource;
  readonly line: number;
}

/** What one file repeats of another. */
export interface Repeat extends Place {
  readonly original: Place;
  readonly texts: string[];
}

const longPassages = (source: DocumentSource, cache: ContentCache): Passage[] =>
  sentPassages(source, cache).filter(({ text }) => text.length >= LEAST_REPEAT.chars);

/** The long passages of some files, each at its first place. */
export class PassageIndex {
  readonly originals = new Map<string, Place>();
  readonly search = new PassageSearch();

  add(source: DocumentSource, cache: ContentCache): void {
    for (const { text, startLine } of longPassages(source, cache)) {
      if (this.originals.has(text)) continue;
      this.originals.set(text, { source, line: startLine });
      this.search.add(text);
    }
  }
}

export function repeatsIn(
  source: DocumentSource,
  cache: ContentCache,
  earlier: readonly PassageIndex[],
): Iterable<Repeat> {
  const byOriginal = new Map<DocumentSource, Repeat>();
  const mayRepeat = earlier.some(({ search }) => search.mayBeIn(sentText(source)));
  for (const { text, startLine: line } of mayRepeat ? longPassages(source, cache) : []) {
    const original = earlier.find(({ originals }) => originals.has(text))?.originals.get(text);
    if (original && !byOriginal.get(original.source)?.texts.push(text))
      byOriginal.set(original.source, { source, line, original, texts: [text] });
  }
  return byOriginal.values();
}

export function describeRepeat({ original, texts }: Repeat): string {
  return `It repeats ${plural(texts.length, 'passage')} of ${code(original.source.path)} (line ${original.line}), which the window already holds.`;
}
