// Gemini CLI takes every `@word` after a space for an import, unless it stands between backticks. It puts the file in
// the word's place, or else a comment that says why it could not, so a mention of a person or a package is lost too.
import type { MarkdownFile } from '../../formats/frontmatter.ts';
import { lineFinder, type Range } from '../../formats/text.ts';
import type { ImportMention } from '../../model/source.ts';
import { below, isInRepository, resolvePath } from '../../repo/locations.ts';
import { parentPath } from '../../repo/path.ts';
import type { Finder } from '../common/engine/finder.ts';
import { MOST_IMPORTS } from '../common/engine/imports.ts';
import type { Context, FileSource, Sent } from '../common/engine/rules.ts';

const MAX_DEPTH = 5;
/** Tokens of the comment that stands for a failed import, without its paths. */
const FAILURE_TOKENS = { missing: 19, folder: 19, refused: 10, repeated: 6 };

/** A run of backticks opens code, and the next run that is as long closes it. Failing that, a shorter one does. */
function codeRanges(text: string): Range[] {
  const ranges: Range[] = [];
  const runs = /`{1,100}/g;
  for (let run = runs.exec(text); run; run = runs.exec(text)) {
    for (let length = run[0].length; length > 0; length--) {
      const close = text.indexOf('`'.repeat(length), run.index + length);
      if (close < 0) continue;
      ranges.push({ start: run.index, end: (runs.lastIndex = close + length) });
      break;
    }
  }
  return ranges;
}

function findMentions(text: string): Pick<ImportMention, 'written' | 'line'>[] {
  const found = [...text.matchAll(/(?<![^ \t\r\n])@([./A-Za-z][^ \t\r\n]*)/g)];
  if (found.length === 0) return [];
  const [code, lineAt] = [codeRanges(text), lineFinder(text)];
  let next = 0;
  return found.flatMap(({ 1: written = '', index: start }) => {
    while ((code[next]?.end ?? Infinity) <= start) next++;
    return (code[next]?.start ?? Infinity) <= start ? [] : { written, line: lineAt(start) };
  });
}

export function importsOf({ disk, reader }: Finder, { path, raw }: MarkdownFile): ImportMention[] {
  return disk.cache.parsed(raw, findMentions).map((mention) => {
    const target = resolvePath(reader.locations, parentPath(path), mention.written);
    const lacking = isInRepository(target) ? 'missing' : 'elsewhere';
    const outcome = /^(file|https?):\/\//.test(mention.written) ? 'url' : (disk.kind(target) ?? lacking);
    return { ...mention, target, outcome };
  });
}

/** One file of an expansion. */
type Part = Omit<Sent, 'source'> & { readonly source: FileSource };

/** Whether an import stays inside the repository, or for a personal file, inside the client's folder. */
function isAllowed({ disk, folders }: Context, first: FileSource, { target, outcome }: ImportMention): boolean {
  const root = isInRepository(first.path) ? (folders[0] ?? '') : parentPath(first.path);
  return outcome !== 'url' && below(root, disk.realPath(target) ?? target) !== undefined;
}

const because = ({ source, reason }: Part, { line }: ImportMention): string[] => [
  ...reason,
  `\`${source.path}\` imports it on line ${line}.`,
];

/** A file and all that it imports, as often as each is mentioned. Only imported files count in a circle. */
export function expandInPlace(context: Context, first: Part): Part[] {
  const { fileAt, log, tokensOf, absolute } = context;
  const parts: Part[] = [];

  function failureTokens(mention: ImportMention, chain: readonly string[]): number {
    if (!isAllowed(context, first.source, mention)) return FAILURE_TOKENS.refused;
    if (chain.includes(mention.target)) return FAILURE_TOKENS.repeated;
    return mention.outcome === 'folder'
      ? FAILURE_TOKENS.folder
      : FAILURE_TOKENS.missing + tokensOf(absolute(mention.target));
  }

  function visit(part: Part, chain: readonly string[]): void {
    const index = parts.push(part) - 1;
    let failures = 0;
    for (const mention of part.source.imports ?? []) {
      const { target, written } = mention;
      const source = isAllowed(context, first.source, mention) && !chain.includes(target) ? fileAt(target) : undefined;
      const reason = because(part, mention);
      if (chain.length >= MAX_DEPTH) {
        if (source) log.never(source, 'import-too-deep', ...reason, `Imports are followed ${MAX_DEPTH} levels deep.`);
      } else if (!source) failures += failureTokens(mention, chain);
      else if (parts.length < MOST_IMPORTS) {
        const comments = tokensOf(`<!-- Imported from: ${written} -->\n<!-- End of import from: ${written} -->`);
        const framingTokens = comments - tokensOf(`@${written}`);
        visit({ source, text: source.raw, framingTokens, reason, id: source.path }, [...chain, target]);
      }
    }
    parts[index] = { ...part, framingTokens: part.framingTokens + failures };
  }
  visit(first, []);
  return parts;
}

/** With `importFormat: "flat"`, each imported file follows once, and the mentions stay as they are. */
export function expandFlat(context: Context, first: Part): Part[] {
  const { fileAt, tokensOf, absolute } = context;
  const markers = (path: string): number =>
    tokensOf(`--- File: ${absolute(path)} ---\n--- End of File: ${absolute(path)} ---\n\n`);
  const parts = [{ ...first, framingTokens: first.framingTokens + markers(parentPath(first.source.path)) }];
  const seen = new Set<string>();
  for (const part of parts) {
    for (const mention of part.source.imports ?? []) {
      const source = isAllowed(context, first.source, mention) && !seen.has(mention.target) && fileAt(mention.target);
      if (!source) continue;
      seen.add(source.path);
      parts.push({
        source,
        text: source.raw.trim(),
        framingTokens: markers(source.path),
        reason: because(part, mention),
        id: source.path,
      });
    }
  }
  return parts;
}
