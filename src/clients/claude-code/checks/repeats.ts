import { groupBy } from '../../../common/collections.ts';
import { sentPassages } from '../../../formats/passages.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { foldersDownTo, isInRepository } from '../../../repo/locations.ts';
import { describeRepeat, LEAST_REPEAT, PassageIndex, type Repeat, repeatsIn } from '../../common/repeats.ts';
import { type Audit, coveredFolders, memoryStake } from './audit.ts';

/**
 * Only text that is certain to be in one window twice counts. Sibling folders, subagents and skills may repeat each
 * other, since each must stand alone. One look-up for each passage and each folder above it keeps this linear.
 */
function* findRepeats(audit: Audit): Iterable<Repeat> {
  const { setup, memory, skills, availabilityFor } = audit;
  const { cache } = setup.disk;
  const byFolder = new Map<string, PassageIndex>();
  const above = (folder: string): PassageIndex[] => foldersDownTo(folder).flatMap((outer) => byFolder.get(outer) ?? []);

  const folders = coveredFolders(audit);
  const onDemand = memory
    .filter((source) => availabilityFor(source).when === 'path')
    .map((source) => ({ source, folder: isInRepository(source.path) ? (folders.get(source) ?? '') : '' }))
    .sort((a, b) => a.source.globs.length - b.source.globs.length || a.folder.length - b.folder.length);
  const atStart = setup.startMemory.files.map(({ source }) => ({ source, folder: '' }));
  for (const { source, folder } of [...atStart, ...onDemand]) {
    yield* repeatsIn(source, cache, above(folder));
    if (availabilityFor(source).when === 'path' && (source.globs.length > 0 || folder === '')) continue;
    const index = byFolder.get(folder) ?? new PassageIndex();
    byFolder.set(folder, index);
    index.add(source, cache);
  }
  // A plugin's skill is also used where these memory files are not.
  for (const skill of skills)
    if (availabilityFor(skill).when === 'invoke' && skill.plugin === undefined)
      yield* repeatsIn(skill, cache, above(''));
}

/** A footer that stands in fifty files is one finding, at its first copy. */
export function* checkRepeats(audit: Audit): Iterable<FindingDraft> {
  const alike = groupBy(findRepeats(audit), ({ source, original, texts }) =>
    [audit.availabilityFor(source).when, original.source.path, ...texts].join('\n'),
  );
  for (const [repeat, ...others] of alike.values()) {
    const { source, line, original, texts } = repeat;
    const { effect, tokens } = memoryStake(audit, source, texts.join('\n'));
    const stake = { effect, tokens: effect === 'every-session' ? tokens * (others.length + 1) : tokens };
    if (stake.tokens < LEAST_REPEAT.tokens) continue;
    const also = others[0]
      ? ` So ${others.length === 1 ? 'does' : `do ${others.length} more files, such as`} \`${others[0].source.path}\`.`
      : '';
    yield {
      ...at(source, line),
      code: 'duplicate-passage',
      severity: effect === 'every-session' ? 'warning' : 'info',
      subject: original.source.path,
      stake,
      message: describeRepeat(repeat) + also,
      fix: 'Keep the text in one file.',
    };
  }
}

const MIN_CATALOGUE_ENTRIES = 5;
const MIN_CATALOGUE_TOKENS = 200;
/** The name that opens a table row or a list item, as in `| /deploy | ...` or `**deploy**: ...`. */
const ENTRY = /^(?:\| )?(?:\[|\*\*)*`?\/?([\w:-]*\w)`?(?:\*\*|\]\([^)]*\))*(?: \||:| [-–—]+) \S/;

/** A table of skills in a file that loads at start, beside the list that the client sends anyway. */
export function* checkSkillCatalogue(audit: Audit): Iterable<FindingDraft> {
  const listed = new Set(audit.listing.entries.flatMap(({ name, outcome }) => (outcome === 'name-only' ? [] : name)));
  for (const { source } of listed.size < MIN_CATALOGUE_ENTRIES ? [] : audit.setup.startMemory.files) {
    const passages = sentPassages(source, audit.setup.disk.cache);
    const names = passages.map(({ kind, text }) => (kind === 'prose' ? ENTRY.exec(text)?.[1] : undefined));
    const isEntry = (index: number): boolean => listed.has(names[index] ?? '');
    const entries = passages.filter((_, index) => isEntry(index) && (isEntry(index - 1) || isEntry(index + 1)));
    const count = new Set(entries.map(({ text }) => ENTRY.exec(text)?.[1])).size;
    if (count < MIN_CATALOGUE_ENTRIES) continue;
    const stake = memoryStake(audit, source, entries.map(({ text }) => text).join('\n'));
    if (stake.tokens < MIN_CATALOGUE_TOKENS) continue;
    yield {
      ...at(source, entries[0]?.startLine),
      code: 'skill-list-repeated',
      severity: 'warning',
      stake,
      message: `It describes ${count} skills that the client already lists for the model, each with its own description.`,
      fix: "Move this list to a page for people. What the model needs to choose a skill belongs in the skill's `description`.",
    };
  }
}
