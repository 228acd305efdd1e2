import { clientsWithSigns, offeredClients } from '../../analysis/clients.ts';
import { runScenario } from '../../analysis/project.ts';
import { roomForTour } from '../../analysis/scenarios/presets.ts';
import { detailOf } from '../../analysis/sources/source-labels.ts';
import {
  describeSummary,
  type SkillsCut,
  skillsCutIn,
  type SessionSummary,
  summariseSession,
  summariseWorstRead,
  type Summary,
} from '../../analysis/timeline/summary.ts';
import { countOutcome } from '../../model/categories.ts';
import { type Listing, listingOf, type Session } from '../../model/session.ts';
import { isHook } from '../../model/source.ts';
import { type Answers, type QueryContext, withoutTexts } from './query.ts';
import { plugins } from './setup.ts';

export interface Overview {
  readonly session: Session;
  readonly summary: SessionSummary;
  readonly sentences: readonly [answer: string, remark: string];
  /** The ids of the agents whose files the repository has, and of those that are worth offering. */
  readonly agents: Readonly<Record<'signed' | 'offered', readonly string[]>>;
  /** By source. They are for the owner's screen, and no part of a chart that can be saved. */
  readonly hookNames: ReadonlyMap<string, string | undefined>;
  /** For a session that has only its start. */
  readonly roomForTour?: number;
}

export async function overview({ project, scenario }: QueryContext): Promise<Overview> {
  const session = await runScenario(project, scenario);
  const summary = summariseSession(project, scenario, session);
  const agents = {
    signed: clientsWithSigns(project.tree).map(({ id }) => id),
    offered: offeredClients(project).map(({ id }) => id),
  };
  const hookNames = new Map(project.sources.filter(isHook).map((hook) => [hook.id, detailOf(hook)]));
  return {
    session: withoutTexts(session),
    summary,
    agents,
    hookNames,
    roomForTour: scenario.steps.length === 0 ? roomForTour(project, scenario) : undefined,
    sentences: describeSummary(summary, project.client),
  };
}

/** This prices every path, so it is no part of the overview. Null where no read loads anything. */
export function worstRead({ project, scenario }: QueryContext): NonNullable<Summary['worstRead']> | null {
  return summariseWorstRead(project, scenario) ?? null;
}

export function skillsCut({ project, scenario }: QueryContext): Promise<SkillsCut> {
  return skillsCutIn(project, scenario);
}

/** Asking anything opens the project, so this fails with the cause if it cannot be opened. */
export function canOpen(): true {
  return true;
}

type ChosenModel = Pick<Session, 'model' | 'modelChoice'>;

/** The model that the figures are for, and the one that they are for once the user's pick is taken back. */
export function models({ project, scenario }: QueryContext): Record<'inUse' | 'unpicked', ChosenModel> {
  const chosen = (picked: string | undefined): ChosenModel => {
    const { model, modelChoice } = project.configure({ ...scenario, model: picked });
    return { model: model.id, modelChoice };
  };
  return { inUse: chosen(scenario.model), unpicked: chosen(undefined) };
}

/** All that the first picture shows, in one round trip. */
export async function firstAnswers(context: QueryContext): Promise<Answers> {
  return { overview: await overview(context), models: models(context), plugins: plugins(context) };
}

interface ModelListing extends Pick<Listing, 'excess'> {
  readonly id: string;
  readonly label: string;
  readonly nameOnly: number;
}

export function listingByModel({ project, scenario }: QueryContext): Promise<ModelListing[]> {
  const { model } = project.configure(scenario);
  const shown = project.client.models.filter(({ id, superseded }) => !superseded || id === model.id);
  return Promise.all(
    shown.map(async ({ id, label }) => {
      const { excess, entries } = listingOf(await runScenario(project, { ...scenario, model: id, steps: [] }));
      return { id, label, excess, nameOnly: countOutcome(entries, 'name-only') };
    }),
  );
}
