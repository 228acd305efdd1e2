import { Lexer, parseDocument, Parser, stringify, type YAMLError } from 'yaml';
import { InputError } from '../repo/input-error.ts';
import { readPlainYaml } from './plain-yaml.ts';
import { fittedTo, linesOf } from './saved-text.ts';
import { byteOrderMarkOf, lineFinder, type Range, withoutByteOrderMark } from './text.ts';
import { asData, type Data } from './values.ts';

export interface Frontmatter {
  /** `repaired` YAML was read only after the client quoted its values; `unreadable` YAML counts as empty. */
  readonly status: 'absent' | 'read' | 'repaired' | 'unreadable';
  readonly data: Data;
  /** The top-level keys as written, also where the YAML cannot be read. */
  readonly keys: readonly FrontmatterKey[];
  /** What is taken off the top of the file; the body starts at its end. */
  readonly range: Range;
  /** The first thing wrong with the YAML as written. */
  readonly error?: { readonly line: number; readonly message: string };
}

export interface FrontmatterKey {
  readonly name: string;
  readonly line: number;
  /** The rest of the key's line. */
  readonly written: string;
}

type Parsed = { value: unknown } | { offset: number; message: string };

const FENCE = '---';
const MAX_YAML_CHARS = 100_000;
const MAX_YAML_DEPTH = 200;
const SIMPLE_ENTRY = /^([a-zA-Z_-]+):[ \t]+(\S.*)$/gm;
const NEEDS_QUOTES = /[{}[\]*&#!|>%@`]|: /;
/** With Windows line ends, the client repairs nothing if it would have to quote a value like these. */
const YAML_SYNTAX = /^[&!|>"']|^\[.*[^\]]$|^\*[\w-]+$|\s#/;
/** The client's parser refuses such a tag, so an unquoted `!*.test.ts` is not valid YAML to it. */
const ODD_TAG = /[*(]/;

/** As in the client, the block ends at the next three dashes, even in the middle of a line. */
export function parseFrontmatter(raw: string): Frontmatter {
  const mark = byteOrderMarkOf(raw).length;
  const start = /^\uFEFF?---[^\S\n]*\n/.exec(raw)?.[0].length;
  const close = start === undefined ? -1 : raw.indexOf(FENCE, start);
  if (start === undefined || close < 0) return { status: 'absent', data: {}, keys: [], range: { start: 0, end: mark } };

  const yaml = raw.slice(start, close);
  const lineAt = lineFinder(raw);
  const keys = [...yaml.matchAll(/^([\w-]+):(.*)$/gm)].map(({ 1: name = '', 2: rest = '', index }) => ({
    name,
    line: lineAt(start + index),
    written: rest.trim(),
  }));
  const range = { start: 0, end: raw.length - raw.slice(close + FENCE.length).trimStart().length };

  const first = parseYaml(yaml);
  if ('value' in first) return { status: 'read', data: asData(first.value), keys, range };
  const error = { line: lineAt(start + first.offset), message: first.message };
  const second = parseYaml(repair(yaml));
  if ('value' in second) return { status: 'repaired', data: asData(second.value), keys, range, error };
  return { status: 'unreadable', data: {}, keys, range, error };
}

const MISSED = /^(\uFEFF?(?:\s|<!--(?:(?!-->)[^])*-->|#[^\n]*\n){0,40})---[^\S\n]*\n((?:(?:[\w-]+:|[ \t]|- ).*\r?\n)+)/;

/** What its author meant as frontmatter, in a file that has none. */
export interface MissedFrontmatter {
  /** That of the opening dashes. */
  readonly line: number;
  readonly keys: readonly string[];
  readonly reason: string;
  readonly fix: string;
}

export function missedFrontmatter({ raw, frontmatter }: MarkdownFile): MissedFrontmatter | undefined {
  const [, above, yaml = ''] = (frontmatter.status === 'absent' && MISSED.exec(raw.slice(0, 4000))) || [];
  if (above === undefined) return undefined;
  const found = { line: above.split('\n').length, keys: yaml.match(/^[\w-]+(?=:)/gm) ?? [] };
  return withoutByteOrderMark(above) === ''
    ? { ...found, reason: 'Its frontmatter is never closed.', fix: 'Put `---` on a line after the last key.' }
    : {
        ...found,
        reason: 'Frontmatter counts only if `---` is the very first line.',
        fix: 'Remove what stands before it.',
      };
}

export function parseYaml(yaml: string): Parsed {
  if (yaml.length > MAX_YAML_CHARS) return { offset: 0, message: 'The frontmatter is too long to read' };
  const plain = readPlainYaml(yaml);
  if (plain) return { value: plain };
  if (isTooDeep(yaml)) return { offset: 0, message: 'The frontmatter is nested too deep to read' };
  try {
    const document = parseDocument(yaml, { uniqueKeys: false, merge: true, prettyErrors: false, logLevel: 'error' });
    const isOddTag = ({ code, pos }: YAMLError): boolean =>
      code === 'TAG_RESOLVE_FAILED' && ODD_TAG.test(yaml.slice(...pos));
    const error = document.errors[0] ?? document.warnings.find(isOddTag);
    if (error) return { offset: error.pos[0], message: error.message };
    const value: unknown = document.toJS();
    // An alias can make a value hold itself, which nothing downstream could print.
    if (yaml.includes('&')) JSON.stringify(value);
    return { value };
  } catch {
    return {
      offset: Math.max(0, yaml.search(/(?<=[-:[,][ \t]{0,9})\*/)),
      message: 'An alias is undefined, circular or used too often',
    };
  }
}

/** The library recurses, and running out of stack there can end the process in place of throwing. */
function isTooDeep(yaml: string): boolean {
  if ((yaml.match(/[[{?:-]/g)?.length ?? 0) <= MAX_YAML_DEPTH) return false;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_YAML_DEPTH) return true;
  }
  return false;
}

function repair(yaml: string): string {
  const values = [...yaml.matchAll(SIMPLE_ENTRY)].map(({ 2: value = '' }) => value);
  if (yaml.includes('\r') && values.some((value) => YAML_SYNTAX.test(value) && needsQuotes(value))) return yaml;
  return yaml
    .replace(SIMPLE_ENTRY, (entry, key: string, value: string) =>
      needsQuotes(value) ? `${key}: "${value.replace(/[\\"]/g, '\\$&')}"` : entry,
    )
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
}

function needsQuotes(value: string): boolean {
  if (/^(".*"|'.*')(\s+#.*)?$/.test(value) || !NEEDS_QUOTES.test(value)) return false;
  return !(/^\[.*\]$/.test(value) && 'value' in parseYaml(value));
}

/** A Markdown file, split as the client splits it. */
export interface MarkdownFile {
  readonly path: string;
  readonly raw: string;
  readonly body: string;
  readonly frontmatter: Frontmatter;
  /** The parts of `raw` that are not sent, in order. */
  readonly stripped: readonly Range[];
}

export function keyLine({ frontmatter }: MarkdownFile, key: string): number | undefined {
  return frontmatter.keys.find(({ name }) => name === key)?.line;
}

type Value = string | boolean | readonly string[];

/** A line that belongs to the value of the key above it. */
const CONTINUES = /^(?:[ \t]+\S|-(?!--)|\])/;

/**
 * Sets one frontmatter key, in place of `replaced` where that is there. Other lines stay as they are,
 * which parsing and printing the whole block would not grant.
 */
export function setKey(saved: string, key: string, value: Value, replaced = key): string {
  const { status, keys, range } = parseFrontmatter(saved);
  const { mark, lines } = linesOf(saved);
  const defaultStringType = Array.isArray(value) ? 'QUOTE_DOUBLE' : 'PLAIN';
  const entry = stringify({ [key]: value }, { lineWidth: 0, defaultKeyType: 'PLAIN', defaultStringType });
  const line = keys.findLast(({ name }) => name === replaced)?.line;

  if (status === 'absent') lines.unshift(fittedTo(saved, `---\n${entry}---\n\n`));
  else if (line === undefined) {
    const fence = linesOf(saved.slice(0, range.end).trimEnd()).lines.length - 1;
    lines.splice(fence, 0, fittedTo(saved, entry));
  } else {
    let end = line;
    for (let at = line; CONTINUES.test(lines[at] ?? '') || /^\s+$|^#/.test(lines[at] ?? ''); at++) {
      if (CONTINUES.test(lines[at] ?? '')) end = at + 1;
    }
    lines.splice(line - 1, end - line + 1, fittedTo(saved, entry));
  }

  const result = mark + lines.join('');
  if (JSON.stringify(parseFrontmatter(result).data[key]) === JSON.stringify(value)) return result;
  throw new InputError(
    entry.includes('---')
      ? 'Three dashes would end the frontmatter.'
      : 'The frontmatter is not valid YAML, so the client would ignore the key. Mend it in the editor first.',
  );
}
