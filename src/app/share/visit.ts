import type { Scenario } from '../../session/scenario.ts';
import type { Origin } from '../../worker/origin.ts';
import { ask } from '../engine/client.ts';
import { currentSubject, type State } from '../state/store.ts';
import { formatLink, type Named, type Position } from './link.ts';

/** What an entry of the browser's history stands for. It stays in memory; its link holds only what may be shared. */
export interface Visit extends Pick<State, 'repo' | 'before' | 'scenario'> {
  readonly position: Position;
}

const packed = new WeakMap<Scenario, string>();

export function visitOf(state: State): Visit {
  const { repo, before, scenario, view, cursor, selection, swapped, presenting, lesson } = state;
  return { repo, before, scenario, position: { view, cursor, selection, swapped, presenting, lesson } };
}

export function namedOf(origin: Origin): Named {
  return origin.kind === 'zip' && origin.sample !== undefined ? { sample: origin.sample } : { name: origin.name };
}

export function isPacked(scenario: Scenario): boolean {
  return packed.has(scenario);
}

/** The open scenario as a link holds it. */
export async function packOpenScenario(): Promise<string> {
  const subject = currentSubject();
  const text =
    packed.get(subject.scenario) ??
    (await import('./packed-scenario.ts')).packScenario(await ask('scenarioForLink', subject, []));
  packed.set(subject.scenario, text);
  return text;
}

/** Empty for the start screen. It lacks the scenario until that has been packed. */
function fragmentOf({ repo, before, scenario, position }: Visit): string {
  if (!repo) return '';
  // The path of auto memory spells out the user's folders.
  const selection = position.selection?.source.startsWith('~/') ? undefined : position.selection;
  return formatLink({
    repo: namedOf(repo),
    before: before && namedOf(before),
    position: { ...position, selection },
    model: scenario.model,
    scenario: packed.get(scenario),
  });
}

export function addressOf(visit: Visit): string {
  return location.href.replace(/#.*/s, '') + fragmentOf(visit);
}
