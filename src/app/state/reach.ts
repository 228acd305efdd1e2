import type { Scenario } from '../../session/scenario.ts';
import { ask } from '../engine/client.ts';
import { changeScenario } from './history.ts';
import { currentSubject, useStore } from './store.ts';

/** Changes what a session can reach. Steps that are still the ready-made tour are made anew; the user's own stay. */
export function changeReach(patch: Pick<Scenario, 'cwd' | 'plugins'>): void {
  const before = currentSubject();
  const burst = JSON.stringify(patch);
  changeScenario(patch, burst);
  const after = currentSubject();
  Promise.all([ask('presetSteps', before, ['tour']), ask('presetSteps', after, ['tour'])]).then(
    ([oldTour, steps]) => {
      const wasTour = JSON.stringify(oldTour) === JSON.stringify(before.scenario.steps);
      if (wasTour && useStore.getState().scenario === after.scenario) changeScenario({ steps }, burst);
    },
    // The views ask about the same set-up, and report what is wrong with it.
    () => undefined,
  );
}
