import type { HistoryCommit } from '../../analysis/history/history.ts';
import type { CommitRange } from '../../worker/commit-id.ts';
import { IS_EXPORT } from '../share/hosting.ts';
import { useStore } from '../state/store.ts';

/** A run of commits, by their indexes. `anchor` stays while `head` moves, so either may be the older. */
export interface CommitPick {
  readonly anchor: number;
  readonly head: number;
}

export const pickOf = (index: number): CommitPick => ({ anchor: index, head: index });

export function pickedCommits(
  commits: readonly HistoryCommit[],
  { anchor, head }: CommitPick,
): readonly HistoryCommit[] {
  return commits.slice(Math.min(anchor, head), Math.max(anchor, head) + 1);
}

/** The two sides that Compare would get. Undefined where it has none: an exported page holds no commit's files. */
export function rangeOf(picked: readonly HistoryCommit[]): CommitRange | undefined {
  const [first, last] = [picked[0], picked.at(-1)];
  if (!first || !last || IS_EXPORT) return undefined;
  const from = first.change === undefined ? first.commit : first.parent;
  return from === last.commit ? undefined : { from, to: last.commit };
}

/** What is in Compare, or else the newest commit. */
export function pickOfRange(commits: readonly HistoryCommit[], range: CommitRange | undefined): CommitPick {
  const head = commits.findIndex(({ commit }) => commit === range?.to);
  const anchor = commits.findIndex(({ parent }) => parent === range?.from);
  return head < 0 ? pickOf(commits.length - 1) : { anchor: anchor < 0 ? head : anchor, head };
}

export function compareCommits(commits: CommitRange | undefined): void {
  if (commits) useStore.setState({ commits, view: 'compare', cursor: 0, selection: undefined });
}
