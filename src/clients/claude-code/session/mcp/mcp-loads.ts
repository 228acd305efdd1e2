import { formatNumber } from '../../../../common/format.ts';
import { escapeUntrusted } from '../../../../formats/text.ts';
import { whyWithheldName } from '../../../../model/neutral-names.ts';
import type { LoadDraft } from '../../../../model/session.ts';
import { InputError } from '../../../../repo/input-error.ts';
import { withHeading } from '../../../common/loads.ts';
import { toolPrefix } from '../../discovery/mcp.ts';
import { RELEASE } from '../../release.ts';
import { type Agent, hasTool } from '../agents/agent-catalog.ts';
import { framing, reminderFraming, sourceLoad, tokensOf } from '../loads.ts';
import type { Run } from '../run.ts';
import { callTool, refuseTool } from '../tool-calls.ts';
import type { McpServer } from './mcp-catalog.ts';
import {
  definition,
  mcpInstructionsId,
  type McpTool,
  mcpToolsId,
  readCapture,
  UNSIZED,
  withFullName,
} from './mcp-tools.ts';
import { defersTools, toolSearchMode } from './tool-search.ts';

const CUT_MARK = '… [truncated]';
const UNTOLD = 'Only the running server knows its tools, so their size cannot be told from files.';
const BELOW_LINE =
  'The tools that are known stay below the line of `ENABLE_TOOL_SEARCH=auto`. With more, all could shrink to their names.';

const capped = (text: string): string =>
  text.length > RELEASE.mcp.textChars ? text.slice(0, RELEASE.mcp.textChars) + CUT_MARK : text;
const asSource = (server: McpServer): McpServer & { category: 'mcp' } => ({ ...server, category: 'mcp' });
const declares = ({ path, name }: McpServer): string =>
  path ? `\`${path}\` declares the server \`${name}\`.` : `The pasted \`/context\` output has the server \`${name}\`.`;

/** A server's tools under their full names, or the size that the user typed, or nothing. */
function toolsOf(
  run: Run,
  server: McpServer,
): { list: readonly McpTool[]; hasMorePages: boolean } | number | undefined {
  const given = run.ask({
    id: mcpToolsId(server.name),
    kind: 'mcp-tools',
    label: `Tools of ${server.name}`,
    source: server.id,
  });
  if (!given || 'tokens' in given) return given?.tokens;
  try {
    const { tools, hasMorePages } = readCapture(given.text);
    if (hasMorePages) run.note(`The tools given for \`${server.name}\` end in a \`nextCursor\`, so there are more.`);
    return { list: tools.map((tool) => withFullName(server.name, tool)), hasMorePages };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    run.note(`The tools given for \`${server.name}\` were not used. ${error.message}`);
    return undefined;
  }
}

function toolsLoad(
  run: Run,
  server: McpServer,
  text: string,
  untold: number | undefined,
  reason: readonly string[],
): LoadDraft {
  const certainty = untold === undefined ? 'unknown' : 'given';
  const load = sourceLoad(run.setup, asSource(server), {
    kind: 'mcp-tools',
    text,
    framingTokens: 0,
    reason,
    certainty,
    unknowns: [mcpToolsId(server.name)],
  });
  return { ...load, tokens: load.tokens + (untold ?? 0) };
}

const isUpFront = ({ setup }: Run, server: McpServer, tool?: McpTool): boolean =>
  (server.alwaysLoad ?? tool?.alwaysLoad === true) || !defersTools(setup);

