// What may be shared of settings, manifests and frontmatter: the keys, and the values that the client's rules name.
// A value under any other key is withheld, so a new setting is private until it is named.
import { createScanner, parse, type ParseError, visit } from 'jsonc-parser';
import type { JsonPath } from '../../formats/json.ts';
import { byteOrderMarkOf, withoutByteOrderMark } from '../../formats/text.ts';
import { type FileContext, withheldCommand } from './commands.ts';
import { shellRules } from './credentials.ts';

const PLAIN_KEY = /^[\p{L}\p{N}_@.:$ /-]*$/u;

const keysOf = (path: JsonPath): string => path.filter((key) => typeof key === 'string').join('/');

async function sharedString(keys: string, value: string, context: FileContext): Promise<string> {
  const { rules, withholder } = context;
  const [, rule = 'withheld'] =
    rules.values?.find(([pattern, each]) => pattern.test(keys) && (!(each instanceof RegExp) || each.test(value))) ??
    [];
  if (rule instanceof RegExp || (rule === 'file' && context.isSharedFile(value))) return value;
  if (rule === 'path') return context.renamePath(value);
  if (rule === 'command') return withholder.distinct(value, await withheldCommand(value, context));
  // Each part of an address has its own label, so that a pattern still matches it.
  if (rule === 'address')
    return value.replace(/[^:/.*@?&=]+/g, (part) => (/^(?:https?|wss?)$/.test(part) ? part : withholder.label(part)));
  if (rule === 'withheld' || rule === 'file')
    return context.isSent || rules.sentKeys?.test(keys)
      ? withholder.distinct(value, withholder.whole(value))
      : withholder.label(value);
  const renamed = rule === 'name' ? context.renamePath(value) : rule(value, context);
  const commands = shellRules(renamed);
  return commands.length === 0 ? renamed : withholder.distinct(value, withholder.parts(renamed, commands));
}

function sharedKey(parent: string, key: string, context: FileContext): string {
  const { pathMaps, renameKey } = context.rules;
  if (pathMaps?.test(parent)) return context.renamePath(key);
  if (!PLAIN_KEY.test(key)) return context.withholder.label(key);
  return renameKey ? (renameKey(parent, key, context) ?? key) : context.renamePath(key);
}

/** The shared form of a parsed value that lies at `path`. */
export async function sharedData(path: JsonPath, value: unknown, context: FileContext): Promise<unknown> {
  const keys = keysOf(path);
  if (typeof value === 'string') return sharedString(keys, value, context);
  if (typeof value === 'number' || typeof value === 'bigint') {
    const stays =
      context.rules.numberKeys?.test(keys) || (await sharedString(keys, `${value}`, context)) === `${value}`;
    return stays ? value : 0;
  }
  if (!value || typeof value !== 'object') return value;
  if (Array.isArray(value)) return Promise.all(value.map((item) => sharedData(path, item, context)));
  const entries = Object.entries(value).map(
    async ([key, item]) => [sharedKey(keys, key, context), await sharedData([...path, key], item, context)] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}

/** Lines stay where they are and a broken file stays broken, so the result loads as the original does. */
export async function sharedJson(saved: string, context: FileContext): Promise<string> {
  const text = withoutByteOrderMark(saved);
  const allowed = allowedTokens(text, context);
  const scanner = createScanner(text);
  const parts = [byteOrderMarkOf(saved)];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    const shared = allowed.get(scanner.getTokenOffset());
    parts.push(shared ? JSON.stringify(await shared()) : blankToken(token, Boolean(scanner.getTokenError())));
  }
  return parts.join('');
}

function blankToken(token: string, isDamaged: boolean): string {
  if (/^(?:\s+|[,:{}[\]]|true|false|null)$/.test(token)) return token;
  if (token.includes('\0')) return '\0';
  if (/^\/[/*]/.test(token)) return `/*${token.replace(/[^\n]/g, '')}*/`;
  if (isDamaged) return '?';
  return token.startsWith('"') ? '""' : /^-?\d/.test(token) ? '0' : '?';
}

/** Keys and values by their offsets. Where quotes or brackets are amiss, there is no telling them apart after that. */
function allowedTokens(text: string, context: FileContext): Map<number, () => unknown> {
  const tokens = new Map<number, () => unknown>();
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  try {
    const errors: ParseError[] = [];
    parse(text, errors, options);
    const firstError = errors[0]?.offset ?? Infinity;
    const allow = (offset: number, length: number, path: JsonPath, shared: (path: JsonPath) => unknown): void => {
      if (offset + length < firstError) tokens.set(offset, () => shared(path));
    };
    visit(
      text,
      {
        onObjectProperty: (key, offset, length, _line, _column, pathOf) =>
          allow(offset, length, pathOf(), (path) => sharedKey(keysOf(path), key, context)),
        onLiteralValue: (value, offset, length, _line, _column, pathOf) =>
          allow(offset, length, pathOf(), (path) => sharedData(path, value, context)),
      },
      options,
    );
  } catch (error) {
    // A file that is nested too deeply overflows the stack, and keeps nothing.
    if (!(error instanceof RangeError)) throw error;
  }
  return tokens;
}
