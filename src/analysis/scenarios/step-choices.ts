import { matcherFor } from '../../common/collections.ts';
import { formatChange } from '../../common/format.ts';
import { readNumber } from '../../common/typed-number.ts';
import { ownTokens } from '../../model/categories.ts';
import { type Project, typedName } from '../../model/client.ts';
import type { Scenario, Step } from '../../model/scenario.ts';
import { readPath } from '../../repo/typed-path.ts';
import { pathCosts } from '../paths/path-costs.ts';
import { loadsAtStart } from '../project.ts';
import { describeStep } from '../timeline/describe-step.ts';
import { delegates, invocations } from './presets.ts';
import type { StepFamily } from './labels.ts';
import { foldersHolding } from '../../repo/path.ts';

export interface StepChoice {
  readonly step: Step;
  readonly hint?: string;
  /** The step names a file that does not exist. */
  readonly isNew?: boolean;
}

export interface FoundSteps {
  readonly choices: readonly StepChoice[];
  /** Why what was typed is no step. */
  readonly problem?: string;
}

interface Request {
  readonly project: Project;
  readonly scenario: Scenario;
  readonly search: string;
}

const MOST_OF_ONE_FAMILY = 60;
const MOST_OF_EACH_FAMILY = 5;
/** Text that is meant as a number, whether or not it can be read as one. */
const AMOUNT = /^[~≈+-]?[\d.,_'’\s]*\d[\d.,_'’\s]*([km]|e\d+)?(\s*tok\w*)?$/i;
const COMMAND = /^[/$]([^\s/\\]*)(?:\s+(.*))?$/;
const BUILT_IN_COMMANDS: readonly (readonly [name: string, step: Step])[] = [
  ['compact', { compact: true }],
  ['clear', { clear: true }],
];

type Kind = Exclude<StepFamily, 'all'> | 'cat';

/** The words that may lead a search and say its kind: those of a step's title, and the keys of a scenario file. */
const VERBS: readonly (readonly [RegExp, Kind])[] = [
  [/^(read|open|view)\s+/i, 'read'],
  [/^(write|edit|create)\s+/i, 'write'],
  [/^(run cat on|cat)\s+/i, 'cat'],
  [/^(invoke|skill)\s+/i, 'skill'],
  [/^(delegate to|(sub)?agent)\s+/i, 'agent'],
  [/^(talk for|talk|spend)\s+/i, 'session'],
];

function matching(choices: readonly StepChoice[], search: string): StepChoice[] {
  const matches = matcherFor(search);
  return choices.filter(({ step }) => matches(describeStep(step).title));
}

function pathChoices({ project, scenario, search }: Request, stepFor: (path: string) => Step): StepChoice[] {
  const typed = readPath(search, project.tree, scenario.checkoutPath).value;
  const matches = matcherFor(typed ?? search);
  const found = pathCosts(project, scenario)
    .filter(({ path }) => matches(path))
    .sort((a, b) => Number(b.path === typed) - Number(a.path === typed) || b.tokens - a.tokens)
    .slice(0, MOST_OF_ONE_FAMILY)
    .map(({ path, tokens }) => ({ step: stepFor(path), hint: tokens > 0 ? formatChange(tokens) : undefined }));
  if (!typed || AMOUNT.test(search) || /[/\\]$/.test(search)) return found;
  const kind = project.tree.kind(typed);
  // A dependency's file exists, but is not among those that are searched.
  const isUnlisted = kind === 'file' ? found.length === 0 : !kind && (found.length === 0 || /[./]/.test(typed));
  if (!isUnlisted) return found;
  const cost = formatChange(ownTokens(project.configure(scenario).onRead(typed)));
  const choice = { step: stepFor(typed), hint: kind ? cost : `new file, ${cost}`, isNew: !kind };
  return found.toSpliced(MOST_OF_EACH_FAMILY - 1, 0, choice);
}

/** What the user could type after a slash, with the exact name first. */
async function commandChoices({ project, scenario }: Request, typed: string, args?: string): Promise<StepChoice[]> {
  const skills = (await invocations(project, scenario))
    .filter(({ skill }) => skill.userInvocable)
    .map(({ skill, step }): [string, Step] => {
      const name = 'skill' in step ? step.skill : skill.name;
      return [name, { slash: typedName(project.client, name), ...(args && { args }) }];
    });
  const matches = matcherFor(typed);
  return [...BUILT_IN_COMMANDS, ...skills]
    .filter(([name]) => matches(name))
    .sort(([a], [b]) => Number(b === typed) - Number(a === typed))
    .map(([, step]) => ({ step, hint: 'args' in step ? step.args : undefined }));
}

