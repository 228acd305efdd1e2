import { BUILT_IN_AGENTS, hasTool, type Agent } from './agents/agent-catalog.ts';
import { environment } from './config.ts';
import type { BuiltList } from './skills/listing.ts';
import { framing, greyLoad, type Draft } from './loads.ts';
import { PROFILE, type Baseline } from './profile.ts';
import type { Run } from './run.ts';
import type { Setup } from './setup.ts';

const LABELS: Readonly<Record<keyof Baseline, string>> = {
  systemPrompt: 'System prompt',
  tools: 'Tool definitions',
  skills: 'Built-in skills',
  agents: 'Built-in subagents',
  environment: 'Environment',
};
const REASON = 'The client sends this in every session.';

/** The id under which `Scenario.given` sets a part of the baseline. */
export const baselineId = (part: keyof Baseline): string => `baseline:${part}`;

/** Whether tools wait, as names only, until the model searches for them. */
export function defersTools(setup: Setup): boolean {
  return (
    !setup.deniedBy({ tool: 'ToolSearch' }) &&
    !/^(false|0|no|off|auto.*)$/i.test(environment(setup, 'ENABLE_TOOL_SEARCH') ?? '')
  );
}

/** Whether the main window has a tool. */
export function mainHas({ deniedBy, mainAgent }: Setup, tool: string): boolean {
  return !deniedBy({ tool }) && (!mainAgent || hasTool(mainAgent, tool));
}

/** The client's own share of the main window, as the settings leave it. */
export function mainBaseline(run: Run, { builtInShare, builtInNames }: BuiltList): Draft[] {
  const { setup } = run;
  const { baseline, optional } = setup.model;
  const dropsCoding = setup.style !== undefined && !setup.style.keepsCodingInstructions;
  // Without the skill that explains it, the Workflow tool carries the whole guide in its description.
  const inlinesGuide = mainHas(setup, 'Workflow') && !builtInNames.includes(PROFILE.listing.workflowGuide);
  const agents = BUILT_IN_AGENTS.filter(
    ({ name }) => !setup.agents.get(name)?.source && !setup.deniedBy({ tool: 'Agent', argument: name }),
  );
  const sizes: Baseline = {
    systemPrompt: setup.mainAgent
      ? 0
      : baseline.systemPrompt - (setup.autoMemoryOn ? 0 : optional.autoMemory) - (dropsCoding ? optional.coding : 0),
    tools: toolTokens(setup, (tool) => mainHas(setup, tool)) + framing(setup, inlinesGuide && 'workflowGuide'),
    skills: baseline.skills * builtInShare,
    agents: mainHas(setup, 'Agent') ? (baseline.agents * agents.length) / BUILT_IN_AGENTS.length : 0,
    environment: baseline.environment + framing(setup, setup.startMemory.files.length > 0 && 'memoryHeader'),
  };
  return partsOf(sizes).map(([part, tokens]) =>
    run.assume(greyLoad('baseline', LABELS[part], 0, REASON), baselineId(part), LABELS[part], tokens),
  );
}

export function subagentBaseline(
  setup: Setup,
  { source }: Agent,
  can: (tool: string) => boolean,
  builtInSkillShare: number,
): Draft[] {
  const { baseline } = setup.model;
  const mainOnly: readonly string[] = PROFILE.mainOnlyTools;
  const sizes: Baseline = {
    systemPrompt: framing(setup, 'subagentPrompt', !source && 'generalAgentPrompt'),
    tools: toolTokens(setup, (tool) => can(tool) && !mainOnly.includes(tool)),
    skills: baseline.skills * builtInSkillShare,
    agents: 0,
    environment: baseline.environment,
  };
  return partsOf(sizes).map(([part, tokens]) => ({
    ...greyLoad('baseline', LABELS[part], tokens, "The client sends this in every subagent's window."),
    certainty: 'assumed',
  }));
}

function partsOf(sizes: Baseline): [keyof Baseline, number][] {
  return (Object.keys(LABELS) as (keyof Baseline)[]).flatMap((part) =>
    sizes[part] > 0 ? [[part, Math.round(sizes[part])]] : [],
  );
}

function toolTokens(setup: Setup, has: (tool: string) => boolean): number {
  const total = (tools: readonly [string, number][]): number => tools.reduce((sum, [, tokens]) => sum + tokens, 0);
  const tools = Object.entries(PROFILE.tools);
  const defers = defersTools(setup);
  const present = total(tools.filter(([tool]) => has(tool) && (defers || tool !== 'ToolSearch')));
  return (setup.model.baseline.tools * present) / total(tools) + (defers ? 0 : PROFILE.deferredToolTokens);
}
