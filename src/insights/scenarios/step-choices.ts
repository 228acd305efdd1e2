import { normalize } from 'pathe';
import { formatChange } from '../../common/format.ts';
import { matcherFor } from '../../common/search.ts';
import { loadsAtStart, type Project } from '../../session/project.ts';
import { createReadProbe } from '../../session/read-probe.ts';
import type { Scenario, Step } from '../../session/scenario.ts';
import { pathCosts } from '../paths/path-costs.ts';
import { ownTokens } from '../timeline/categories.ts';
import { describeStep } from '../timeline/describe-step.ts';
import { delegates, invocations } from './invocations.ts';
import type { StepFamily } from './step-families.ts';

export interface StepChoice {
  readonly step: Step;
  readonly hint?: string;
}

interface Request {
  readonly project: Project;
  readonly scenario: Scenario;
  readonly search: string;
}

const MOST_OF_ONE_FAMILY = 60;
const MOST_OF_EACH_FAMILY = 5;
const USUAL_BUILT_INS = ['general-purpose', 'Explore', 'Plan'];
const AMOUNT = /^(\d[\d,]{0,8})\s*(k?)$/i;

function matching(choices: readonly StepChoice[], search: string): StepChoice[] {
  const matches = matcherFor(search);
  return choices.filter(({ step }) => matches(describeStep(step).title));
}

function pathChoices({ project, scenario, search }: Request, stepFor: (path: string) => Step): StepChoice[] {
  const matches = matcherFor(search);
  const found = pathCosts(project, scenario)
    .filter(({ path }) => matches(path))
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, MOST_OF_ONE_FAMILY)
    .map(({ path, tokens }) => ({ step: stepFor(path), hint: tokens > 0 ? formatChange(tokens) : undefined }));
  const typed = normalize(search.trim()).replace(/^\//, '');
  const isNewPath = !/^(?:\.?|\.\.(?:\/.*)?|.*\/)$/.test(typed) && !project.tree.kind(typed);
  if (!isNewPath || (found.length > 0 && !/[./]/.test(typed))) return found;
  const hint = `new file, ${formatChange(ownTokens(createReadProbe(project, scenario)(typed)))}`;
  return found.toSpliced(MOST_OF_EACH_FAMILY - 1, 0, { step: stepFor(typed), hint });
}

async function skillChoices({ project, scenario, search }: Request): Promise<StepChoice[]> {
  const choices = (await invocations(project, scenario)).map(({ skill, step }) => ({
    step,
    hint: skill.forkAgent ? 'own window' : undefined,
  }));
  return matching(choices, search);
}

function agentChoices({ project, scenario, search }: Request): StepChoice[] {
  const names = new Set([...delegates(project, scenario).map(({ name }) => name), ...USUAL_BUILT_INS]);
  return matching(
    [...names].map((agent) => ({ step: { agent } })),
    search,
  );
}

async function toolChoices({ project, scenario, search }: Request): Promise<StepChoice[]> {
  const names = (await loadsAtStart(project, scenario)).flatMap(
    ({ kind, text }) => (kind === 'mcp-tools' && text.match(/^mcp__\S+$/gm)) || [],
  );
  return matching(
    names.map((mcpTool) => ({ step: { mcpTool } })),
    search,
  );
}

function sessionChoices({ search }: Request): StepChoice[] {
  const [, digits, thousands] = AMOUNT.exec(search.trim()) ?? [];
  if (digits) return [{ step: { spend: Number(digits.replaceAll(',', '')) * (thousands ? 1000 : 1) } }];
  const choices: StepChoice[] = [
    { step: { compact: true }, hint: '/compact' },
    { step: { clear: true }, hint: '/clear' },
    { step: { prompt: '' }, hint: 'one more turn' },
    { step: { spend: 20_000 }, hint: 'or type any number' },
  ];
  return matching(choices, search);
}

const FAMILIES: Readonly<
  Record<Exclude<StepFamily, 'all'>, (request: Request) => StepChoice[] | Promise<StepChoice[]>>
> = {
  session: sessionChoices,
  skill: skillChoices,
  agent: agentChoices,
  mcpTool: toolChoices,
  read: (request) => pathChoices(request, (read) => ({ read })),
  write: (request) => pathChoices(request, (write) => ({ write })),
};

/** The steps that could be added to a scenario and that match what the user has typed. */
export async function findSteps(request: Request, family: StepFamily): Promise<StepChoice[]> {
  if (family !== 'all') return (await FAMILIES[family](request)).slice(0, MOST_OF_ONE_FAMILY);
  const lists = await Promise.all(Object.values(FAMILIES).map(async (list) => list(request)));
  return lists.flatMap((choices) => choices.slice(0, MOST_OF_EACH_FAMILY));
}
