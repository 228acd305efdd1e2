import { InputError } from '../../repo/input-error.ts';
import { asToolName } from '../../sources/mcp.ts';
import { withoutByteOrderMark } from '../../sources/text.ts';
import { asData, asString } from '../../sources/values.ts';
import type { Given } from '../scenario.ts';

export interface McpTool {
  readonly name: string;
  readonly description: string;
  readonly schema: unknown;
  readonly alwaysLoad: boolean;
  /** The size of its definition, where `/context` gave that and not the text. */
  readonly tokens?: number;
}

/** The ids under which `Scenario.given` holds a server's tools and its instructions. */
export const mcpToolsId = (server: string): string => `mcp-tools:${asToolName(server)}`;
export const mcpInstructionsId = (server: string): string => `mcp-instructions:${asToolName(server)}`;

/** The client normalises every string in a tool's definition. */
function normalized(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.normalize('NFKC').replace(/\p{Cf}/gu, '') : value;
}

/** Reads a `tools/list` reply: the whole message, its `result`, or the bare list, also as a server-sent event. */
export function parseToolsList(pasted: string): McpTool[] {
  const text = withoutByteOrderMark(pasted);
  let reply: unknown;
  try {
    reply = JSON.parse(/^data: ?(.*"tools".*)$/m.exec(text)?.[1] ?? text, normalized);
  } catch {
    throw new InputError("This is not JSON. Paste the server's whole reply to `tools/list`.");
  }
  const tools = Array.isArray(reply) ? reply : asData(asData(reply).result ?? reply).tools;
  if (!Array.isArray(tools))
    throw new InputError("There is no `tools` list in this. Paste the server's reply to `tools/list`.");
  return tools.map(asData).map((tool, index) => {
    const name = asString(tool.name);
    if (!name) throw new InputError(`Tool ${index + 1} in the list has no \`name\`.`);
    return {
      name,
      description: asString(tool.description) ?? '',
      schema: tool.inputSchema ?? tool.input_schema,
      alwaysLoad: asData(tool._meta)['anthropic/alwaysLoad'] === true,
      tokens: typeof tool.tokens === 'number' ? tool.tokens : undefined,
    };
  });
}

const FROM_CONTEXT = '{"from":"/context"';

/** What `/context` tells of a server's tools, in the form of a reply that `parseToolsList` reads. */
export function sizesAsToolsList(tools: readonly { name: string; tokens: number }[]): Given {
  return { text: `${FROM_CONTEXT},"tools":${JSON.stringify(tools)}}` };
}

export function isFromContext(given: Given): boolean {
  return 'text' in given && given.text.startsWith(FROM_CONTEXT);
}
