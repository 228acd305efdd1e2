import { type PluginRow, pluginRows } from '../../insights/scenarios/plugins.ts';
import { parseToolsList } from '../../session/mcp/mcp-tools.ts';
import { givenFromContext } from '../../session/pasted.ts';
import type { Given } from '../../session/scenario.ts';
import type { QueryContext } from './query.ts';

export function plugins({ project, scenario }: QueryContext): PluginRow[] {
  return pluginRows(project, scenario);
}

export function readContextOutput(_context: QueryContext, pasted: string): Record<string, Given> {
  return givenFromContext(pasted);
}

/** Fails with the cause if the text is not a server's reply. */
export function checkToolsList(_context: QueryContext, pasted: string): void {
  parseToolsList(pasted);
}