/** The tools of each server as a window starts with them. A subagent that names its tools gets those whole. */
export function mcpToolLoads(
  run: Run,
  agent: Pick<Agent, 'tools' | 'disallowedTools'> = { disallowedTools: [] },
): LoadDraft[] {
  const { setup } = run;
  const isBelowLine = agent.tools === undefined && typeof toolSearchMode(setup) === 'number' && !defersTools(setup);
  return setup.mcpServers.flatMap((server) => {
    const prefix = toolPrefix(server.name);
    if (setup.deniedBy({ tool: prefix }) || agent.tools?.every((tool) => !`${tool}__`.startsWith(prefix))) return [];
    const isWhole = (tool?: McpTool): boolean => agent.tools !== undefined || isUpFront(run, server, tool);
    const reason = [
      declares(server),
      isWhole() ? 'The whole definition of each tool is sent.' : 'Each tool costs only its name until it is used.',
      ...(isBelowLine ? [BELOW_LINE] : []),
    ];
    const tools = toolsOf(run, server);
    if (typeof tools !== 'object')
      return [toolsLoad(run, server, '', tools, tools === undefined ? [...reason, UNTOLD] : reason)];
    const offered = tools.list.filter(({ name }) => hasTool(agent, name) && !setup.deniedBy({ tool: name }));
    const text = offered
      .map((tool) => (isWhole(tool) ? definition(tool, capped) : tool.name))
      .filter(Boolean)
      // Below the line, the client lists the names all the same.
      .concat(isBelowLine ? offered.map(({ name }) => name) : [])
      .join('\n');
    const whole = offered.filter(isWhole);
    const sized = whole.reduce((sum, { tokens = 0 }) => sum + tokens, 0);
    const load = toolsLoad(run, server, text, sized, reason);
    const isShort = tools.hasMorePages || whole.some(({ tokens }) => tokens === UNSIZED);
    return [isShort ? { ...load, certainty: 'unknown', reason: [...reason, UNTOLD] } : load];
  });
}

export function mcpInstructionLoads(run: Run): LoadDraft[] {
  const { setup } = run;
  const loads = setup.mcpServers.flatMap((server): LoadDraft[] => {
    const id = mcpInstructionsId(server.name);
    const given = run.ask({ id, kind: 'mcp-instructions', label: `Instructions of ${server.name}`, source: server.id });
    if (given && run.sizeOf(given) === 0) return [];
    const whole = given && 'text' in given ? given.text : '';
    const load = sourceLoad(setup, asSource(server), {
      kind: 'mcp-instructions',
      text: escapeUntrusted(capped(whole)),
      framingTokens: whole === '' ? 0 : framing(setup, 'mcpInstructions') + tokensOf(setup, server.name),
      reason: [
        declares(server),
        `Any instructions that it has are sent, up to ${formatNumber(RELEASE.mcp.textChars)} characters.`,
      ],
      certainty: given ? 'given' : 'unknown',
      unknowns: [id],
      ...(capped(whole) !== whole && { truncated: true }),
    });
    if (!given || 'text' in given) return [load];
    const { size, isCut } = run.withinCap(given, RELEASE.mcp.textChars);
    return [{ ...load, tokens: size, ...(isCut && { truncated: true }) }];
  });
  const headed = withHeading(
    loads.filter(({ text }) => text !== ''),
    reminderFraming(setup, 'mcpHeader'),
  );
  return [...headed, ...loads.filter(({ text }) => text === '')];
}

/** The first use of a deferred tool sends its whole definition. */
export async function callMcpTool(run: Run, name: string): Promise<LoadDraft[]> {
  const cause = `Claude uses \`${name}\`.`;
  const server = run.setup.mcpServers.find((candidate) => name.startsWith(toolPrefix(candidate.name)));
  if (!server)
    return refuseTool(run, cause, whyWithheldName(name) ?? `No server in these files has the tool \`${name}\`.`);
  return callTool(run, { tool: name }, cause, async () => {
    const tools = toolsOf(run, server);
    const tool = typeof tools === 'object' ? tools.list.find((candidate) => candidate.name === name) : undefined;
    if (typeof tools === 'object' && !tools.hasMorePages && !tool)
      return { failed: true, loads: run.note(`\`${server.name}\` has no tool \`${name}\`.`) };
    const { mcpToolsInUse } = run.conversation;
    if (isUpFront(run, server, tool) || mcpToolsInUse.has(name))
      return { loads: run.note('Its definition is in the window already.') };
    mcpToolsInUse.add(name);
    const untold = !tool || tool.tokens === UNSIZED ? undefined : (tool.tokens ?? 0);
    const reason = [cause, 'Its first use sends its whole definition.', ...(untold === undefined ? [UNTOLD] : [])];
    return { loads: [{ ...toolsLoad(run, server, tool ? definition(tool) : '', untold, reason), id: name }] };
  });
}
