import { extname } from 'pathe';
import { groupBy } from '../../common/collections.ts';
import { code, formatChange, listOf, plural } from '../../common/format.ts';
import { lastName, parentPath } from '../../repo/path.ts';
import {
  type Both,
  changeOf,
  type CompactionState,
  type Contribution,
  largestChangeFirst,
  mapBoth,
  type Moment,
  type OneSidedStep,
  type PassageChange,
  type SkillChange,
  type SkillState,
  type SourceChange,
} from './comparison.ts';

const MOMENT_LABELS: Readonly<Record<Moment, string>> = {
  start: 'at start',
  event: 'on a hook',
  path: 'on a read',
  invoke: 'on invocation',
  subagent: 'in a subagent',
  opened: 'if opened',
  never: 'never',
};

const LISTED_LABELS: Readonly<Record<SkillState['listed'], string>> = {
  whole: 'listed',
  cut: 'description cut',
  'name-only': 'listed by name only',
  later: 'listed after a read',
  manual: 'not listed',
};

/** Text that changed files, and loads at start as it did. */
export function savesNothing({ kind, before, after }: PassageChange): boolean {
  return kind === 'moved' && before?.moment === 'start' && after?.moment === 'start';
}

export function isLost({ before, after }: PassageChange): boolean {
  return before !== undefined && after?.moment === 'never';
}

/** "at start → on a read". */
export function describeMoments({
  before,
  after,
}: Partial<Record<'before' | 'after', { readonly moment: Moment }>>): string {
  return [...new Set([before, after].flatMap((place) => (place ? MOMENT_LABELS[place.moment] : [])))].join(' → ');
}

/** "`a.md` → `docs/a.md`". */
export function describeRoute({ kind, before, after }: PassageChange): string {
  const paths = [...new Set([before, after].flatMap((place) => (place ? code(place.path) : [])))];
  if (kind !== 'deduplicated') return paths.join(' → ');
  return `${paths[0]}; still in ${paths[1] ?? 'the same file'}`;
}

function sharedFolder(paths: readonly string[]): string {
  let folder = parentPath(paths[0] ?? '');
  for (const path of paths) while (folder !== '' && !path.startsWith(`${folder}/`)) folder = parentPath(folder);
  return folder;
}

/** The commonest endings, such as "`.ts` and `.tsx`". */
function describeEndings(paths: readonly string[]): string {
  const byEnding = groupBy(paths, (path) => extname(path) || lastName(path));
  return listOf(
    [...byEnding].sort(([, a], [, b]) => b.length - a.length).map(([ending]) => code(ending)),
    3,
  );
}

/** "12 files in `apps/web/`", or their kinds where they share no folder. */
export function describePaths(paths: readonly string[]): string {
  if (paths.length === 1) return code(paths[0] ?? '');
  const folder = sharedFolder(paths);
  return `${plural(paths.length, 'file')} ${folder ? `in ${code(`${folder}/`)}` : `(${describeEndings(paths)})`}`;
}

export function describeCauses(bySource: readonly Contribution[]): string {
  return listOf(
    largestChangeFirst(bySource).map((part) => `${code(part.label)} ${formatChange(changeOf(part))}`),
    3,
  );
}

/** What is different about a skill, besides its size. */
export function describeSkill({ before, after }: SkillChange): string {
  const notes = !after
    ? ['gone']
    : [
        !before && 'new',
        before && before.name !== after.name && `was ${code(before.name)}`,
        after.listed !== (before?.listed ?? 'whole') && `${before ? 'now ' : ''}${LISTED_LABELS[after.listed]}`,
        after.cut !== (before?.cut ?? false) && (after.cut ? 'cut by compaction' : 'no longer cut by compaction'),
      ];
  return notes.filter(Boolean).join(', ');
}

export function describeCompaction({ cut, dropped }: CompactionState): string {
  const parts = [cut.length > 0 && `${cut.length} cut`, dropped.length > 0 && `${dropped.length} dropped`];
  return parts.filter(Boolean).join(', ') || 'none cut';
}

export function describeOneSided({ title, only, reason }: OneSidedStep): string {
  return `${title} works only ${only} the change. ${reason}`;
}

export function describeSource({ status, before, after }: SourceChange): string {
  const oldName = before && after && before.path !== after.path ? `renamed from ${code(before.path)}` : undefined;
  const what = { added: 'new', removed: 'gone', edited: 'edited', renamed: undefined, retimed: 'same text' }[status];
  return [what, oldName].filter(Boolean).join(', ');
}

/** A skill costs nothing on a side that lacks it. */
export function skillTokens({ before, after }: SkillChange): Record<'entry' | 'invoke', Both<number>> {
  return {
    entry: mapBoth({ before, after }, (state) => state?.entryTokens ?? 0),
    invoke: mapBoth({ before, after }, (state) => state?.invokeTokens ?? 0),
  };
}
