import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFrontmatter } from './frontmatter.ts';
import { parseJsonFile } from './json-file.ts';
import { redactSettings } from './secret-values.ts';
import { redactFile } from './secrets.ts';

const SECRET = 'hunter2hunter2';
const server = (entry) => JSON.stringify({ mcpServers: { db: entry } }, null, 2);

test.each([
  { env: { ANYTHING: SECRET } },
  { headers: { 'X-Thing': SECRET } },
  { oauth: { clientSecret: SECRET } },
  { apiKeyHelper: `echo ${SECRET}` },
  { args: ['--api-key', SECRET] },
  { args: [`--token=${SECRET}`] },
  { args: ['-e', `VALUE=${SECRET}`] },
  { args: [`postgres://me:${SECRET}@db/app`] },
  { args: [`postgres://me:a@b/${SECRET}@db/app`] },
  { args: [`{"password": "${SECRET}"}`] },
  { url: `https://example.com/mcp?k=${SECRET}` },
  { url: `https://example.com/s/${SECRET}${SECRET}/mcp` },
  { command: `GITHUB_TOKEN="${SECRET}" run` },
  { command: `curl -H 'Authorization: ${SECRET}' example.com` },
  { command: `curl -u me:${SECRET} example.com` },
  { command: `run --password ${SECRET}` },
  { command: `DB_PASS=${SECRET} run` },
  { command: `mysql -u root -p${SECRET} shop` },
  { command: `sshpass -p '${SECRET}' ssh host` },
  { command: `redis-cli -h cache -a ${SECRET}` },
  { command: `curl https://chat.example/bot123:${SECRET}/send` },
  { args: [`--pat=${SECRET}`] },
  { args: ['--config', `{"key": "${SECRET}"}`] },
  { command: `run ghp_${SECRET}${SECRET}` },
])('hides %j', (entry) => {
  const redacted = redactSettings(server(entry));
  expect(redacted).not.toContain(SECRET);
  expect(Object.keys(JSON.parse(redacted).mcpServers.db)).toEqual(Object.keys(entry));
});

test('what the simulation needs stays', () => {
  const settings = JSON.stringify({
    env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '9000', ENABLE_TOOL_SEARCH: 'false' },
    skillOverrides: { 'rotate-secrets': 'off' },
    mcpServers: { auth: { command: 'node', args: ['server.js'] } },
    hooks: {
      SessionStart: [{ hooks: [{ type: 'command', command: 'echo Basic rules: never print a token, nor TOKEN=$X' }] }],
    },
  });
  expect(redactSettings(settings)).toBe(settings);
});

test('a damaged file leaks nothing, and is broken exactly when it was', () => {
  const whole = JSON.stringify({ model: 'a', env: { A: SECRET, B: SECRET }, last: [1] }, null, 2);
  const outside = [...whole.matchAll(/[\s{}[\]",:]/g)].map(({ index }) => index);
  fc.assert(
    fc.property(
      fc.constantFrom(...outside),
      fc.constantFrom('', '"', "'", ',', '}', '{', ':', '//', '\n'),
      (at, put) => {
        const damaged = whole.slice(0, at) + put + whole.slice(at + 1);
        const redacted = redactSettings(damaged);
        const { error } = parseJsonFile('', redacted);
        expect(redacted + JSON.stringify(error)).not.toContain(SECRET);
        expect(error === undefined).toBe(parseJsonFile('', damaged).error === undefined);
        expect(redacted.split('\n')).toHaveLength(damaged.split('\n').length);
      },
    ),
    { seed: 5, numRuns: 1000 },
  );
});

test('frontmatter hides the secrets of its servers and hooks, and nothing else', () => {
  const agent = `---
name: a
description: Checks that token=abc is refused
mcpServers:
  - db:
      env:
        KEY: ${SECRET}
      headers: { X: "${SECRET}" }
      args:
        - --api-key
        - ${SECRET}
      command: node
tools: Read
---
env: kept
`;
  const redacted = redactFile('.claude/agents/a.md', agent);
  expect(redacted).not.toContain(SECRET);
  expect(redacted).toContain('env: kept');
  expect(parseFrontmatter(redacted).data).toMatchObject({
    description: 'Checks that token=abc is refused',
    tools: 'Read',
    mcpServers: [{ db: { command: 'node' } }],
  });
});

test('an environment file keeps its names only', () => {
  const redacted = redactFile('api/.env.local', `KEY=${SECRET}\r\nPEM="a\n${SECRET}\nb"\n`);
  expect(redacted).not.toContain(SECRET);
  expect(redacted).toContain('KEY=');
});

test.each([
  ['.envrc', `export DB=${SECRET}`],
  ['.dev.vars', `DB=${SECRET}`],
  ['.npmrc', `//registry.example/:_authToken=${SECRET}`],
  ['deploy/server.pem', `-----BEGIN PRIVATE KEY-----\n${SECRET}\n`],
  ['config/secrets.yaml', `db: ${SECRET}`],
  ['config/secrets.json', `{"db": ["${SECRET}"]}`],
  ['.env.example', `API_KEY=${SECRET}`],
  ['compose.yml', `environment:\n  POSTGRES_PASSWORD: ${SECRET}`],
  ['config.json', `{"apiKey": "${SECRET}"}`],
  ['.claude/settings.json.bak', `{"env": {"A": "${SECRET}"}}`],
  ['.claude/config.json', `{"env": {"A": "${SECRET}"}}`],
  ['SKILL.md', `Open: !\`curl -H "Authorization: Bearer ${SECRET}" example.com\``],
  ['SKILL.md', `---\nallowed-tools: Bash(API_TOKEN=${SECRET} deploy)\n---\n`],
  ['plugin/servers.json', `{"db": {"command": "x", "env": {"A": "${SECRET}"}}}`],
  ['plugin/events.json', `{"Stop": [{"hooks": [{"type": "http", "headers": {"A": "${SECRET}"}}]}]}`],
  ['.claude/agents/a.md', `---\nenv:\n  A: ${SECRET}\n---\n`],
])('%s hides its secret and keeps its lines', (path, text) => {
  const redacted = redactFile(path, text);
  expect(redacted).not.toContain(SECRET);
  expect(redacted.split('\n')).toHaveLength(text.split('\n').length);
});

test.each([
  ['package.json', '{"dependencies": {"jsonwebtoken": "catalog:", "csrf-token": "latest", "secret": "^1.2.3"}}'],
  ['.env.example', '# Where the server listens\nPORT=3000\nAPI_KEY=\n'],
  ['src/secrets.ts', 'export const password = readPassword();'],
  ['ci.yml', 'token: ${{ secrets.TOKEN }}\nid-token: write'],
])('%s has no secret, and is counted whole', (path, text) => {
  expect(redactFile(path, text)).toBe(text);
});

test('leaves prose alone, though it is saved as JSON beside the settings', () => {
  expect(redactFile('.claude/data.json', 'Run the tests.\n')).toBe('Run the tests.\n');
});
