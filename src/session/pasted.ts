import { InputError } from '../repo/input-error.ts';
import { baselineId } from './baseline.ts';
import { mcpInstructionsId, mcpToolsId, sizesAsToolsList } from './mcp/mcp-tools.ts';
import type { Given } from './scenario.ts';

const SIZE = String.raw`[~<]? ?(\d[\d,]*(?:\.\d+)?)([km]?)`;
/** A row of the Markdown tables, and a line of the terminal's own layout. */
const TABLE_ROW = new RegExp(String.raw`^\| ([^|]+) \|(?: ([^|\d~<][^|]*) \|)? ${SIZE} \|`, 'i');
const TERMINAL_ROW = new RegExp(String.raw`^[^a-z]*([a-z][^:]*?)(?: \(([^()]*)\))?: ${SIZE} tokens`, 'i');
const MAX_ROW_CHARS = 500;

interface Row {
  readonly label: string;
  readonly detail: string;
  readonly tokens: number;
}

/** Turns the output of `/context` into answers for `Scenario.given`: the user's own baseline and MCP sizes. */
export function givenFromContext(pasted: string): Record<string, Given> {
  const rows = pasted.split(/\r?\n/).flatMap(parseRow);
  const sizeOf = (label: string): number | undefined =>
    rows.find((row) => row.label === label && row.detail !== 'deferred')?.tokens;
  const [systemPrompt, tools] = [sizeOf('System prompt'), sizeOf('System tools')];
  if (systemPrompt === undefined)
    throw new InputError('This does not look like the output of /context: it has no "System prompt" line.');

  const given = new Map<string, Given>([[baselineId('systemPrompt'), { tokens: systemPrompt }]]);
  if (tools !== undefined) given.set(baselineId('tools'), { tokens: tools });
  const builtInSkills = rows.filter(({ detail }) => detail === 'Built-in').reduce((sum, { tokens }) => sum + tokens, 0);
  if (builtInSkills > 0) given.set(baselineId('skills'), { tokens: builtInSkills });

  const servers = new Map<string, { name: string; tokens: number }[]>();
  for (const { label, tokens } of rows) {
    const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(label) ?? [];
    if (server && name) servers.set(server, [...(servers.get(server) ?? []), { name, tokens }]);
  }
  for (const [server, serverTools] of servers) {
    given.set(mcpToolsId(server), sizesAsToolsList(serverTools));
    // Only the sum of all servers' instructions is shown.
    given.set(mcpInstructionsId(server), {
      tokens: Math.round((sizeOf('MCP server instructions') ?? 0) / servers.size),
    });
  }
  return Object.fromEntries(given);
}

function parseRow(line: string): Row[] {
  const row = line.trim().slice(0, MAX_ROW_CHARS).replace(/\s+/g, ' ');
  const [, label, detail = '', digits = '', unit = ''] = TABLE_ROW.exec(row) ?? TERMINAL_ROW.exec(row) ?? [];
  const factor = 1000 ** ['', 'k', 'm'].indexOf(unit.toLowerCase());
  return label === undefined
    ? []
    : [{ label, detail, tokens: Math.round(Number(digits.replaceAll(',', '')) * factor) }];
}
