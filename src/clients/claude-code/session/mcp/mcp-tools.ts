import { asData, asString, isData } from '../../../../formats/values.ts';
import type { Given } from '../../../../model/scenario.ts';
import { InputError } from '../../../../repo/input-error.ts';
import { asToolName, toolPrefix } from '../../discovery/mcp.ts';

export interface McpTool {
  readonly name: string;
  readonly description: string;
  readonly schema: unknown;
  readonly alwaysLoad: boolean;
  /** The size of its definition, where `/context` gave that and not the text. */
  readonly tokens?: number;
}

/** In place of a size, for a tool that `/context` only names. No definition is empty. */
export const UNSIZED = 0;

const TOOLS_ID = 'mcp-tools:';

/** The ids under which `Scenario.given` holds a server's tools and its instructions. */
export const mcpToolsId = (server: string): string => TOOLS_ID + asToolName(server);
export const mcpInstructionsId = (server: string): string => `mcp-instructions:${asToolName(server)}`;

export const isToolsId = (id: string): boolean => id.startsWith(TOOLS_ID);
export const serverOfToolsId = (id: string): string => id.slice(TOOLS_ID.length);

/** A server's tool under the name by which the model calls it. */
export function withFullName(server: string, tool: McpTool): McpTool {
  return { ...tool, name: toolPrefix(server) + asToolName(tool.name) };
}

const ALWAYS_LOAD = 'anthropic/alwaysLoad';

/** The client normalises every string in a tool's definition. */
function normalized(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.normalize('NFKC').replace(/\p{Cf}/gu, '') : value;
}

/** What a server said, as far as it reaches the window. */
export interface Capture {
  readonly tools: McpTool[];
  /** Every page ends in a `nextCursor`, so the last is missing. */
  readonly hasMorePages: boolean;
  /** From its reply to `initialize`, where the capture has that. */
  readonly instructions?: string;
}

const WHAT_TO_PASTE = "Paste the server's whole reply to `tools/list`.";
const STRING_OR_BRACKET = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}[\]]/g;

/** The JSON objects and lists in a text, whatever lies between them: event fields, headers, a log's prefixes. */
function jsonValuesIn(text: string): string[] {
  const values: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if ((token === '{' || token === '[') && depth++ === 0) start = index;
    if ((token === '}' || token === ']') && depth > 0 && --depth === 0) values.push(text.slice(start, index + 1));
  }
  if (depth > 0) throw new InputError(`This is cut off before its end. ${WHAT_TO_PASTE}`);
  return values;
}

/** The results in one value, which is a message, a batch of them, a bare result or a bare list of tools. */
function resultsIn(json: string): Readonly<Record<string, unknown>>[] {
  let value: unknown;
  try {
    value = JSON.parse(json, normalized);
  } catch {
    if (/"(tools|name)"/.test(json)) throw new InputError(`This is not valid JSON. ${WHAT_TO_PASTE}`);
    return [];
  }
  const items: unknown[] = Array.isArray(value) ? value : [value];
  const isMessage = (item: unknown): boolean => ['jsonrpc', 'result', 'tools'].some((key) => key in asData(item));
  if (Array.isArray(value) && items.every(isData) && !items.some(isMessage)) return [{ tools: items }];
  return items.map((item) => asData(asData(item).result ?? item));
}

/** Reads one reply to `tools/list`, its pages, or a whole exchange with the server. */
export function readCapture(pasted: string): Capture {
  const results = jsonValuesIn(pasted).flatMap(resultsIn);
  const pages = results.filter(({ tools }) => Array.isArray(tools));
  if (pages.length === 0) throw new InputError(`There is no \`tools\` list in this. ${WHAT_TO_PASTE}`);
  const tools = pages.flatMap((page) => page.tools as unknown[]).map(toolOf);
  const greeting = results.find((result) => 'serverInfo' in result);
  return {
    // A capture may hold the same list twice.
    tools: [...new Map(tools.map((tool) => [tool.name, tool])).values()],
    hasMorePages: pages.every(({ nextCursor }) => asString(nextCursor)),
    instructions: greeting && (asString(greeting.instructions) ?? ''),
  };
}

export function parseToolsList(pasted: string): McpTool[] {
  return readCapture(pasted).tools;
}

function toolOf(listed: unknown, index: number): McpTool {
  const tool = asData(listed);
  const name = asString(tool.name);
  if (!name) throw new InputError(`Tool ${index + 1} in the list has no \`name\`.`);
  return {
    name,
    description: asString(tool.description) ?? '',
    schema: tool.inputSchema ?? tool.input_schema,
    alwaysLoad: asData(tool._meta)[ALWAYS_LOAD] === true,
    tokens: typeof tool.tokens === 'number' ? tool.tokens : undefined,
  };
}

const FROM_CONTEXT = '{"from":"/context"';

type SizedTool = Pick<McpTool, 'name' | 'tokens' | 'alwaysLoad'>;

/** Names and sizes, in the form of a reply that `parseToolsList` reads. */
export function listOfSizes(tools: readonly SizedTool[]): object[] {
  return tools.map(({ name, tokens, alwaysLoad }) => ({
    name,
    tokens,
    ...(alwaysLoad && { _meta: { [ALWAYS_LOAD]: true } }),
  }));
}

/** What `/context` tells of a server's tools. */
export function sizesAsToolsList(tools: readonly SizedTool[]): Given {
  return { text: `${FROM_CONTEXT},"tools":${JSON.stringify(listOfSizes(tools))}}` };
}

export function isFromContext(given: Given): boolean {
  return 'text' in given && given.text.startsWith(FROM_CONTEXT);
}

export function definition(
  { name, description, schema, tokens }: McpTool,
  shorten = (text: string): string => text,
): string {
  return tokens === undefined ? JSON.stringify({ name, description: shorten(description), input_schema: schema }) : '';
}
