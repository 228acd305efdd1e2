import type { Scenario } from '../../session/scenario.ts';
import { type State, useStore, type Work } from './store.ts';

const UNDO_DEPTH = 200;

let lastBurst: string | undefined;

function workOf({ scenario, edits }: Work): Work {
  return { scenario, edits };
}

function moveTo(work: Work, { cursor }: State): Work & Pick<State, 'cursor'> {
  return { ...work, cursor: Math.min(cursor, work.scenario.steps.length) };
}

/** Makes a change that can be undone. Changes in a row with the same `burst`, such as keystrokes, undo together. */
export function change(patch: Partial<Work>, burst?: string): void {
  const continues = burst !== undefined && burst === lastBurst;
  lastBurst = burst;
  useStore.setState((state) => ({
    ...moveTo({ ...workOf(state), ...patch }, state),
    past: continues ? state.past : [...state.past.slice(-UNDO_DEPTH), workOf(state)],
    future: [],
  }));
}

export function changeScenario(patch: Partial<Scenario>, burst?: string): void {
  change({ scenario: { ...useStore.getState().scenario, ...patch } }, burst);
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  lastBurst = undefined;
  useStore.setState((state) => {
    const work = state[from].at(-1);
    if (!work) return state;
    return { ...moveTo(work, state), [from]: state[from].slice(0, -1), [to]: [...state[to], workOf(state)] };
  });
}

export function undo(): void {
  travel('past', 'future');
}

export function redo(): void {
  travel('future', 'past');
}
