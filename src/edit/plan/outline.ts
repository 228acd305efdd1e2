// The planner sees a file as a tree of parts. Headings open parts, and so do the bold lines that many authors use as
// headings. Lines are never renumbered, so that changes made apart from each other can be applied together.
import { type Passage, passagesOf, sentText } from '../../formats/passages.ts';
import { scanMarkdown } from '../../formats/markdown.ts';
import { type StandingRule, standingRulesIn } from '../../formats/standing-rules.ts';
import { plainText } from '../../formats/text.ts';
import { parseFrontmatter } from '../../formats/frontmatter.ts';
import { groupBy } from '../../common/collections.ts';

/** From 1; both lines belong to it. */
export type Lines = Pick<Passage, 'startLine' | 'endLine'>;

/** Its lines run from its heading to the next heading of any level. */
export interface Part extends Lines {
  /** Without markup and decoration; empty for the text above the first heading. */
  readonly title: string;
  readonly level: number;
  readonly heading?: Passage;
  readonly passages: readonly Passage[];
  readonly parent?: Part;
  readonly children: Part[];
  readonly tokens: number;
}

export interface Outline {
  /** Without their line ends. Where a fence was mended, an entry holds more than one line. */
  readonly lines: readonly string[];
  readonly root: Part;
  readonly rules: ReadonlyMap<Passage, readonly StandingRule[]>;
  /** Where a code fence that swallowed the sections after it was closed. */
  readonly mendedAt?: number;
  /** The lines of fences that pair up wrongly, so that code near them passes for text and headings. */
  readonly strayFences: readonly number[];
}

export const LABEL_LEVEL = 7;
/** A shorter section reads as one thought, whatever bold lines it has. */
const DIVIDED_FROM = 600;
const LABEL = /^[^\p{L}\p{N}*]{0,4}\*\*([^*]{2,100})\*\*(?: ?\([^()]{0,100}\))?[:：]?$/u;
const PLAIN_TITLE = /^\p{L}[\p{L}\p{N} &/()'-]{1,50}[:：]?$/u;
const MOST_TITLE_WORDS = 5;
const FENCE = /^ {0,3}(`{3,}|~{3,})\s*(\S*)/;

export const isLabel = ({ block, text }: Passage): boolean => block === 'paragraph' && LABEL.test(text);

/** In a file without headings, a few words on a line of their own serve as one. */
const isPlainTitle = ({ block, text }: Passage): boolean =>
  block === 'paragraph' && PLAIN_TITLE.test(text) && text.split(' ').length <= MOST_TITLE_WORDS;

export function linesIn({ startLine, endLine }: Lines): number[] {
  return Array.from({ length: Math.max(0, endLine - startLine + 1) }, (_, index) => startLine + index);
}

export function textAt(lines: readonly string[], { startLine, endLine }: Lines): string {
  return lines.slice(startLine - 1, endLine).join('\n');
}

/** A part and all beneath it, in the file's order. */
export function partsIn(part: Part): Part[] {
  return [part, ...part.children.flatMap(partsIn)];
}

/** The lines of a part without its heading. */
export function bodyOf({ heading, startLine, endLine }: Part): Lines {
  return { startLine: heading ? heading.endLine + 1 : startLine, endLine };
}

/** A part, then those above it. */
export function lineageOf(part: Part): Part[] {
  return part.parent ? [part, ...lineageOf(part.parent)] : [part];
}

/** The lines of a part and all beneath it. */
export function extentOf(part: Part): Lines {
  const last = part.children.at(-1);
  return { startLine: part.startLine, endLine: last ? extentOf(last).endLine : part.endLine };
}

export function plainTitle(written: string): string {
  return written
    .slice(0, 300)
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/[*`<>@]|\p{Extended_Pictographic}|\uFE0F|\u200D/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/^ ?\d+(?:\.\d+)*[.)、] ?|^ | ?[:：#]* ?$/g, '');
}

/**
 * A forgotten closing fence makes code of the sections after it. It shows in a block of some language other than
 * Markdown that holds a heading, and later opens another block. The blank line above that heading closes it.
 */
