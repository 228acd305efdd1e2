import { groupBy } from '../../common/collections.ts';
import { isOwn, rowIdOf, totalTokens } from '../../model/categories.ts';
import type { Load, Session } from '../../model/session.ts';
import { isListEntry, labelOf } from '../timeline/pieces.ts';
import { windowAt } from '../timeline/window.ts';
import { type Both, changeOf, type Comparison, type Contribution, mapBoth, type Waterfall } from './comparison.ts';

type Renames = Comparison['renames'];

const textTokens = (loads: readonly Load[]): number =>
  loads.reduce((sum, { tokens, framingTokens }) => sum + tokens - framingTokens, 0);

function labelOfAll(loads: readonly Load[], first: Load): string {
  if (!loads.every(isListEntry)) return labelOf(first);
  return `${first.id} (${first.kind === 'skill-entry' ? 'skill' : 'subagent'} list)`;
}

/** Savings from the largest down, then costs from the smallest up, so that the bars run out and back. */
function bySaving(a: Contribution, b: Contribution): number {
  return changeOf(a) - changeOf(b) || a.label.localeCompare(b.label, 'en');
}

/** Accounts for the difference between two sets of loads, source by source. */
export function waterfall(loads: Both<readonly Load[]>, renames: Renames): Waterfall {
  const own = mapBoth(loads, (side) => side.filter(isOwn));
  const groups = mapBoth(own, (side, name) =>
    groupBy(side, (load) => (name === 'before' && renames.get(rowIdOf(load))) || rowIdOf(load)),
  );
  const bySource = [...new Map([...groups.before, ...groups.after])].flatMap(([source, latest]): Contribution[] => {
    const parts = mapBoth(groups, (side): readonly Load[] => side.get(source) ?? []);
    const tokens = mapBoth(parts, totalTokens);
    if (changeOf(tokens) === 0) return [];
    const [old] = parts.before;
    const onlyRenamed =
      old?.source !== undefined &&
      old.source !== source &&
      parts.before.length === parts.after.length &&
      changeOf(mapBoth(parts, textTokens)) === 0;
    return [{ source, label: labelOfAll(latest, latest[0]), category: latest[0].category, onlyRenamed, ...tokens }];
  });
  return { ...mapBoth(own, totalTokens), bySource: bySource.sort(bySaving) };
}

/** The waterfall of all that is in the window after a step. */
export function waterfallAt(sessions: Both<Session>, renames: Renames, step: number): Waterfall {
  return waterfall(
    mapBoth(sessions, (session) => windowAt(session, step)),
    renames,
  );
}

/** The contributions that are more than a new name. */
export function realChanges({ bySource }: Pick<Waterfall, 'bySource'>): Contribution[] {
  return bySource.filter(({ onlyRenamed }) => !onlyRenamed);
}
