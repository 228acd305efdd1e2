// A repository's names and text must stay text wherever Markdown is rendered: no tag, link, image, mention or new row.
import type { Column } from '../common/format.ts';

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** Plain text. A zero-width space keeps a host from making a mention, a reference or a link of it. */
export function markdownText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]<>|~#&$]/g, '\\$&')
    .replace(/@(?=\w)|#(?=\d)|:(?=\/\/)|www(?=\.)/gi, '$&\u200b');
}

export const longestBacktickRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** A name or a path, as a code span. */
export function markdownCode(text: string): string {
  const longest = longestBacktickRun(text);
  const fence = '`'.repeat(longest + 1);
  const padding = longest > 0 || text === '' ? ' ' : '';
  return fence + padding + oneLine(text) + padding + fence;
}

/** A sentence in which backticks mark paths and names. */
export function markdownSentence(sentence: string): string {
  // Two code spans that touch would read as one longer fence.
  const parts = sentence.replaceAll('``', '').split('`');
  return parts.map((part, index) => (index % 2 === 1 ? markdownCode(part) : markdownText(part))).join('');
}

/** The cells are Markdown already, made with the functions above. */
export function markdownTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string {
  // A bar ends a cell even inside a code span, unless an odd number of backslashes goes before it.
  const guard = (cell: string): string => cell.replace(/\\.|\|/g, (found) => (found === '|' ? '\\|' : found));
  const row = (cells: readonly string[]): string => `| ${cells.map(guard).join(' | ')} |`;
  return [
    row(columns.map(({ heading }) => heading)),
    row(columns.map(({ align }) => (align === 'right' ? '--:' : '---'))),
    ...rows.map(row),
  ].join('\n');
}
