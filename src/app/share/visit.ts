// The workspace as a link holds it. What the user typed into steps, and all that names their own files, stays behind.
// Only the worker can tell what that is, so an address is written at once without those parts, and completed later.

import type { Scenario } from '../../model/scenario.ts';
import type { Origin } from '../../worker/origin.ts';
import { ask } from '../engine/client.ts';
import { subjectOf } from '../state/store.ts';
import { type Choices, LINKED_KEYS, type Named, namedOf, pick, SLOTS, type Workspace } from '../state/workspace.ts';
import { formatLink, PERSONAL_FOLDER } from './link.ts';

/** The worker's answers hold for one set of files. */
const known = {
  origins: '',
  scenarios: new WeakMap<Scenario, string>(),
  texts: new Map<string, string | undefined>(),
  /** By the origin's id. */
  isPersonal: new Map<string, boolean>(),
};

function knownOf(workspace: Workspace): Omit<typeof known, 'origins'> {
  const origins = SLOTS.map((slot) => workspace[slot]?.id).join();
  if (origins !== known.origins)
    Object.assign(known, { origins, scenarios: new WeakMap(), texts: new Map(), isPersonal: new Map() });
  return { ...known };
}

function uncheckedTexts(workspace: Workspace): string[] {
  const { selection, typedPath, sourcesSearch } = workspace;
  const { texts } = knownOf(workspace);
  return [selection?.source, typedPath, sourcesSearch].flatMap((text) => (text && !texts.has(text) ? text : []));
}

export async function checkTexts(workspace: Workspace): Promise<void> {
  const { texts } = knownOf(workspace);
  for (const text of uncheckedTexts(workspace)) texts.set(text, await ask('textForLink', subjectOf(workspace), [text]));
}

function uncheckedOrigins(workspace: Workspace): Origin[] {
  const { isPersonal } = knownOf(workspace);
  return [workspace.repo ?? [], workspace.before ?? []]
    .flat()
    .filter((origin) => !namedOf(origin).sample && !isPersonal.has(origin.id));
}

export async function checkNames(workspace: Workspace): Promise<void> {
  const { isPersonal } = knownOf(workspace);
  for (const { id } of uncheckedOrigins(workspace))
    isPersonal.set(id, await ask('hasPersonalName', subjectOf(workspace), [id]));
}

/** An origin as others get to see it, once `checkNames` is done. */
export function sharedNamed(workspace: Workspace, origin: Origin): Named {
  return { ...namedOf(origin), ...(knownOf(workspace).isPersonal.get(origin.id) && { name: PERSONAL_FOLDER }) };
}

/** The open repository's name as others get to see it. */
export async function sharedName(workspace: Workspace): Promise<string> {
  await checkNames(workspace);
  return workspace.repo ? sharedNamed(workspace, workspace.repo).name : '';
}

export async function packedScenarioOf(workspace: Workspace): Promise<string> {
  const { scenarios } = knownOf(workspace);
  const text =
    scenarios.get(workspace.scenario) ??
    (await import('./packed-scenario.ts')).packScenario(await ask('scenarioForLink', subjectOf(workspace), []));
  scenarios.set(workspace.scenario, text);
  return text;
}

export function isLinkComplete(workspace: Workspace): boolean {
  const unchecked = [...uncheckedTexts(workspace), ...uncheckedOrigins(workspace)];
  return knownOf(workspace).scenarios.has(workspace.scenario) && unchecked.length === 0;
}

export async function completeLink(workspace: Workspace): Promise<void> {
  await Promise.all([packedScenarioOf(workspace), checkTexts(workspace), checkNames(workspace)]);
}

/** The choices that go into a link or an exported page. A text that has not been checked is left out. */
export function sharedChoices(workspace: Workspace): Partial<Choices> {
  const { selection, typedPath, sourcesSearch } = workspace;
  const { texts } = knownOf(workspace);
  return {
    ...pick(workspace, LINKED_KEYS),
    selection: selection && texts.get(selection.source) === selection.source ? selection : undefined,
    typedPath: typedPath && texts.get(typedPath),
    sourcesSearch: texts.get(sourcesSearch),
  };
}

/** Empty for the start screen. */
export function fragmentOf(workspace: Workspace): string {
  const { repo, before, scenario } = workspace;
  if (!repo) return '';
  return formatLink({
    repo: sharedNamed(workspace, repo),
    before: before && sharedNamed(workspace, before),
    choices: sharedChoices(workspace),
    client: scenario.client,
    model: scenario.model,
    scenario: knownOf(workspace).scenarios.get(scenario),
  });
}

export function addressOf(workspace: Workspace): string {
  return location.href.replace(/#.*/s, '') + fragmentOf(workspace);
}
