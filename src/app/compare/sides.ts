import type { UseQueryResult } from '@tanstack/react-query';
import { useShallow } from 'zustand/shallow';
import type { Both, Comparison, SideName } from '../../analysis/compare/comparison.ts';
import { plural } from '../../common/format.ts';
import { countEdited } from '../../edit/edit-list.ts';
import { commitId } from '../../worker/commit-id.ts';
import type { Origin } from '../../worker/origin.ts';
import type { ProjectRef } from '../../worker/projects.ts';
import { useAnswerAbout } from '../engine/use-answer.ts';
import { checkNames, sharedNamed } from '../share/visit.ts';
import { changeReach } from '../state/history.ts';
import { projectRefOf, useStore } from '../state/store.ts';
import { pick, type Workspace } from '../state/workspace.ts';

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

type Compared = Pick<Workspace, (typeof COMPARED_KEYS)[number]> & { readonly edited: number };

const COMPARED_KEYS = ['repo', 'before', 'swapped', 'commits'] as const;

function comparedIn(workspace: Workspace): Compared {
  return { ...pick(workspace, COMPARED_KEYS), edited: countEdited(workspace.edits, workspace.moves) };
}

function sidesOf({ repo, before, swapped, commits, edited }: Compared, nameOf: (origin: Origin) => string): Sides {
  const name = repo ? nameOf(repo) : '';
  if (repo && commits) {
    const nameAt = (commit?: string): string => (commit ? `${name} at ${commit.slice(0, 7)}` : 'nothing');
    const names = { before: nameAt(commits.from), after: nameAt(commits.to) };
    return { names, open: 'after', other: commitId(repo.id, commits.from) };
  }
  const own = edited > 0 ? `${name} with ${plural(edited, 'file')} edited` : name;
  const other = before ?? (edited > 0 ? repo : undefined);
  const otherName = other ? nameOf(other) : '';
  return {
    names: swapped ? { before: own, after: otherName } : { before: otherName, after: own },
    open: swapped ? 'before' : 'after',
    other: other?.id,
  };
}

export function useSides(): Sides {
  return sidesOf(useStore(useShallow(comparedIn)), ({ name }) => name);
}

/** The two sides' names as others get to see them. */
export async function sharedSideNames(workspace: Workspace): Promise<Both<string>> {
  await checkNames(workspace);
  return sidesOf(comparedIn(workspace), (origin) => sharedNamed(workspace, origin).name).names;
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
