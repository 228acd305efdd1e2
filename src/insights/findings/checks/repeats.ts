import { foldersDownTo, isInRepository } from '../../../sources/place.ts';
import type { DocumentSource } from '../../../sources/reader.ts';
import { plural } from '../../format.ts';
import { sentPassages, type Passage } from '../../passages.ts';
import { at, costOf, coveredFolders, type Audit, type Draft } from '../audit.ts';

/** Shorter passages recur by chance, and a smaller total is not worth an edit. */
const MIN_CHARS = 80;
const MIN_TOKENS = 50;

interface Original {
  readonly source: DocumentSource;
  readonly line: number;
}

type Known = Map<string, Original>;

const longPassages = (source: DocumentSource): Passage[] =>
  sentPassages(source).filter(({ text }) => text.length >= MIN_CHARS);

function* repeatsIn(audit: Audit, source: DocumentSource, earlier: readonly Known[]): Iterable<Draft> {
  const byOriginal = new Map<DocumentSource, { line: number; originalLine: number; texts: string[] }>();
  for (const { text, startLine } of earlier.length > 0 ? longPassages(source) : []) {
    const original = earlier.find((known) => known.has(text))?.get(text);
    if (!original) continue;
    if (!byOriginal.get(original.source)?.texts.push(text))
      byOriginal.set(original.source, { line: startLine, originalLine: original.line, texts: [text] });
  }
  for (const [{ path }, { line, originalLine, texts }] of byOriginal) {
    const stake = costOf(audit, source, texts.join('\n'));
    if (stake.tokens < MIN_TOKENS) continue;
    yield {
      ...at(source, line),
      code: 'duplicate-passage',
      severity: stake.effect === 'every-session' ? 'warning' : 'info',
      subject: path,
      stake,
      message: `It repeats ${plural(texts.length, 'passage')} of \`${path}\` (from line ${originalLine}), which is already in the window when this loads.`,
      fix: 'Keep the text in one of the two files.',
    };
  }
}

/**
 * Only text that is certain to be in one window twice counts. Sibling folders, subagents and skills may repeat each
 * other, since each must stand alone. One look-up for each passage and each folder above it keeps this linear.
 */
export function* checkRepeats(audit: Audit): Iterable<Draft> {
  const { setup, memory, skills, verdictOf } = audit;
  const byFolder = new Map<string, Known>();
  const above = (folder: string): Known[] => foldersDownTo(folder).flatMap((outer) => byFolder.get(outer) ?? []);

  const folders = coveredFolders(audit);
  const onDemand = memory
    .filter((source) => verdictOf(source).when === 'path')
    .map((source) => ({ source, folder: isInRepository(source.path) ? (folders.get(source) ?? '') : '' }))
    .sort((a, b) => a.source.globs.length - b.source.globs.length || a.folder.length - b.folder.length);
  const atStart = setup.startMemory.files.map(({ source }) => ({ source, folder: '' }));
  for (const { source, folder } of [...atStart, ...onDemand]) {
    yield* repeatsIn(audit, source, above(folder));
    if (verdictOf(source).when === 'path' && (source.globs.length > 0 || folder === '')) continue;
    const known: Known = byFolder.get(folder) ?? new Map();
    byFolder.set(folder, known);
    for (const { text, startLine } of longPassages(source))
      if (!known.has(text)) known.set(text, { source, line: startLine });
  }
  // A plugin's skill is also used where these memory files are not.
  for (const skill of skills)
    if (verdictOf(skill).when === 'invoke' && skill.plugin === undefined) yield* repeatsIn(audit, skill, above(''));
}
