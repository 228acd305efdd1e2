// The ways in which a zip or folder enters the workspace. Each is tried in the worker first, so a failure changes nothing.

import { lastName } from '../../repo/path.ts';
import type { Origin } from '../../worker/origin.ts';
import { ask, createOrigin, interrupt, registerOrigin, releaseOrigin, useProgress } from '../engine/client.ts';
import { keepAnswers } from '../engine/use-answer.ts';
import { fetchOwn } from '../share/hosting.ts';
import { changeReach, completeTour, replaceWorkspace, withTour } from '../state/history.ts';
import { type Awaited, notifyFailure, subjectOf, useStore } from '../state/store.ts';
import { awaitsTour, type Origins, type Slot, SLOTS, withoutRepository, type Workspace } from '../state/workspace.ts';
import { fittedToFiles, reportFit, withOrigins } from './refresh.ts';

/** Lets the worker open what the workspace holds, and frees the rest. Undo can bring an origin back. */
export function watchOrigins(): void {
  const originsOf = (origins: Origins): Origin[] => SLOTS.flatMap((slot) => origins[slot] ?? []);
  useStore.subscribe((state, earlier) => {
    const held = originsOf(state);
    for (const origin of originsOf(earlier)) if (!held.includes(origin)) releaseOrigin(origin.id);
    held.forEach(registerOrigin);
  });
}

export async function fetchSample(sample: string, name = lastName(sample)): Promise<Origin> {
  const response = await fetchOwn(`samples/${sample}.zip`);
  return createOrigin(name, { kind: 'zip', blob: await response.blob(), sample });
}

/** Shows progress for as long as a job runs. Resolves to what the job does, or to false if it fails. */
export async function whileOpening(name: string, origins: Origins, job: () => Promise<boolean>): Promise<boolean> {
  if (useStore.getState().opening !== undefined) interrupt();
  useProgress.setState(undefined, true);
  useStore.setState({ opening: name, notice: undefined });
  try {
    return await withOrigins(origins, job);
  } catch (error) {
    notifyFailure(`Could not open ${name}`, error, () => void whileOpening(name, origins, job));
    return false;
  } finally {
    useStore.setState(({ opening }) => ({ opening: opening === name ? undefined : opening }));
  }
}

const hasEdits = (): boolean => Object.keys(useStore.getState().edits).length > 0;

/** Whether the open repository may go. With edits in it, the user decides. */
async function mayLeaveEdits(action: string): Promise<boolean> {
  if (!hasEdits()) return true;
  return (await import('../edit/LeaveDialog.tsx')).askToLeave(action);
}

export function checkOtherSide(workspace: Workspace): Promise<unknown> | undefined {
  return workspace.before && ask('canOpen', subjectOf({ ...workspace, repo: workspace.before, edits: {} }), []);
}

/** Puts another repository, and all else that `given` has, in place of the open one. Resolves to whether it did. */
export async function enterRepository(given: Partial<Workspace>, onOpen?: () => void): Promise<boolean> {
  const wanted = { ...withoutRepository(useStore.getState()), ...given };
  await checkOtherSide(wanted);
  const fit = await fittedToFiles(wanted);
  // Only the start of the timeline is the same with the tour and without it. Any other place waits for the steps.
  const { view, cursor } = fit.workspace;
  const workspace =
    awaitsTour(fit.workspace) && (view !== 'timeline' || cursor > 0) ? await withTour(fit.workspace) : fit.workspace;
  const subject = subjectOf(workspace);
  if (awaitsTour(workspace)) keepAnswers(subject, await ask('firstAnswers', subject, []));
  // Asked last, so that a file that cannot be opened asks nothing, and what was typed meanwhile counts too.
  if (hasEdits()) useStore.setState({ opening: undefined });
  if (!(await mayLeaveEdits(`open ${workspace.repo?.name}`))) return false;
  // Asked for before anything changes on screen, so that the worker makes it while the page draws.
  const tour = completeTour(workspace);
  useStore.setState({ opening: undefined, awaited: undefined });
  onOpen?.();
  replaceWorkspace(workspace);
  reportFit(fit);
  await tour;
  return true;
}

export function sideNames({ before, repo }: Awaited['missing']): string {
  return [before ?? [], repo ?? []]
    .flat()
    .map(({ name }) => name)
    .join(' and ');
}

export function openRepository(given: Partial<Workspace>, onOpen?: () => void): Promise<boolean> {
  return whileOpening(sideNames(given), given, () => enterRepository(given, onOpen));
}

/** Opens as much of a link or of saved work as is at hand, and asks for the rest. */
export async function openOrAwait(awaited: Awaited): Promise<boolean> {
  const { cause, missing, workspace, onOpen } = awaited;
  if (missing.repo) {
    useStore.setState({ awaited });
    return false;
  }
  const opened = await openRepository(workspace, onOpen);
  if (opened && missing.before) useStore.setState({ awaited: { cause, missing, workspace: {} } });
  return opened;
}

/** Adds one of the things that go with the open repository. */
export function openBeside(slot: Exclude<Slot, 'repo'>, origin: Origin): Promise<boolean> {
  return whileOpening(origin.name, { [slot]: origin }, async () => {
    const trial = { ...useStore.getState(), [slot]: origin };
    await (slot === 'before' ? checkOtherSide(trial) : ask('checkSurroundings', subjectOf(trial), [slot]));
    await changeReach({ [slot]: origin, ...(slot === 'before' && { view: 'compare' }) });
    return true;
  });
}

export function closeRepository(): void {
  mayLeaveEdits('close it').then(
    (agreed) => {
      if (!agreed) return;
      replaceWorkspace(withoutRepository(useStore.getState()));
      useStore.setState({ notice: undefined, awaited: undefined });
    },
    (error: unknown) => notifyFailure('Could not close the repository', error),
  );
}
