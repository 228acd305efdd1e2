import { SANDBOX } from '../sandbox/protocol.ts';
import { type Draft, json } from './draft.ts';
import { sentence, words } from './text.ts';

export function addServers(draft: Draft): void {
  const { random } = draft;
  const text = (): string => (random.chance(0.1) ? words(random, 900) : sentence(random));
  const declared = random.some(['db', 'issue-tracker', 'docs.site'], 0.6).map((name) => {
    const tools = random.some(['search', 'get_item', 'list.all'], 0.7).map((tool) => ({
      name: tool,
      description: text(),
      inputSchema: { type: 'object', properties: { query: { type: 'string', description: sentence(random) } } },
      ...(random.chance(0.15) && { _meta: { 'anthropic/alwaysLoad': true } }),
    }));
    draft.servers[name] = { tools, ...(random.chance(0.6) && { instructions: text() }) };
    draft.mcpTools.push(...tools.map((tool) => `mcp__${name}__${tool.name}`.replaceAll('.', '_')));
    return [
      name,
      { command: 'node', args: [`${SANDBOX.programs}/mock-mcp.mjs`, name], alwaysLoad: random.chance(0.25) },
    ] as const;
  });
  draft.add(
    `${random.pick(['', '', draft.startFolder, ...draft.folders.slice(-1)])}.mcp.json`,
    json({ mcpServers: Object.fromEntries(declared) }),
  );
}