function mendFences(lines: string[], passages: readonly Passage[]): number | undefined {
  for (const { kind, startLine, endLine } of passages) {
    const [, fence, language = ''] = (kind === 'code' && FENCE.exec(lines[startLine - 1] ?? '')) || [];
    if (!fence || /^(?:|md|markdown|mdx|te?xt)$/i.test(language)) continue;
    const inside = lines.slice(startLine, endLine);
    const heading = inside.findIndex((line, at) => /^#{2,6} \S/.test(line) && inside[at - 1] === '');
    const opening = inside.findIndex((line) => FENCE.test(line));
    if (heading < 0 || opening < heading || !FENCE.exec(inside[opening] ?? '')?.[2]) continue;
    if (inside.slice(0, heading).some((line) => /<<|"""|`$/.test(line))) continue;
    lines[startLine + heading - 1] = fence;
    // A formatter closes such a block at the end of the file, with a longer fence.
    if (inside.filter((line) => FENCE.test(line)).length % 2 === 1) lines[endLine - 1] = '';
    return startLine + heading;
  }
  return undefined;
}

/** A bare fence whose block opens another with a language was meant to close something. */
function isStray(lines: readonly string[], { kind, startLine, endLine }: Passage): boolean {
  const [, fence, language] = (kind === 'code' && FENCE.exec(lines[startLine - 1] ?? '')) || [];
  const opensAgain = (line: string): boolean => FENCE.exec(line)?.[1] === fence && Boolean(FENCE.exec(line)?.[2]);
  return language === '' && lines.slice(startLine, endLine).some(opensAgain);
}

function sentPassagesOf(lines: readonly string[]): Passage[] {
  const raw = lines.join('\n');
  const { range } = parseFrontmatter(raw);
  const comments = scanMarkdown(raw.slice(range.end)).comments.map(({ start, end }) => ({
    start: start + range.end,
    end: end + range.end,
  }));
  return passagesOf(sentText({ raw, stripped: [range, ...comments] }));
}

export function outlineOf(saved: string, tokensOf: (text: string) => number): Outline {
  const lines = plainText(saved).split('\n');
  const asWritten = sentPassagesOf(lines);
  const mendedAt = mendFences(lines, asWritten);
  const passages = mendedAt === undefined ? asWritten : sentPassagesOf(lines);
  const sizeOf = (range: Lines): number => tokensOf(textAt(lines, range));

  const levelOf = ({ block, level, endLine }: Passage): number | undefined =>
    block === 'underlined-heading' ? (lines[endLine]?.includes('=') ? 1 : 2) : level;
  const split = (within: readonly Passage[], opens: (passage: Passage) => boolean): Passage[][] => {
    const runs: Passage[][] = [[]];
    for (const passage of within) {
      if (opens(passage)) runs.push([]);
      runs.at(-1)?.push(passage);
    }
    return runs;
  };
  const sections = split(passages, (passage) => levelOf(passage) !== undefined);
  const opensPart = (passage: Passage): boolean =>
    isLabel(passage) || (sections.length <= 2 && passage !== passages[0] && isPlainTitle(passage));
  const runs = sections.flatMap((run) => {
    const range = { startLine: run[0]?.startLine ?? 1, endLine: run.at(-1)?.endLine ?? 0 };
    return run.some(opensPart) && sizeOf(range) >= DIVIDED_FROM ? split(run, opensPart) : [run];
  });

  const open: Part[] = [];
  for (const [index, run] of runs.entries()) {
    const heading = index === 0 ? undefined : run[0];
    const level = heading ? (levelOf(heading) ?? LABEL_LEVEL) : 0;
    while (heading && (open.at(-1)?.level ?? 0) >= level) open.pop();
    const range = {
      startLine: heading?.startLine ?? run[0]?.startLine ?? runs[1]?.[0]?.startLine ?? 1,
      endLine: (runs[index + 1]?.[0]?.startLine ?? lines.length + 1) - 1,
    };
    const part: Part = {
      ...range,
      title: plainTitle(heading?.text ?? ''),
      level,
      heading: heading?.block === 'underlined-heading' ? { ...heading, endLine: heading.endLine + 1 } : heading,
      passages: run.slice(heading ? 1 : 0),
      parent: open.at(-1),
      children: [],
      tokens: sizeOf(range),
    };
    part.parent?.children.push(part);
    open.push(part);
  }
  if (mendedAt !== undefined) lines[mendedAt - 1] += '\n';
  const rules = groupBy(standingRulesIn(passages), ({ passage }) => passage);
  const strayFences = passages.filter((one) => isStray(lines, one)).map(({ startLine }) => startLine);
  return { lines, root: open[0] as Part, rules, mendedAt, strayFences };
}
