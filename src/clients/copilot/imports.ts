// Copilot leaves an `@path` where it stands, and puts the file after it. Each instruction file is expanded by itself, so
// a file that two of them import is sent twice.
import type { MarkdownFile } from '../../formats/frontmatter.ts';
import { isBinary } from '../../formats/text.ts';
import type { Flaw, ImportMention } from '../../model/source.ts';
import { below, isInRepository, resolvePath } from '../../repo/locations.ts';
import { parentPath } from '../../repo/path.ts';
import type { Finder } from '../common/engine/finder.ts';
import { addImports, MOST_IMPORTS, targetsOf } from '../common/engine/imports.ts';
import { byteLength } from '../common/engine/lines.ts';
import type { Context, FileSource, Sent } from '../common/engine/rules.ts';
import { cleaned } from './documents.ts';
import { USER_FOLDER } from './info.ts';

const MAX_DEPTH = 8;
const MAX_BYTES = 512 * 1024;
const MARK = /`+|(?<![\p{L}\p{N}_.+-])@(?=([^\s`]{1,1000}))/gu;
const NOT_TEXT: Flaw = { cause: 'bad-shape', reason: 'Copilot imports only UTF-8 text.' };
const PUNCTUATION = /[.,;:!?)\]}>'"]+$/;

/** The mentions outside code. A span of code that is never closed runs to the end of its line. */
function mentionsIn(raw: string): { written: string; line: number }[] {
  let fence: string | undefined;
  return raw.split('\n').flatMap((text, index) => {
    // To the client a byte order mark is no space, so it hides a fence.
    const mark = /^[^\S\uFEFF]*(```|~~~)/.exec(text)?.[1];
    if (mark && (fence ?? mark) === mark) fence = fence ? undefined : mark;
    if (mark || fence || !text.includes('@')) return [];
    let span: string | undefined;
    return [...text.matchAll(MARK)].flatMap(([found, word]) => {
      if (word === undefined && (span ?? found) === found) span = span ? undefined : found;
      const written = span ? '' : (word ?? '').replace(PUNCTUATION, '');
      return /[./]/.test(written) ? { written, line: index + 1 } : [];
    });
  });
}

/** An import is relative, and stays inside the repository or the user's own folder. */
export function importsOf({ disk, reader }: Finder, { path, raw }: MarkdownFile): ImportMention[] {
  return disk.cache.parsed(raw, mentionsIn).map(({ written, line }) => {
    const named = resolvePath(reader.locations, parentPath(path), written);
    const target = disk.realPath(named) ?? named;
    const isInReach = !/^[~/]/.test(written) && below(isInRepository(path) ? '' : USER_FOLDER, target) !== undefined;
    return { written, line, target, outcome: isInReach ? (disk.kind(target) ?? 'missing') : 'elsewhere' };
  });
}

/**
 * A rule or a GEMINI.md has no imports where it loads by itself, but has them where another file imports it. So the
 * finder gets a copy with imports, which only an import reaches. `others` are importers that the finder does not hold.
 */
export async function findImports(finder: Finder, others: readonly FileSource[]): Promise<void> {
  const { files } = finder;
  await addImports(finder, [...others, ...files.values()], importsOf);
  const imported = [...new Set([...files.values(), ...others].flatMap(targetsOf))].flatMap(
    (path) => files.get(path) ?? [],
  );
  const plain = imported.filter(({ imports }) => !imports);
  for (const source of plain) files.set(source.path, { ...source, imports: importsOf(finder, source) });
  if (plain.length > 0) return findImports(finder, others);
  for (const source of imported)
    if (isBinary(source.raw) || (source.raw.includes('\uFFFD') && !(await finder.disk.isUtf8(source.path))))
      files.set(source.path, { ...source, flaw: NOT_TEXT });
}

function isImportable({ log }: Context, source: FileSource): boolean {
  if (source.flaw === NOT_TEXT) return false;
  const isSmall = source.raw.length * 3 <= MAX_BYTES || byteLength(source.raw) <= MAX_BYTES;
  return isSmall || log.never(source, 'too-large', 'Copilot imports no file of more than 512 KiB.');
}

interface Reached {
  readonly source: FileSource;
  readonly reason: readonly string[];
}

/** A file and all that it imports, depth first and each once. `frame` stands around the file, and `asSent` writes each text. */
export function withImports(
  context: Context,
  first: Reached,
  frame: string,
  asSent = (text: string): string => text,
): Sent[] {
  const { fileAt, log, tokensOf, absolute } = context;
  const seen = new Set([first.source.realPath]);
  const followed = new Map<ImportMention, Reached>();
  function visit({ source: importer, reason: above }: Reached, depth: number): void {
    for (const mention of importer.imports ?? []) {
      const source = mention.outcome === 'file' ? fileAt(mention.target) : undefined;
      if (!source || !isImportable(context, source) || seen.has(source.realPath)) continue;
      if (followed.size >= MOST_IMPORTS) return;
      const reason = [...above, `\`${importer.path}\` imports it on line ${mention.line}.`];
      if (depth > MAX_DEPTH) {
        log.never(source, 'import-too-deep', ...reason, `Imports are followed ${MAX_DEPTH} levels deep.`);
        continue;
      }
      seen.add(source.realPath);
      followed.set(mention, { source, reason });
      visit({ source, reason }, depth + 1);
    }
  }
  visit(first, 1);
  const tag = (path: string, rest: string): string =>
    asSent(`\n\n<imported_custom_instruction source="${absolute(path)}"${rest}>`);
  function sent({ source, reason }: Reached, text: string, around: string): Sent {
    const repeated = (source.imports ?? []).filter((mention) => seen.has(mention.target) && !followed.has(mention));
    const notes = repeated.map(({ target }) => tag(target, ' skipped="already-loaded" /')).join('');
    return { source, reason, text, framingTokens: tokensOf(around + notes) + tokensOf(asSent(text)) - tokensOf(text) };
  }
  return [
    sent(first, cleaned(first.source.raw), frame),
    ...[...followed.values()].map((each) => {
      const around = `${tag(each.source.path, '')}\n\n${asSent('</imported_custom_instruction>')}`;
      return sent(each, cleaned(each.source.raw).trimEnd(), around);
    }),
  ];
}
