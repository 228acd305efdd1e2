// An edit must leave the rest of a file byte for byte as it was, or its patch will not apply. These functions read a
// file exactly as saved, and change it without touching its byte order mark or its line ends.
import { sameItems } from '../common/collections.ts';
import type { FileTree } from '../repo/tree.ts';
import { byteOrderMarkOf, offsetMapper, plainText, replaceRanges, withoutByteOrderMark } from './text.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const NOT_UTF_8 = 'It is not UTF-8 text, so saving it from here would damage it.';

interface SavedText {
  readonly text: string;
  /** Whether the text is the file exactly, byte order mark and line ends included. Only then can it be changed. */
  readonly isExact: boolean;
}

export function savedText(bytes: Uint8Array): SavedText {
  const text = decoder.decode(bytes);
  const isExact = !text.includes('\0') && (!text.includes('\uFFFD') || sameItems(encoder.encode(text), bytes));
  return { text, isExact };
}

/** Undefined for bytes that are not valid UTF-16. */
export function fromUtf16(bytes: Uint8Array): string | undefined {
  const text = new TextDecoder(bytes[0] === 0xfe || bytes[0] === 0 ? 'utf-16be' : 'utf-16le').decode(bytes);
  return bytes.includes(0) && !/[\0\uFFFD]/.test(text) ? text : undefined;
}

/** Undefined where there is no file. */
export async function readSavedText(tree: FileTree, path: string): Promise<SavedText | undefined> {
  return tree.kind(path) === 'file' ? savedText(await tree.read(path)) : undefined;
}

/** The line end that most of a text's lines have. */
function lineEndOf(text: string): string {
  return 2 * text.split('\r\n').length > text.split('\n').length + 1 ? '\r\n' : '\n';
}

/** New text with the line ends of the file that it goes into. */
export function fittedTo(saved: string, text: string): string {
  return text.replace(/\r?\n/g, lineEndOf(saved));
}

/** A replacement in the text as shown. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** Makes replacements, given in rising order, in the text as saved. Everything between them stays byte for byte. */
export function spliceSaved(saved: string, splices: readonly Splice[]): string {
  const lineEnd = lineEndOf(saved);
  const markLength = byteOrderMarkOf(saved).length;
  const toSaved = offsetMapper(saved);
  const ranges = splices.map(({ from, to, insert }) => ({
    start: toSaved(markLength + from),
    end: toSaved(markLength + to),
    insert,
  }));
  return replaceRanges(saved, ranges, ({ insert }) => insert.replaceAll('\n', lineEnd));
}

/** The one replacement that turns a text into another. */
export function spliceBetween(before: string, after: string): Splice {
  const most = Math.min(before.length, after.length);
  let [from, kept] = [0, 0];
  while (from < most && before[from] === after[from]) from++;
  while (kept < most - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

/** The saved text's byte order mark, and its lines with their ends. */
export function linesOf(saved: string): { mark: string; lines: string[] } {
  return { mark: byteOrderMarkOf(saved), lines: withoutByteOrderMark(saved).match(/[^\n]*\n|[^\n]+/g) ?? [] };
}

/** Adds a block after a text, with a blank line between. */
export function appended(saved: string, block: string): string {
  const shown = plainText(saved);
  const gap = shown === '' || shown.endsWith('\n\n') ? '' : shown.endsWith('\n') ? '\n' : '\n\n';
  return saved + fittedTo(shown === '' ? block : saved, gap + block);
}

/** A part of a file, with a line end after its last line. */
export function endedLike(saved: string, part: string): string {
  return part.endsWith('\n') ? part : part + lineEndOf(saved);
}
