import { perSetup } from '../../analysis/project.ts';
import { idleSources } from '../../analysis/usage/usage.ts';
import { memoizeRecent } from '../../common/memoize.ts';
import { changesOf } from '../../edit/file-changes.ts';
import { patchOf } from '../../edit/patch.ts';
import type { Plan } from '../../edit/plan/change.ts';
import { type Outcome, type Planner, plannerOf } from '../../edit/plan/plan.ts';
import { combineEdits } from '../../edit/rebase.ts';
import type { Idle } from '../../model/usage.ts';
import { passGate } from '../../share/gate/gate.ts';
import { personalFiles } from '../../share/gate/personal.ts';
import { type Handout, handoutOf } from '../../share/handout.ts';
import { planMarkdown } from '../../share/plan.ts';
import { labelStandIns } from '../../tokens/stand-in.ts';
import { treeOf, unedited } from '../projects.ts';
import type { QueryContext } from './query.ts';

const PLANNERS_KEPT = 2;

const plannersOf = perSetup((project, { options }) =>
  memoizeRecent(
    async (idle: Idle | undefined) =>
      plannerOf(project, options, { isPersonal: await personalFiles(project), unused: idleSources(project, idle) }),
    (idle) => JSON.stringify(idle ?? null),
    PLANNERS_KEPT,
  ),
);

const plannerFor = ({ project, scenario, ref }: QueryContext): Promise<Planner> =>
  plannersOf(project, scenario)(ref.idle);

export async function plan(context: QueryContext): Promise<Plan> {
  return (await plannerFor(context)).plan;
}

/** Without ids, the default plan. Its `edits` take the place of the present ones. */
export async function planOutcome(context: QueryContext, ids?: readonly string[]): Promise<Outcome> {
  const { ref } = context;
  const outcome = await (await plannerFor(context)).measure(ids);
  return { ...outcome, edits: await combineEdits(treeOf(ref.repo), ref.edits ?? {}, outcome.edits) };
}

/** The ids of the changes to tick for a target. */
export async function planForTarget(context: QueryContext, target: number): Promise<readonly string[]> {
  return (await (await plannerFor(context)).pick(target)).ids;
}

/** What is shared is planned anew beyond the gate, so it holds nothing personal. */
async function sharedPlanner(
  context: QueryContext,
  { project, scenario }: Pick<QueryContext, 'project' | 'scenario'>,
): Promise<Planner> {
  return plannerOf(project, scenario, {
    isPersonal: await personalFiles(project),
    manifests: context.project.tree,
    unused: idleSources(project, context.ref.idle),
  });
}

export async function handout(context: QueryContext, ids: readonly string[]): Promise<Handout> {
  const shared = await passGate({ ...context, before: await unedited(context.ref) }, 'others');
  const planner = await sharedPlanner(context, shared);
  const { ids: ticked, after } = await planner.measure(ids);
  const changes = planner.plan.changes.filter(({ id }) => ticked.includes(id));
  return handoutOf(shared.before, shared.scenario, { edited: shared.project, changes, after });
}

export async function planAsMarkdown(context: QueryContext, ids: readonly string[]): Promise<string> {
  const { project, scenario } = await passGate(context, 'others');
  const planner = await sharedPlanner(context, { project, scenario });
  const outcome = await planner.measure(ids);
  const setup = project.configure(scenario);
  const patch = new TextDecoder().decode(patchOf(await changesOf(project.tree, outcome.edits)));
  return labelStandIns(
    planMarkdown(
      { name: project.tree.name, model: setup.model.label, plan: planner.plan, outcome, gaps: setup.gaps() },
      patch,
    ),
  );
}
