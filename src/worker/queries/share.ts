import { compare } from '../../analysis/compare/compare.ts';
import type { Both } from '../../analysis/compare/comparison.ts';
import { sourceRows } from '../../analysis/sources/source-rows.ts';
import type { Scenario } from '../../model/scenario.ts';
import { readPath } from '../../repo/typed-path.ts';
import { comparisonMarkdown } from '../../share/comparison.ts';
import { aliasesFor } from '../../share/gate/aliases.ts';
import { passGate } from '../../share/gate/gate.ts';
import { sharedText } from '../../share/gate/history.ts';
import { personalFiles } from '../../share/gate/personal.ts';
import { sharedScenario } from '../../share/gate/scenario.ts';
import { sourcesCsv } from '../../share/sources-csv.ts';
import { type TakenSnapshot, takeSnapshot } from '../../share/take-snapshot.ts';
import { labelStandIns } from '../../tokens/stand-in.ts';
import { unedited } from '../projects.ts';
import type { QueryContext } from './query.ts';

export async function scenarioForLink({ project, scenario }: QueryContext): Promise<Scenario> {
  return sharedScenario(project, scenario, await aliasesFor([project], scenario));
}

/** Whether an opened folder's name tells whose it is, as a home folder's does. */
export async function hasPersonalName(context: QueryContext, origin: string): Promise<boolean> {
  const project = origin === context.ref.repo ? context.project : await unedited(context.ref, origin);
  return (await personalFiles(project))('') && project.tree.name !== project.client.layout.folder;
}

/** A path that is not from the repository's root spells out the user's folders. */
const OUTSIDE_PATH = /^\s*["'`@]*([~/\\]|[a-z]:[\\/]|file:)/i;

/** A source's id, a path or a search as a link may hold it. Undefined where it may name something personal. */
export async function textForLink({ project, scenario }: QueryContext, text: string): Promise<string | undefined> {
  const shared = OUTSIDE_PATH.test(text) ? readPath(text, project.tree, scenario.checkoutPath).value : text;
  if (shared === undefined || (shared !== text && !project.tree.kind(shared))) return undefined;
  const { rename, isKnown } = await aliasesFor([project], scenario);
  if (project.byId.has(shared) ? rename(shared) === shared : isKnown(shared)) return shared;
  // A file that does not exist yet gets the neutral name that it would have in a step, and so pulls in the same.
  const path = readPath(shared, project.tree).value ?? '';
  if (!/\.\w+$/.test(path) || project.tree.kind(path) || (await personalFiles(project))(path)) return undefined;
  return (await aliasesFor([project], { ...scenario, steps: [...scenario.steps, { write: path }] })).rename(path);
}

/** The labels of a chart, with neutral ones for what is personal on either side. */
export async function sharedLabels(
  context: QueryContext,
  labels: readonly string[],
  before: string | undefined,
): Promise<string[]> {
  const aliases = await aliasesFor([context.project, await unedited(context.ref, before)], context.scenario);
  return labels.map(aliases.renameLabel);
}

export function sharedSubject(_context: QueryContext, subject: string): Promise<string> {
  return sharedText(subject);
}

export async function sourcesAsCsv(context: QueryContext): Promise<string> {
  const { project, scenario } = await passGate(context, 'others');
  return sourcesCsv(await sourceRows(project, scenario));
}

export async function comparisonAsMarkdown(
  context: QueryContext,
  other: string,
  swapped: boolean,
  names: Both<string>,
): Promise<string> {
  const { project, before, scenario } = await passGate(
    { ...context, before: await unedited(context.ref, other) },
    'others',
  );
  const comparison = await (swapped ? compare(project, before, scenario) : compare(before, project, scenario));
  return labelStandIns(comparisonMarkdown({ ...comparison, names }, context.project.client));
}

export async function snapshot(
  context: QueryContext,
  before: string | undefined,
  withPersonal: boolean,
  withHistory = false,
): Promise<TakenSnapshot> {
  const { ref, scenario } = context;
  const input = {
    project: await unedited(ref),
    before: before === undefined ? undefined : await unedited(ref, before),
    edits: ref.edits,
    history: withHistory ? await (await import('./history.ts')).wholeHistory(context) : undefined,
    scenario,
  };
  return takeSnapshot(input, withPersonal);
}
