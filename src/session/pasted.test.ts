import { expect, test } from 'vitest';
import { parseToolsList } from './mcp/mcp-tools.ts';
import { givenFromContext } from './pasted.ts';
import { play } from './test-files.ts';

const TABLES = `| Category | Tokens | Percentage |
| System prompt | 2.3k | 0.6% |
| System tools | 11.4k | 2.9% |
| MCP server instructions | 300 | 0.7% |
| System tools (deferred) | 11.1k | 2.8% |

| mcp__db__query | db | 2.9k |
| mcp__mine__t | mine | 79 |
| s | Project | < 20 |
| loop | Built-in | ~120 |`;

const TERMINAL = `⛁ ⛁ ⛶ ⛶   ⛁ System prompt: 2.3k tokens (0.6%)\r
⛶ ⛶ ⛶ ⛶   ⛁ System tools: 11.4k tokens (2.9%)\r
  └ mcp__db__query (db): 1,200 tokens`;

const sizes = ({ steps }, kinds) =>
  Object.fromEntries(steps[0].loads.filter(({ kind }) => kinds.includes(kind)).map(({ id, tokens }) => [id, tokens]));
const files = { '.mcp.json': '{"mcpServers":{"db":{"command":"run","alwaysLoad":true}}}' };

test('`/context` sets the baseline and the servers, those that no file declares included', async () => {
  const session = await play(files, { given: givenFromContext(TABLES) });
  expect(sizes(session, ['baseline'])).toMatchObject({
    'System prompt': 2300,
    'Tool definitions': 11_400,
    'Built-in skills': 120,
  });
  expect(sizes(session, ['mcp-instructions'])).toEqual({ db: 150, mine: 150 });
  const { db, mine } = sizes(session, ['mcp-tools']);
  expect(db).toBe(2900);
  expect(mine).toBeLessThan(20);
});

test("the terminal's layout is read too", async () => {
  const session = await play(files, { given: givenFromContext(TERMINAL) });
  expect(sizes(session, ['baseline', 'mcp-tools'])).toMatchObject({ 'System prompt': 2300, db: 1200 });
});

test('a tools list is read in each wrapping', () => {
  const tools = [{ name: 'query', description: 'Runs SQL', inputSchema: {} }];
  const message = JSON.stringify({ jsonrpc: '2.0', id: 1, result: { tools } });
  for (const text of [
    message,
    JSON.stringify({ tools }),
    JSON.stringify(tools),
    `event: message\r\ndata: ${message}\r\n`,
  ]) {
    expect(parseToolsList(text)).toMatchObject([{ name: 'query', description: 'Runs SQL' }]);
  }
});

test('other text is refused with what to paste', () => {
  expect(() => givenFromContext('hello')).toThrow(/\/context/);
  expect(() => parseToolsList('hello')).toThrow(/tools\/list/);
  expect(() => parseToolsList('{"tools":[{}]}')).toThrow(/Tool 1/);
});
