import type { UseQueryResult } from '@tanstack/react-query';
import { useShallow } from 'zustand/shallow';
import type { Both, Comparison, SideName } from '../../analysis/compare/comparison.ts';
import { plural } from '../../common/format.ts';
import { countEdited } from '../../edit/edit-list.ts';
import { commitId } from '../../worker/commit-id.ts';
import type { ProjectRef } from '../../worker/projects.ts';
import { useAnswerAbout } from '../engine/use-answer.ts';
import { changeReach } from '../state/history.ts';
import { projectRefOf, useStore } from '../state/store.ts';
import type { Workspace } from '../state/workspace.ts';

/** Swapping only changes how the two are read. The open repository stays open, so its edits are never at risk. */
export function swapSides(): void {
  void changeReach({ swapped: !useStore.getState().swapped });
}

export const SIDE_LABELS: Both<string> = { before: 'Before', after: 'After' };

export interface Sides {
  readonly names: Both<string>;
  /** The side that the open repository is, with its edits. */
  readonly open: SideName;
  /** The id of the origin on the other side; absent while there is nothing to compare with. */
  readonly other?: string;
}

export function useSides(): Sides {
  const swapped = useStore((state) => state.swapped);
  const { repo, before, edited } = useStore(
    useShallow((state) => ({ repo: state.repo, before: state.before, edited: countEdited(state.edits, state.moves) })),
  );
  const commits = useStore((state) => state.commits);
  const name = repo?.name ?? '';
  if (repo && commits) {
    const nameOf = (commit?: string): string => (commit ? `${name} at ${commit.slice(0, 7)}` : 'nothing');
    const names = { before: nameOf(commits.from), after: nameOf(commits.to) };
    return { names, open: 'after', other: commitId(repo.id, commits.from) };
  }
  const own = edited > 0 ? `${name} with ${plural(edited, 'file')} edited` : name;
  const other = before ?? (edited > 0 ? repo : undefined);
  const otherName = other?.name ?? '';
  return {
    names: swapped ? { before: own, after: otherName } : { before: otherName, after: own },
    open: swapped ? 'before' : 'after',
    other: other?.id,
  };
}

/** The open side of the comparison. */
export function comparedRefOf(workspace: Workspace): ProjectRef {
  const ref = projectRefOf(workspace);
  return workspace.commits ? { ...ref, repo: commitId(ref.repo, workspace.commits.to), edits: undefined } : ref;
}

/** For components that are shown only while there is another side. */
export function useComparison(): UseQueryResult<Comparison> {
  const { other = '', open } = useSides();
  return useAnswerAbout(comparedRefOf, 'comparison', other, open === 'before');
}
