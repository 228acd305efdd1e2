import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { Scenario } from '../../session/scenario.ts';
import type { Origin } from '../../worker/origin.ts';
import { closeRepository, openInto } from '../intake/open.ts';
import { fetchSample } from '../intake/samples.ts';
import { change } from '../state/history.ts';
import { notify, useStore } from '../state/store.ts';
import type { Link, Named, Position } from './link.ts';
import { namedOf, packOpenScenario, type Visit } from './visit.ts';

/** A link that was made on someone's own repository, until that is dropped. */
export interface Awaited {
  readonly name: string;
  readonly before?: string;
  readonly apply: () => void;
}

export const useAwaited = create<Awaited | undefined>(() => undefined);

function show(position: Position, scenario: Scenario): void {
  if (scenario !== useStore.getState().scenario) change({ scenario });
  const { lesson: _, cursor, ...rest } = position;
  useStore.setState({ ...rest, cursor: Math.min(cursor, scenario.steps.length) });
}

/** Resolves to whether the workspace is now in that lesson, or in none if none was asked for. */
async function turnTo(lesson: Position['lesson']): Promise<boolean> {
  if (shallow(lesson, useStore.getState().lesson)) return true;
  if (!lesson) useStore.setState({ lesson });
  else await (await import('../lessons/open-lesson.ts')).openLesson(lesson.id, lesson.page);
  return useStore.getState().lesson?.id === lesson?.id;
}

/** An origin that is opened again gets a new id, and keeps what it holds. */
function contentOf(origin?: Origin): unknown {
  return origin && Object.values(origin).find((value) => value instanceof Object);
}

async function reopen(slot: 'repo' | 'before', origin: Origin | undefined): Promise<boolean> {
  if (contentOf(origin) === contentOf(useStore.getState()[slot])) return true;
  if (origin) return openInto(slot, { name: origin.name, repository: origin });
  if (slot === 'repo') closeRepository();
  else useStore.setState({ before: undefined });
  return true;
}

/** Goes back or forward to where this page has been. */
export async function goToVisit({ repo, before, scenario, position }: Visit): Promise<void> {
  const isOpen = (position.lesson !== undefined || (await reopen('repo', repo))) && (await turnTo(position.lesson));
  if (!isOpen || !repo) return;
  await reopen('before', before);
  show(position, scenario);
}

export function isOpen(slot: 'repo' | 'before', named: Named): boolean {
  const origin = useStore.getState()[slot];
  return origin !== undefined && JSON.stringify(namedOf(origin)) === JSON.stringify(named);
}

const nameOf = (named: Named): string => ('name' in named ? named.name : named.sample);

async function openBefore(before: Named | undefined): Promise<void> {
  if (before && isOpen('before', before)) return;
  useStore.setState({ before: undefined });
  if (before && 'sample' in before) await openInto('before', await fetchSample(before.sample));
  else if (before) notify({ tone: 'info', title: `Add ${before.name} in Compare to see the comparison` });
}

function withModel(scenario: Scenario, model = scenario.model): Scenario {
  return model === scenario.model ? scenario : { ...scenario, model };
}

/** Follows a link. With `keepsScenario` the open one stays, as it holds the texts that a link leaves out. */
export async function goToLink(link: Link, keepsScenario = false): Promise<void> {
  const { repo, before, position } = link;
  const unpacked = (await import('./packed-scenario.ts')).unpackScenario(link.scenario, link.model);
  const linked = link.scenario === undefined ? undefined : unpacked;
  const apply = (scenario?: Scenario): void =>
    show(position, scenario ?? withModel(useStore.getState().scenario, link.model));

  if (!position.lesson && !isOpen('repo', repo)) {
    if ('name' in repo) {
      useAwaited.setState({ name: repo.name, before: before && nameOf(before), apply: () => apply(linked) }, true);
      return;
    }
    if (!(await openInto('repo', await fetchSample(repo.sample), linked && { scenario: linked }))) return;
  }
  if (!(await turnTo(position.lesson))) return;
  // So does any that would make this very link, such as a lesson's own.
  const isOther = linked !== undefined && linked !== useStore.getState().scenario;
  const keeps = keepsScenario || !isOther || (await packOpenScenario().catch(() => '')) === link.scenario;
  apply(keeps ? undefined : linked);
  await openBefore(before);
  useStore.setState({ view: position.view });
}
