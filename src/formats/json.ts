import { parse, type ParseError, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError, refuseNewerVersion } from '../repo/input-error.ts';
import { lineFinder, withoutByteOrderMark } from './text.ts';
import { asData, type Data, isData } from './values.ts';

export type JsonPath = readonly (string | number)[];

export interface JsonFile {
  readonly path: string;
  readonly raw: string;
  /** What the file says, or seems meant to say where it has an `error`. */
  readonly data: Data;
  /** The line of each key and list item, by its path joined with `.`. Finding them takes a second pass, so it waits. */
  readonly lines: () => ReadonlyMap<string, number>;
  /** Why the client ignores the whole file. The message never quotes it. */
  readonly error?: { readonly line: number; readonly message: string };
}

const LINE_DEPTH = 6;

export function lineOf(file: JsonFile, path: JsonPath): number {
  return file.lines().get(path.join('.')) ?? (path.length > 0 ? lineOf(file, path.slice(0, -1)) : 1);
}

/** Strict JSON, as the client reads it: a comment or a trailing comma is an error. */
export function parseJsonFile(path: string, raw: string): JsonFile {
  const text = withoutByteOrderMark(raw);
  let lines: Map<string, number> | undefined;
  try {
    const errors: ParseError[] = [];
    const tolerant: unknown = parse(text, errors, { disallowComments: true, allowEmptyContent: true });
    const [first] = errors;
    const file = { path, raw, lines: () => (lines ??= linesOf(text)) };
    if (first) return { ...file, data: asData(tolerant), error: describe(first, text) };
    const data: unknown = text.trim() === '' ? {} : JSON.parse(text);
    return {
      ...file,
      data: asData(data),
      error: isData(data) ? undefined : { line: 1, message: 'It is not a JSON object.' },
    };
  } catch {
    const error = { line: 1, message: 'It is not JSON that can be read.' };
    return { path, raw, data: {}, lines: () => new Map(), error };
  }
}

/** For a file in one of our own formats, which must be sound and no newer than `version`. */
export function parseVersionedFile(subject: string, saved: string, version: number): JsonFile {
  if (saved.trim() === '') throw new InputError(`${subject} is empty.`);
  const file = parseJsonFile(subject, saved);
  if (file.error) throw new InputError(`${subject} cannot be read at line ${file.error.line}. ${file.error.message}`);
  refuseNewerVersion(subject, file.data.version, version);
  return file;
}

function describe({ error, offset }: ParseError, text: string): JsonFile['error'] {
  const line = lineFinder(text)(offset);
  if (text.includes('\0')) return { line, message: 'It is saved as UTF-16, not UTF-8.' };
  if (text[offset] === '/') return { line, message: 'It has a comment, which JSON does not allow.' };
  // The parser notices a spare or missing comma only at the next word, which is usually a line later.
  const before = text.slice(0, offset).trimEnd();
  const lineBefore = lineFinder(text)(before.length);
  if (/[\]}]/.test(text.charAt(offset)) && before.endsWith(','))
    return { line: lineBefore, message: 'It has a trailing comma, which JSON does not allow.' };
  const problem = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const isAtEndOfLastWord = problem === 'comma expected' || offset >= text.length;
  return { line: isAtEndOfLastWord ? lineBefore : line, message: `It is not valid JSON: ${problem}.` };
}

function linesOf(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const note = (path: JsonPath, line: number): boolean => {
    if (!lines.has(path.join('.'))) lines.set(path.join('.'), line + 1);
    return path.length < LINE_DEPTH;
  };
  try {
    visit(text, {
      onObjectProperty: (key, _offset, _length, line, _column, path) => note([...path(), key], line),
      onObjectBegin: (_offset, _length, line, _column, path) => note(path(), line),
      onArrayBegin: (_offset, _length, line, _column, path) => note(path(), line),
      onLiteralValue: (_value, _offset, _length, line, _column, path) => note(path(), line),
    });
  } catch {
    // Nesting that only just fitted the stack in the first pass may not fit it now. The lines above it still hold.
  }
  return lines;
}
