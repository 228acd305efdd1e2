import { withClient } from '../../analysis/clients.ts';
import type { Preset, StepFamily } from '../../analysis/scenarios/labels.ts';
import * as presets from '../../analysis/scenarios/presets.ts';
import { formatScenario } from '../../analysis/scenarios/scenario-file.ts';
import { checkAnswerIds, readScenarioFiles } from '../../analysis/scenarios/scenario-input.ts';
import {
  findStartFolders,
  findSteps,
  type FoundSteps,
  type StartFolder,
} from '../../analysis/scenarios/step-choices.ts';
import { clientInfo, loadTranscriptReader } from '../../clients/registry.ts';
import { plural } from '../../common/format.ts';
import type { Scenario, Step } from '../../model/scenario.ts';
import { projectOf } from '../projects.ts';
import { rereadableBlob } from '../stream-blob.ts';
import type { Answers, QueryContext } from './query.ts';
import { firstAnswers, skillsCut, worstRead } from './timeline.ts';

export function presetSteps({ project, scenario }: QueryContext, preset: Preset): Promise<Step[]> {
  return presets.presetSteps(project, scenario, preset);
}

/** The tour, and by the name of each question what is shown with it, so that the page draws it all at once. */
export async function tour(context: QueryContext): Promise<{ steps: Step[]; answers: Answers }> {
  const steps = await presetSteps(context, 'tour');
  const toured = { ...context, scenario: { ...context.scenario, steps } };
  const answers = { ...(await firstAnswers(toured)), worstRead: worstRead(toured), skillsCut: await skillsCut(toured) };
  return { steps, answers };
}

export function stepChoices(context: QueryContext, family: StepFamily, search: string): Promise<FoundSteps> {
  return findSteps({ ...context, search }, family);
}

export function startFolders({ project }: QueryContext, search: string): StartFolder[] {
  return findStartFolders(project, search);
}

export function scenarioFile({ scenario }: QueryContext): string {
  return formatScenario(scenario);
}

/** A transcript tells the model, the folders and the steps. The rest of the set-up, and typed sizes, stay. */
function withTranscript(open: Scenario, replay: Scenario): Scenario {
  const { cwd, homePath = open.homePath, checkoutPath } = replay;
  // The size of a summary that an earlier transcript brought is no answer of the user's.
  const wasReplay = open.steps.some(({ observedTokens }) => observedTokens !== undefined);
  const given = (open.given ?? replay.given) && { ...replay.given, ...open.given, ...(wasReplay && replay.given) };
  return { ...open, ...replay, cwd, homePath, checkoutPath, given };
}

export async function readScript(
  { project: { tree }, scenario: open, ref }: QueryContext,
  ...files: File[]
): Promise<{ scenario: Scenario; remark: string }> {
  const streamed = await Promise.all(files.map(rereadableBlob));
  const transcripts = await loadTranscriptReader(clientInfo());
  const { scenario: read, notes } = readScenarioFiles(streamed, tree, transcripts);
  const scenario =
    transcripts && streamed.every(transcripts.isTranscript)
      ? withTranscript(withClient(open), read)
      : { given: withClient(open, read.client).given, ...read };
  const project = await projectOf({ ...ref, client: scenario.client });
  // This throws for a start folder or a model that is not there, before the scenario replaces one that works.
  project.configure(scenario);
  const unused = await checkAnswerIds(project, { ...scenario, given: read.given });
  return { scenario, remark: [`${plural(scenario.steps.length, 'step')}.`, ...notes, ...unused].join(' ') };
}
