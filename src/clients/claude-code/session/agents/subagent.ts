import { whyWithheldName } from '../../../../model/neutral-names.ts';
import type { LoadDraft } from '../../../../model/session.ts';
import type { Played } from '../../../common/playing.ts';
import { readEntry, toolPrefix } from '../../discovery/mcp.ts';
import { RELEASE } from '../../release.ts';
import { subagentBaseline } from '../baseline.ts';
import { runHooks, runStopHooks } from '../hooks/hook-runs.ts';
import { type Framing, framing, overheadLoad, sourceLoad, tokensOf, withFraming } from '../loads.ts';
import { whyBlocked } from '../mcp/mcp-catalog.ts';
import { mcpToolLoads } from '../mcp/mcp-loads.ts';
import { autoMemoryLoad, startMemoryLoads } from '../memory/memory-loads.ts';
import { sideModel } from '../model.ts';
import { Run } from '../run.ts';
import { findSkill, knownSkills } from '../skills/known-skills.ts';
import { buildList } from '../skills/listing.ts';
import { renderSkill } from '../skills/skill-body.ts';
import { whyUnlisted } from '../skills/skill-catalog.ts';
import { callTool, refuseTool } from '../tool-calls.ts';
import { type Agent, GENERAL_AGENT, hasTool, namesNoRealTool } from './agent-catalog.ts';

export async function delegate(run: Run, name: string, resultTokens?: number): Promise<Played> {
  const { agents } = run.setup;
  const cause = `Claude delegates to \`${name}\`.`;
  const loosely = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const find = (wanted: string): Agent | undefined =>
    agents.get(wanted) ?? [...agents.values()].find((other) => loosely(other.name) === loosely(wanted));
  let side: Played['side'];
  if (run.setup.deniedBy({ tool: 'Agent' })) return { loads: refuseTool(run, cause, 'The `Agent` tool is denied.') };
  const call = { tool: 'Agent', argument: find(name)?.name ?? name };
  const loads = await callTool(run, call, cause, async ({ argument = GENERAL_AGENT.name }) => {
    const agent = find(argument);
    if (!agent)
      return {
        failed: true,
        loads: run.note(whyWithheldName(argument) ?? `No subagent that the session knows is named \`${argument}\`.`),
      };
    if (namesNoRealTool(agent))
      return {
        failed: true,
        loads: run.note(`None of the \`tools\` of \`${agent.name}\` exists, so the client does not start it.`),
      };
    side = { name: agent.name, loads: await openSideWindow(sideRun(run, agent), agent, cause) };
    return { loads: [answerLoad(run, agent.name, 'handBack', cause, resultTokens)] };
  });
  return { loads, side: side && { ...side, loads: [...side.loads, ...stopLoads(run, side.name, cause)] } };
}

/** What hooks add to a subagent's window as it tries to finish. */
export function stopLoads(run: Run, name: string, cause: string): LoadDraft[] {
  return runStopHooks(run, { event: 'SubagentStop', subject: name, cause }, RELEASE.stopHookRounds.subagent);
}

/** All that comes back from a side window. */
export function answerLoad(run: Run, name: string, piece: Framing, cause: string, resultTokens?: number): LoadDraft {
  const load = overheadLoad(
    'conversation',
    `Answer from ${name}`,
    resultTokens ?? framing(run.setup, piece),
    cause,
    'Only its final message returns.',
  );
  return resultTokens === undefined
    ? run.assume(load, 'subagent-answer', "A subagent's answer", RELEASE.assumed.answer)
    : load;
}

/** The session as a subagent sees it: on its own model, or that of the skill that forks it, and with its own servers. */
export function sideRun(run: Run, { name, model: own, source }: Agent, skillModel?: string): Run {
  const { setup } = run;
  const { model, isStandIn } = sideModel(setup.model, skillModel ?? own, setup.settings);
  if (isStandIn) run.note(`There are no figures for the model of \`${name}\`, so ${model.label} stands in.`);
  const servers = (source?.servers ?? [])
    .map(([server, entry]) => ({ id: source?.id, path: source?.path, name: server, ...readEntry(entry) }))
    .filter((server) => !server.flaw && !whyBlocked(setup, server));
  const shared = setup.mcpServers.filter((server) => !servers.some((other) => other.name === server.name));
  const side = { ...setup, model, mcpServers: [...shared, ...servers] };
  // Notes, unknowns and the conversation stay those of the session.
  return Object.assign(new Run(side, run.hookResults), run, { setup: side });
}

/** What a subagent starts with, given its `sideRun`. `task` is the body of the skill that forked it. */
export async function openSideWindow(run: Run, agent: Agent, cause: string, task?: LoadDraft): Promise<LoadDraft[]> {
  const { setup } = run;
  const can = (tool: string): boolean => hasTool(agent, tool) && !setup.deniedBy({ tool });
  const ownServers = agent.source?.servers.map(([server]) => `${toolPrefix(server)}*`) ?? [];
  const list = can('Skill')
    ? buildList(setup, { skills: knownSkills(run), used: run.usedSkills, builtIn: () => true, cause: [cause] })
    : undefined;
  const loads = [
    ...subagentBaseline(setup, agent, can, list?.builtInShare ?? 0),
    ...promptLoads(run, agent, cause),
    ...(agent.omitsMemory ? [] : startMemoryLoads(setup, [cause])),
    ...(task ? [task] : []),
  ];
  for (const name of agent.skills) loads.push(...(await preload(run, agent, name, cause)));
  return [
    ...loads,
    ...runHooks(run, { event: 'SubagentStart', subject: agent.name, cause }).loads,
    ...mcpToolLoads(run, { ...agent, tools: agent.tools && [...agent.tools, ...ownServers] }),
    ...(list?.loads ?? []),
  ];
}

function promptLoads({ setup }: Run, { name, source }: Agent, cause: string): LoadDraft[] {
  if (!source) return [];
  const memory = setup.agentMemories.get(name);
  const keepsNotes = source.memory !== undefined && setup.autoMemoryOn;
  const prompt = sourceLoad(setup, source, {
    kind: 'agent-prompt',
    text: source.body.trim(),
    framingTokens: framing(setup, keepsNotes && 'agentMemory'),
    reason: [
      cause,
      `The body of \`${source.path}\` is its system prompt.`,
      ...(keepsNotes ? ["`memory` adds the client's guidance on keeping notes."] : []),
    ],
  });
  if (!memory) return [prompt];
  const notes = autoMemoryLoad(setup, memory, memory.raw, [
    cause,
    `\`${name}\` keeps its notes in \`${memory.path}\`.`,
  ]);
  return [prompt, { ...notes, kind: 'agent-prompt' }];
}

async function preload(run: Run, agent: Agent, name: string, cause: string): Promise<LoadDraft[]> {
  const [plugin] = agent.name.split(':');
  const skill = findSkill(run, name) ?? findSkill(run, `${plugin}:${name}`);
  const reason = [cause, `\`${agent.name}\` names \`${name}\` in its \`skills\`.`];
  const body =
    skill && !whyUnlisted(run.setup, skill.source) ? await renderSkill(run, { ...skill, name }, '', reason) : undefined;
  if (!body || body.isUnapproved) return run.note(`\`${agent.name}\` cannot preload the skill \`${name}\`.`);
  const echo = framing(run.setup, 'preloadEcho') + 2 * tokensOf(run.setup, name);
  return [withFraming(body.load, echo)];
}
