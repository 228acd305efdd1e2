import { styleText } from 'node:util';
import { withoutMarks } from '../common/format.ts';
import type { Terminal } from '../share/report/report-text.ts';
import { labelStandIns } from '../tokens/stand-in.ts';

/**
 * Control characters other than tab and line feed, the marks that reorder or break a line, and `##[`, which CI runners
 * take for a command anywhere in a line.
 */
const UNSAFE = /(?![\t\n])[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/gu;

/** Spells out, as `\u001b`, whatever a terminal would obey. Tabs and line ends stay. JSON keeps its meaning. */
export function terminalSafe(text: string): string {
  return labelStandIns(text)
    .replaceAll('\r\n', '\n')
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The same for a name or a table cell, which must not start a line of its own. */
export function terminalSafeLine(text: string): string {
  return terminalSafe(text).replace(/[\t\n]+/g, ' ');
}

/** A sentence as one harmless line, without its marks. */
export const plain = (sentence: string): string => terminalSafeLine(withoutMarks(sentence));

/** Prints text that may quote a repository. */
export function print(text: string): void {
  process.stdout.write(`${terminalSafe(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function printError(message: string): void {
  process.stderr.write(`context-budget: ${terminalSafeLine(message)}\n`);
}

const MAX_WIDTH = 100;

export function terminal(): Terminal {
  const { isTTY, columns } = process.stdout;
  const hasColours = isTTY && process.stdout.hasColors();
  return {
    width: Math.min(columns || MAX_WIDTH, MAX_WIDTH),
    clean: terminalSafeLine,
    paint: (ink, text) => (hasColours ? styleText(ink, text) : text),
  };
}

export const EXIT_STATUS = { overBudget: 1, badInput: 2 } as const;
