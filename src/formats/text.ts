import { eastAsianWidth } from 'get-east-asian-width';

export function withoutByteOrderMark(text: string): string {
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}

/** The mark that a text starts with, or nothing. */
export function byteOrderMarkOf(text: string): string {
  return text.startsWith('\uFEFF') ? '\uFEFF' : '';
}

/** Text as an editor shows it: no byte order mark, and plain line ends. */
export function plainText(saved: string): string {
  return withoutByteOrderMark(saved).replaceAll('\r\n', '\n');
}

export function isBinary(text: string): boolean {
  return text.includes('\0');
}

// oxlint-disable-next-line no-control-regex
const TERMINAL_ESCAPE = /\x1b(?:\[[\d;]*[a-zA-Z]|\][^\x07\x1b]*\x07)/g;
/** The joiner stays, since emoji are made with it. */
const UNPRINTABLE = /(?:(?!(?<=\p{Emoji_Presentation}|\uFE0F)\u200D)[\p{Cc}\p{Cf}\p{Co}\p{Zl}\p{Zp}])+/gu;

/** Text as the client puts it in a line of a list. */
export function printable(text: string): string {
  return text.replace(TERMINAL_ESCAPE, '').replace(UNPRINTABLE, ' ').trim();
}

/** Text that the client does not trust, such as a plugin's or a server's, cannot open a tag or hide characters. */
export function escapeUntrusted(text: string): string {
  return text.replace(/(?!\u200D)\p{Cf}/gu, '').replaceAll('<', '&lt;');
}

/** Gives the line, from 1, of an offset. Offsets that are asked for in rising order cost one pass in all. */
export function lineFinder(text: string): (offset: number) => number {
  let [line, lineStart] = [1, 0];
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    if (offset < lineStart) [line, lineStart, lineEnd] = [1, 0, text.indexOf('\n')];
    while (lineEnd >= 0 && lineEnd < offset) {
      [line, lineStart] = [line + 1, lineEnd + 1];
      lineEnd = text.indexOf('\n', lineStart);
    }
    return line;
  };
}

/** Splits at each separator that is outside a pair of brackets, and drops blank parts. */
export function splitOutside(text: string, separators: string, [open, close]: string): string[] {
  const parts: string[] = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === open) depth++;
    else if (char === close) depth--;
    else if (depth === 0 && separators.includes(char)) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter((part) => part !== '');
}

/** Maps rising offsets in the text with plain line ends back to the text as saved. */
export function offsetMapper(saved: string): (offset: number) => number {
  let [removed, next] = [0, saved.indexOf('\r\n')];
  return (offset) => {
    for (; next >= 0 && next - removed < offset; removed++) next = saved.indexOf('\r\n', next + 2);
    return offset + removed;
  };
}

const EMOJI_STYLE = 0xfe0f;
/** Combining marks and skin tones join the character before them. */
const JOINING = /[\p{Mn}\p{Me}\p{Emoji_Modifier}]/u;

/** Columns that a line takes in a terminal, which is how the client measures its skill list. */
export function displayWidth(text: string): number {
  // Latin letters, dashes, quotes and arrows are all one column wide.
  if (/^[ -\u02ff\u2010-\u2027\u2190-\u21ff]*$/.test(text)) return text.length;
  let [total, last] = [0, 0];
  for (const character of text) {
    const codePoint = character.codePointAt(0) ?? 0;
    if (codePoint === EMOJI_STYLE) last = last === 1 ? 1 : 0;
    else last = JOINING.test(character) ? 0 : eastAsianWidth(codePoint);
    total += last;
  }
  return total;
}

/** Offsets into a source's `raw`; `end` is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Replaces ranges, which are given in rising order and do not overlap. */
export function replaceRanges<Part extends Range>(
  text: string,
  ranges: readonly Part[],
  replace: (range: Part) => string,
): string {
  const parts = ranges.map((range, index) => text.slice(ranges[index - 1]?.end ?? 0, range.start) + replace(range));
  return parts.join('') + text.slice(ranges.at(-1)?.end ?? 0);
}
