import { create } from 'zustand';
import type { Refactor } from '../../../insights/refactors/refactor.ts';
import { useStore } from '../../state/store.ts';

/** The refactor in the dialog. */
export const usePendingRefactor = create<Refactor | undefined>(() => undefined);

export function startRefactor(refactor: Refactor): void {
  usePendingRefactor.setState(refactor, true);
}

export function endRefactor(): void {
  usePendingRefactor.setState(undefined, true);
}

useStore.subscribe((state, earlier) => state.repo !== earlier.repo && endRefactor());