async function skillChoices({ project, scenario, search }: Request): Promise<StepChoice[]> {
  const choices = (await invocations(project, scenario)).map(({ skill, step }) => ({
    step,
    hint: skill.forkAgent ? 'own window' : undefined,
  }));
  return matching(choices, search);
}

function agentChoices({ project, scenario, search }: Request): StepChoice[] {
  const names = new Set([
    ...delegates(project, scenario).map(({ name }) => name),
    ...(project.client.usualAgents ?? []),
  ]);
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
  const spend = readNumber(search, 'tokens').value;
  if (spend !== undefined) return [{ step: { spend } }];
  const choices: StepChoice[] = [
    { step: { compact: true }, hint: '/compact' },
    { step: { clear: true }, hint: '/clear' },
    { step: { prompt: '' }, hint: 'one more turn' },
    { step: { spend: 20_000 }, hint: 'or type any number' },
  ];
  return matching(choices, search);
}

const FAMILIES: Readonly<Record<Kind, (request: Request) => StepChoice[] | Promise<StepChoice[]>>> = {
  session: sessionChoices,
  skill: skillChoices,
  agent: agentChoices,
  mcpTool: toolChoices,
  read: (request) => pathChoices(request, (read) => ({ read })),
  write: (request) => pathChoices(request, (write) => ({ write })),
  cat: (request) => pathChoices(request, (cat) => ({ cat })),
};

const SEARCHED_TOGETHER: readonly Kind[] = ['session', 'skill', 'agent', 'mcpTool', 'read', 'write'];

async function choicesFor(request: Request, kind: Kind | 'all'): Promise<StepChoice[]> {
  const { project, search } = request;
  const [, command, args] = COMMAND.exec(search) ?? [];
  if (command !== undefined && ['all', 'session', 'skill'].includes(kind)) {
    const commands = await commandChoices(request, command, args);
    if (commands.length > 0 || !project.tree.kind(command)) return commands;
  }
  if (kind !== 'all') return FAMILIES[kind](request);
  const lists = await Promise.all(SEARCHED_TOGETHER.map(async (each) => FAMILIES[each](request)));
  // Unless the user says so, a stray word is no file, and a file that does not exist is written rather than read.
  const isLikely = ({ step, isNew }: StepChoice): boolean => !isNew || ('write' in step && /^\S*[./]/.test(step.write));
  return lists.flatMap((choices) => choices.filter(isLikely).slice(0, MOST_OF_EACH_FAMILY));
}

function problemWith({ project, scenario, search }: Request, kind: Kind | 'all'): string | undefined {
  if (AMOUNT.test(search)) return readNumber(search, 'tokens').problem;
  const command = kind === 'all' && COMMAND.exec(search)?.[1];
  if (command) return `No skill or command that can be typed here is named /${command}.`;
  return readPath(search, project.tree, scenario.checkoutPath).problem;
}

/** The steps that could be added to a scenario and that match what the user has typed. */
export async function findSteps(typed: Request, family: StepFamily): Promise<FoundSteps> {
  const search = typed.search.trim();
  const [verb, kind = family] = (!typed.project.tree.kind(search) && VERBS.find(([words]) => words.test(search))) || [];
  const request = { ...typed, search: verb ? search.replace(verb, '') : search };
  const choices = (await choicesFor(request, kind)).slice(0, MOST_OF_ONE_FAMILY);
  return { choices, problem: choices.length === 0 ? problemWith(request, kind) : undefined };
}

export interface StartFolder {
  readonly folder: string;
  readonly hasInstructions: boolean;
}

const MOST_FOLDERS = 80;

/** Folders where a session might start, with the likeliest first: those with instructions, then the shallow ones. */
export function findStartFolders({ tree, client }: Project, search: string): StartFolder[] {
  const marks = [...client.layout.instructionFiles, client.layout.folder];

  const matches = matcherFor(readPath(search, tree).value ?? search);
  return ['', ...foldersHolding(tree.paths)]
    .filter((folder) => matches(folder || 'root') && !folder.split('/').includes(client.layout.folder))
    .map((folder) => {
      const hasInstructions = tree.children(folder).some((name) => marks.includes(name));
      return { folder, hasInstructions, depth: folder ? folder.split('/').length : 0 };
    })
    .sort(
      (a, b) =>
        Number(!b.folder) - Number(!a.folder) ||
        Number(b.hasInstructions) - Number(a.hasInstructions) ||
        a.depth - b.depth,
    )
    .slice(0, MOST_FOLDERS);
}
