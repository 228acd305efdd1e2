// Changes to the user's work, and undoing them.

import type { Scenario, Step } from '../../model/scenario.ts';
import type { Subject } from '../../worker/api.ts';
import { ask, noteTyping } from '../engine/client.ts';
import { keepAnswers } from '../engine/use-answer.ts';
import { moveCursor, notifyFailure, subjectOf, useStore } from './store.ts';
import { awaitsTour, isSameName, pick, WORK_KEYS, type Workspace, WORKSPACE_KEYS } from './workspace.ts';

const UNDO_DEPTH = 200;

let lastBurst: string | undefined;

function patched(workspace: Workspace, patch: Partial<Workspace>): Workspace {
  const next = { ...pick(workspace, WORKSPACE_KEYS), ...patch };
  return { ...next, cursor: Math.min(next.cursor, next.scenario.steps.length) };
}

/** Makes a change that can be undone. Changes in a row with the same `burst`, such as keystrokes, undo together. */
export function change(patch: Partial<Workspace>, burst?: string): void {
  const state = useStore.getState();
  const keepsSteps = !patch.scenario || patch.scenario.steps === state.scenario.steps;
  const next = patched(state, { stepsAreTour: state.stepsAreTour && keepsSteps, ...patch });
  if (WORK_KEYS.every((key) => next[key] === state[key])) return useStore.setState(next);
  const continues = burst !== undefined && burst === lastBurst;
  lastBurst = burst;
  if (burst !== undefined) noteTyping();
  const past = continues ? state.past : [...state.past.slice(-UNDO_DEPTH), pick(state, WORKSPACE_KEYS)];
  useStore.setState({ ...next, past, future: [] });
}

export function changeScenario(patch: Partial<Scenario>, burst?: string): void {
  change({ scenario: { ...useStore.getState().scenario, ...patch } }, burst);
}

/** Undo leads back to the repository that was open, but not into or out of a lesson. */
export function replaceWorkspace(next: Workspace): void {
  const { repo, lesson } = useStore.getState();
  if (repo && next.repo && !lesson && !next.lesson) change(next);
  else useStore.setState({ ...patched(next, {}), past: [], future: [] });
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  lastBurst = undefined;
  useStore.setState((state) => {
    const target = state[from].at(-1);
    if (!target) return state;
    // The user stays where they are looking, unless that is in another repository.
    const stays = state.repo && target.repo && isSameName(state.repo, target.repo);
    return {
      ...patched(state, stays ? pick(target, WORK_KEYS) : target),
      [from]: state[from].slice(0, -1),
      [to]: [...state[to], pick(state, WORKSPACE_KEYS)],
    };
  });
  void completeTour();
}

export function undo(): void {
  travel('past', 'future');
}

export function redo(): void {
  travel('future', 'past');
}

/** A comparison's tour is that of the later side, as on the command line, whichever side was opened first. */
export function tourSubject(workspace: Workspace): Subject {
  const { swapped, before } = workspace;
  return subjectOf(swapped && before ? { ...workspace, repo: before, edits: {} } : workspace);
}

function reachOf(workspace: Workspace): string {
  const { ref, scenario } = tourSubject(workspace);
  return JSON.stringify([{ ...ref, edits: undefined }, scenario.cwd, scenario.plugins]);
}

export async function withTour(workspace: Workspace): Promise<Workspace> {
  const steps = await ask('presetSteps', tourSubject(workspace), ['tour']);
  return { ...workspace, scenario: { ...workspace.scenario, steps } };
}

/** Makes the tour anew. It is no change of the user's, and is dropped if they have gone on to something else. */
async function renewTour(workspace: Workspace): Promise<void> {
  const subject = tourSubject(workspace);
  const { steps, answers } = await ask('tour', subject, []);
  const now = useStore.getState();
  if (!now.stepsAreTour || reachOf(now) !== reachOf(workspace)) return;
  const scenario = { ...now.scenario, steps };
  if (now.scenario === subject.scenario) keepAnswers({ ...subject, scenario }, answers);
  useStore.setState(patched(now, { scenario }));
}

/** Adds the tour to a workspace that is shown without it, or is just about to be. */
export async function completeTour(state: Workspace = useStore.getState()): Promise<void> {
  if (!state.repo || !awaitsTour(state)) return;
  try {
    await renewTour(state);
  } catch (error) {
    // Cancelling another drop ends the worker, and with it this question.
    if (error instanceof DOMException && error.name === 'AbortError') return completeTour();
    if (useStore.getState().repo !== state.repo) return;
    // The worst read and the findings wait for the tour, and must not wait for ever.
    useStore.setState({ stepsAreTour: false });
    notifyFailure('Could not make the tour', error);
  }
}

/** Changes what a session can reach. Steps that are the ready-made tour are made anew; the user's own stay. */
export async function changeReach(patch: Partial<Workspace>): Promise<void> {
  const earlier = reachOf(useStore.getState());
  change(patch);
  const changed = useStore.getState();
  // The views ask about the same set-up, and report what is wrong with it.
  if (changed.stepsAreTour && reachOf(changed) !== earlier) await renewTour(changed).catch(() => undefined);
}

export function changeScenarioReach(patch: Pick<Scenario, 'cwd' | 'plugins'>): void {
  void changeReach({ scenario: { ...useStore.getState().scenario, ...patch } });
}

// Positions here are the cursor's: 0 is the start, which cannot be moved, and the first step is 1.

function steps(): readonly Step[] {
  return useStore.getState().scenario.steps;
}

export function insertStep(step: Step, after: number = useStore.getState().cursor): void {
  changeScenario({ steps: steps().toSpliced(after, 0, step) });
  moveCursor(after + 1);
}

export function removeStep(position: number): void {
  if (position > 0) changeScenario({ steps: steps().toSpliced(position - 1, 1) });
}

export function moveStep(from: number, to: number): void {
  const step = steps()[from - 1];
  if (!step || to < 1 || to > steps().length || to === from) return;
  changeScenario({
    steps: steps()
      .toSpliced(from - 1, 1)
      .toSpliced(to - 1, 0, step),
  });
}
