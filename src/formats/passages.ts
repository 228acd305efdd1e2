// Checks, Compare and refactors think of a file as its author does: in passages, each a statement that can be repeated,
// moved or lost, and in the sections that its headings make of them.
import type { ContentCache } from '../repo/content-cache.ts';
import type { Tokenizer } from '../tokens/tokenizer.ts';
import type { MarkdownFile } from './frontmatter.ts';
import { type Block, blocksOf } from './markdown.ts';
import { replaceRanges } from './text.ts';

/** A heading, a paragraph, a list item, a table row or a fenced block of code. */
export interface Passage {
  readonly kind: 'heading' | 'prose' | 'code';
  /** What Markdown calls it. Only a heading with `#` marks opens a section. */
  readonly block: Block['type'];
  /** Without its heading or list mark, and with each run of white space as one space, so rewrapping changes nothing. */
  readonly text: string;
  /** From 1; both lines belong to it. */
  readonly startLine: number;
  readonly endLine: number;
  /** A heading's depth, from 1. */
  readonly level?: number;
}

const ITEM_MARK = /^(?:[-*+]|\d{1,9}[.)])\s/;
/** Rows with no header above them are a paragraph to Markdown, but each is still a statement of its own. */
const ROW_START = /^\s*\|/;
/** A blank line, a horizontal rule, or the line under a table's header. */
const NO_WORDS = /^[-*_=|:>\s]*$/;

/** Passing over single spaces makes this several times faster. */
const squeeze = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();

export function passagesOf(text: string): Passage[] {
  const lines = text.split('\n');
  return blocksOf(lines).flatMap(({ type: block, start, end, depth: level = 0 }): Passage[] => {
    const textOf = (from: number, to: number): string => squeeze(lines.slice(from, to).join(' '));
    const place = { block, startLine: start + 1, endLine: end };
    if (block === 'heading')
      return [{ kind: 'heading', text: textOf(start, end).replace(/^[^#]*#+ ?/, ''), level, ...place }];
    if (block === 'code') return [{ kind: 'code', text: textOf(start, end).replace(ITEM_MARK, ''), ...place }];
    // The blank lines of a quote, and the line under a title, belong to no passage.
    const passages: Passage[] = [];
    for (let from = start, to = start; to <= end; to++) {
      const isGap = to === end || NO_WORDS.test(lines[to] ?? '');
      if (!isGap && !ROW_START.test(lines[to] ?? '')) continue;
      if (to > from)
        passages.push({
          kind: 'prose',
          text: textOf(from, to).replace(ITEM_MARK, ''),
          block,
          ...(level > 0 && { level }),
          startLine: from + 1,
          endLine: to,
        });
      from = isGap ? to + 1 : to;
    }
    return passages;
  });
}

/** Whether it ends with a colon, and so leads into what follows. */
export const introduces = ({ text }: Passage): boolean => /[:：][*_]*$/.test(text);

const SENTENCE_END = /(?<=[^\d\s][.!?]) (?!\p{Ll})|(?<=[。！？]) ?/u;

/** A heading, a table row and a block of code each stay whole. */
export function sentencesOf({ kind, text }: Passage): string[] {
  return (kind === 'prose' && !text.startsWith('|') ? text.split(SENTENCE_END) : [text]).filter(Boolean);
}

/** A file's text with only the line ends left of what is not sent, so that lines keep their numbers. */
export function sentText({ raw, stripped }: Pick<MarkdownFile, 'raw' | 'stripped'>): string {
  return replaceRanges(raw, stripped, ({ start, end }) => raw.slice(start, end).replace(/[^\n]+/g, ''));
}

/** One file can be sent in several ways, such as with and without its comments. */
const passagesByBody = (): Map<string, readonly Passage[]> => new Map();

/** The passages that the model gets of a file, with their lines in the file as saved. */
export function sentPassages(source: MarkdownFile, cache: ContentCache): readonly Passage[] {
  const known = cache.parsed(source.raw, passagesByBody);
  const passages = known.get(source.body) ?? passagesOf(sentText(source));
  known.set(source.body, passages);
  return passages;
}

/** A heading and all that stands under it. */
export interface Section {
  readonly heading: string;
  readonly level: number;
  /** Lines of the file as saved, from 1: the heading's, and the last before the next heading as high. */
  readonly startLine: number;
  readonly endLine: number;
  /** As it is sent, subsections included. */
  readonly text: string;
  readonly tokens: number;
  readonly subsections: readonly Section[];
}

/** The outermost sections of a file. */
export function sectionsOf(source: MarkdownFile, tokenizer: Tokenizer, cache: ContentCache): Section[] {
  const lines = sentText(source).trimEnd().split('\n');
  const headings = sentPassages(source, cache).filter(({ kind }) => kind === 'heading');
  let next = 0;

  function sectionsBelow(outerLevel: number): Section[] {
    const sections: Section[] = [];
    for (let passage; (passage = headings[next]) && (passage.level ?? 0) > outerLevel;) {
      const { text: heading, startLine, level = 0 } = passage;
      next++;
      const subsections = sectionsBelow(level);
      const endLine = (headings[next]?.startLine ?? lines.length + 1) - 1;
      const text = lines.slice(startLine - 1, endLine).join('\n');
      sections.push({ heading, level, startLine, endLine, text, tokens: cache.tokens(text, tokenizer), subsections });
    }
    return sections;
  }
  return sectionsBelow(0);
}

/** Sections of every depth, in the file's order. */
export function withSubsections(sections: readonly Section[]): Section[] {
  return sections.flatMap((section) => [section, ...withSubsections(section.subsections)]);
}

export type Heading = Pick<Section, 'heading' | 'level' | 'startLine' | 'tokens'>;

/** Every heading with the tokens under it, underlined ones too. Text above the first is an entry of its own. */
export function outlineOf(source: MarkdownFile, tokenizer: Tokenizer, cache: ContentCache): Heading[] {
  const lines = sentText(source).trimEnd().split('\n');
  const passages = sentPassages(source, cache);
  const starts = passages.flatMap(({ text, level, startLine }) => (level ? { heading: text, level, startLine } : []));
  const [first] = passages;
  const outermost = starts.reduce((least, { level }) => Math.min(least, level), Infinity);
  const hasPreamble = first && starts[0] && !first.level;
  const all = hasPreamble
    ? [{ heading: 'Above the first heading', level: outermost, startLine: first.startLine }, ...starts]
    : starts;
  return all.map((entry, index) => {
    const isPreamble = hasPreamble && index === 0;
    let next = index + 1;
    while (!isPreamble && (all[next]?.level ?? 0) > entry.level) next++;
    const text = lines.slice(entry.startLine - 1, (all[next]?.startLine ?? lines.length + 1) - 1).join('\n');
    return { ...entry, tokens: cache.tokens(text, tokenizer) };
  });
}
