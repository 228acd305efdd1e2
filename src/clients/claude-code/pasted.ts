// The user's answers for what files cannot tell: pasted output of `/context` and `tools/list`, and the ids of answers.
import { groupBy } from '../../common/collections.ts';
import { listOf, plural } from '../../common/format.ts';
import { readNumber } from '../../common/typed-number.ts';
import { totalTokens } from '../../model/categories.ts';
import type { Given, Scenario } from '../../model/scenario.ts';
import { isSkill } from '../../model/source.ts';
import { InputError } from '../../repo/input-error.ts';
import type { PastedAnswers, Project } from '../../model/client.ts';
import { HOOK_EVENTS } from './discovery/hooks.ts';
import type { AnySource } from './discovery/inventory.ts';
import { RELEASE } from './release.ts';
import { baselineId } from './session/baseline.ts';
import {
  isFromContext,
  isToolsId,
  mcpInstructionsId,
  mcpToolsId,
  readCapture,
  serverOfToolsId,
  sizesAsToolsList,
  UNSIZED,
} from './session/mcp/mcp-tools.ts';

const SIZE = String.raw`[~<]? ?(\d[\d,]*(?:\.\d+)?[km]?)`;
/** A row of the Markdown tables, and a line of the terminal's own layout. */
const TABLE_ROW = new RegExp(String.raw`^\| ([^|]+) \|(?: ([^|\d~<][^|]*) \|)? ${SIZE} \|`, 'i');
const TERMINAL_ROW = new RegExp(
  String.raw`^[^a-z]*([a-z][^:]*?)(?: ?\(([^()]*)\))?: ?${SIZE}(?: ?tokens?| \(<?[\d.]+%\))`,
  'i',
);
const BARE_TOOL = /^[^a-z]*(mcp__[\w-]+)(?: \([^()]*\))?$/;
const TOOL_NAME = /^mcp__(.+?)__(.+)$/;
/** The terminal lists rows under a section's title, and under headings within it. */
const SECTION = /^[^a-z]*(MCP tools|Custom agents|Memory files|Skills) ·/i;
const HEADING = /^[^a-z]*(Loaded|Available|Built-in|User|Project|Local|Managed|Plugin\b[^:]*)$/i;
const TOOL_COUNT = /\b(\d[\d,]{0,6}) (?:MCP tools?\b|tools? ·)/;
const DEFERRAL = /MCP tools? (\(deferred\)|.{0,20}on-demand)/;
/** A narrow terminal breaks a tool's row anywhere, and goes on below it with no branch mark. */
const WRAPPED_TOOL = /^[ \t]*[├└] mcp__.*(?:\n[ \t]*[\w:(<~.-].*)+/gm;
const COLOUR = /\p{Cc}\[[\d;]*m/gu;
const MAX_ROW_CHARS = 500;

/** Assumed: a name such as `mcp__github__create_issue`, which `/context` leaves out of its total. */
const TOOL_NAME_TOKENS = 11;
const UNNAMED_SERVER = 'unnamed';
const PASTE_ALL = "Paste `/context all` for each server's own size.";

const instructionsIdFor = (toolsId: string): string => mcpInstructionsId(serverOfToolsId(toolsId));

interface Row {
  readonly label: string;
  /** What stands in brackets or in the middle column, or else the heading above the row. */
  readonly detail: string;
  readonly section: string;
  readonly tokens: number;
}

/**
 * Reads the output of `/context`: the user's own baseline and MCP sizes. `servers` are those that the files declare,
 * and `earlier` is what the user has answered so far.
 */
export function readContext(
  pasted: string,
  servers: readonly string[] = [],
  earlier: Scenario['given'] = {},
): PastedAnswers {
  const everything = pasted
    .replace(COLOUR, '')
    .replace(/\r\n?/g, '\n')
    .replace(WRAPPED_TOOL, unwrapped)
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim().slice(0, MAX_ROW_CHARS));
  // Of several outputs in one scrollback, the last is the current one.
  const start = everything.findLastIndex((line) => rowsOf([line])[0]?.label === 'System prompt');
  if (start < 0)
    throw new InputError('This does not look like the output of /context: it has no "System prompt" line.');
  const lines = everything.slice(start);
  const rows = rowsOf(lines);
  const sizeOf = (label: string): number | undefined =>
    rows.find((row) => row.label === label && row.detail !== 'deferred')?.tokens;

  const builtInSkills = rows.filter(({ detail, section }) => detail === 'Built-in' && /^(Skills)?$/.test(section));
  const baseline = [
    [baselineId('systemPrompt'), sizeOf('System prompt')],
    [baselineId('tools'), sizeOf('System tools')],
    [baselineId('skills'), totalTokens(builtInSkills) || undefined],
  ] as const;
  const given: PastedAnswers['given'] = {};
  for (const [id, tokens] of baseline) if (tokens !== undefined) given[id] = { tokens };

  const defers = lines.some((line) => DEFERRAL.test(line));
  const listed = listedTools(rows, !defers && sizeOf('MCP tools') !== undefined);
  const total = listed.size === 0 ? totalOfTools(lines, sizeOf('MCP tools'), defers) : undefined;
  const lists = Object.entries(earlier).filter(([id, answer]) => isToolsId(id) && 'text' in answer);
  if (total !== undefined && lists.some(([id]) => id !== mcpToolsId(UNNAMED_SERVER)))
    return { given, remark: `This has only a total for MCP, so the tools that you pasted before stay. ${PASTE_ALL}` };
  for (const [id] of lists.filter(([, answer]) => isFromContext(answer))) {
    given[id] = undefined;
    given[instructionsIdFor(id)] = undefined;
  }
  const tools = total === undefined ? listed : sharedOut(total, servers);
  for (const [server, answer] of tools) {
    given[mcpToolsId(server)] = answer;
    // Only the sum of all servers' instructions is shown.
    const tokens = Math.round((sizeOf('MCP server instructions') ?? 0) / tools.size);
    given[mcpInstructionsId(server)] = { tokens, asSent: true };
  }
  if (total === undefined) return { given };
  const shared = servers.length > 0 ? `, so it went to the ${plural(servers.length, 'server')} declared here` : '';
  const evenly = servers.length > 1 ? ', in equal parts' : '';
  const names = defers ? ` Each tool's name is taken to add ${TOOL_NAME_TOKENS} tokens.` : '';
  return {
    given,
    remark: `This has only a total for MCP${shared}${evenly}.${names} ${PASTE_ALL}`,
  };
}

/** Joins the lines that are indented further than the row's first. Any other begins something new. */
function unwrapped(block: string): string {
  const [first = '', ...rest] = block.split('\n');
  const indentOf = (line: string): number => line.search(/\S/);
  return rest.reduce(
    (row, line) => (indentOf(line) > indentOf(first) ? row.trimEnd() + line.trim() : `${row}\n${line}`),
    first,
  );
}

function rowsOf(lines: readonly string[]): Row[] {
  let [section, heading] = ['', ''];
  return lines.flatMap((line): Row[] => {
    const title = SECTION.exec(line)?.[1];
    if (title) [section, heading] = [title, ''];
    heading = HEADING.exec(line)?.[1] ?? heading;
    const [, label, detail = heading, size] =
      TABLE_ROW.exec(line) ?? TERMINAL_ROW.exec(line) ?? BARE_TOOL.exec(line) ?? [];
    const tokens = size === undefined ? UNSIZED : readNumber(size, 'tokens').value;
    return label === undefined || tokens === undefined ? [] : [{ label, detail, section, tokens }];
  });
}

function listedTools(rows: readonly Row[], areAllLoaded: boolean): Map<string, Given> {
  const tools = rows.flatMap(({ label, detail, tokens }) => {
    const [, server, name] = TOOL_NAME.exec(label) ?? [];
    return server && name ? [{ server, name, tokens, alwaysLoad: areAllLoaded || detail === 'Loaded' }] : [];
  });
  return new Map([...groupBy(tools, ({ server }) => server)].map(([server, own]) => [server, sizesAsToolsList(own)]));
}

/** Without `all`, the terminal prints one line for every server together. */
function totalOfTools(lines: readonly string[], loaded: number | undefined, defers: boolean): number | undefined {
  const count = readNumber(TOOL_COUNT.exec(lines.join('\n'))?.[1] ?? '', 'tokens').value;
  if (count === undefined) return loaded;
  return (loaded ?? 0) + (defers ? count * TOOL_NAME_TOKENS : 0);
}

function sharedOut(total: number, servers: readonly string[]): Map<string, Given> {
  if (servers.length === 0)
    return new Map([[UNNAMED_SERVER, sizesAsToolsList([{ name: 'tools', tokens: total, alwaysLoad: true }])]]);
  const upTo = (index: number): number => Math.round((total * index) / servers.length);
  return new Map(servers.map((server, index) => [server, { tokens: upTo(index + 1) - upTo(index) }]));
}

/** Reads what was pasted for a server's tools. A capture that starts with `initialize` tells its instructions too. */
export function readToolsPaste(id: string, pasted: string): PastedAnswers {
  const { hasMorePages, instructions } = readCapture(pasted);
  if (hasMorePages) {
    throw new InputError(
      'This list goes on: its last page has a `nextCursor`. Ask `tools/list` again with that `cursor`, and paste each page after this one.',
    );
  }
  const given: PastedAnswers['given'] = { [id]: { text: pasted } };
  if (instructions !== undefined) given[instructionsIdFor(id)] = { text: instructions };
  return { given };
}

const FIXED_IDS = [
  'summary',
  'subagent-answer',
  'written-file',
  ...Object.keys(RELEASE.models[0]?.baseline ?? {}).map((part) => `baseline:${part}`),
];
const SERVER_ID = /^mcp-(tools|instructions):./;
const COMMAND_ID = /^(.+)#!\d+$/;
const HOOK_ID = /.#(\w+)\W[^#]+$/;
const MOST_IDS_NAMED = 8;

/**
 * A note for each answer to something that these files do not have. Such an answer stays, since the hook or server
 * may be in another version of them. An id that nothing could ever have is a misspelling, and throws.
 */
export async function checkAnswerIds(project: Project, scenario: Scenario): Promise<string[]> {
  const sources = project.sources as readonly AnySource[];
  const answers = Object.entries(scenario.given ?? {});
  const servers = [
    ...sources.flatMap(({ kind, name }) => (kind === 'mcp-server' ? name : [])),
    ...answers.flatMap(([id, answer]) => (isFromContext(answer) ? [serverOfToolsId(id)] : [])),
  ];
  const known = new Set([
    ...FIXED_IDS,
    ...sources.flatMap((source) => (source.kind === 'hook' ? [source.id, source.answerId] : [])),
    ...servers.flatMap((name) => [mcpToolsId(name), mcpInstructionsId(name)]),
  ]);
  const strays = answers
    .map(([id]) => id)
    .filter(
      (id) => !known.has(id) && !sources.some((source) => isSkill(source) && source.id === COMMAND_ID.exec(id)?.[1]),
    );
  if (strays.length === 0) return [];

  const { unknowns } = await project.configure(scenario).play(scenario.steps);
  const open = unknowns.filter(({ kind }) => kind !== 'assumption').map(({ id }) => id);
  const choices = open.length > 0 ? ` The ids for these files are ${listOf(open, MOST_IDS_NAMED)}.` : '';
  return strays
    .filter((id) => !unknowns.some((unknown) => unknown.id === id))
    .map((id) => {
      if (SERVER_ID.test(id) || COMMAND_ID.test(id) || HOOK_EVENTS.has(HOOK_ID.exec(id)?.[1] ?? ''))
        return `In the scenario, "${id}" under "given" matches nothing in ${project.tree.name}, and is not used.${choices}`;
      throw new InputError(
        `In the scenario, "${id}" under "given" is not an id. Every repository has ${listOf(FIXED_IDS)}.${choices}`,
      );
    });
}
