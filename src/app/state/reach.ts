import type { Scenario } from '../../session/scenario.ts';
import type { Subject } from '../../worker/api.ts';
import { ask } from '../engine/client.ts';
import { changeScenario } from './history.ts';
import { currentSubject, useStore } from './store.ts';

async function followWithTour(before: Subject, after: Subject, burst: string): Promise<void> {
  const oldTour = await ask('presetSteps', before, ['tour']);
  if (JSON.stringify(oldTour) !== JSON.stringify(before.scenario.steps)) return;
  const steps = await ask('presetSteps', after, ['tour']);
  if (useStore.getState().scenario === after.scenario) changeScenario({ steps }, burst);
}

/** Changes what a session can reach. Steps that are still the ready-made tour are made anew; the user's own stay. */
export function changeReach(patch: Pick<Scenario, 'cwd' | 'plugins'>): void {
  const before = currentSubject();
  const burst = JSON.stringify(patch);
  changeScenario(patch, burst);
  // The views ask about the same set-up, and report what is wrong with it.
  followWithTour(before, currentSubject(), burst).catch(() => undefined);
}
