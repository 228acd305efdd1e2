// MCP servers' instructions and tools. Each tool is one load: its bare name, or its whole definition.
import type { ApiRequest, Message, ToolDefinition } from '../sandbox/protocol.ts';
import { blocksIn } from './blocks.ts';
import { type FoundLoad, foundLoad } from './found-load.ts';

export function mcpInstructions(section: string): FoundLoad[] {
  return [...section.matchAll(/^## (.+)\n([^]*?)(?=\n\n## |(?![^]))/gm)].map(([whole, server = '', text = '']) =>
    foundLoad('mcp-instructions', server, text, whole, text.trimEnd().endsWith('[truncated]')),
  );
}

export function deferredNames(section: string): FoundLoad[] {
  return [...section.matchAll(/^mcp__.+/gm)].map(([name]) => foundLoad('mcp-tools', name, name, name));
}

function definitions(request: ApiRequest, isSent: (tool: ToolDefinition) => boolean): FoundLoad[] {
  return (request.tools ?? [])
    .filter((tool) => tool.name.startsWith('mcp__') && isSent(tool))
    .map(({ name, description, input_schema }) => {
      const text = JSON.stringify({ name, description, input_schema });
      return foundLoad('mcp-tools', name, text, text);
    });
}

export function upFrontTools(request: ApiRequest): FoundLoad[] {
  return definitions(request, (tool) => !tool.defer_loading);
}

/** A deferred definition travels in the request, but enters the window only where a message refers to it. */
export function referencedTools(request: ApiRequest, messages: Message[]): FoundLoad[] {
  const parts = messages.flatMap(({ content }) => blocksIn(content)).flatMap(({ content }) => blocksIn(content));
  return definitions(
    request,
    ({ name, defer_loading }) => defer_loading === true && parts.some(({ tool_name }) => tool_name === name),
  );
}
