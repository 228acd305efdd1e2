import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { countTokens } from '../../tokens/count.ts';
import { CLI_FOLDER, runCli } from '../test-cli.ts';

const RULES = '# Database Conventions\n\nPrefer small, reversible migrations — 変更は小さく。\n'.repeat(5);
const NOTE = 'Run the tests.\n';
const [rules, note] = [countTokens(RULES, 'current'), countTokens(NOTE, 'current')];
const count = (...args) => runCli(['count', ...args], CLI_FOLDER);

beforeAll(() => {
  const files = {
    'rules.md': RULES,
    'note.md': NOTE,
    'empty.md': '',
    'windows.md': `\ufeff${RULES.replaceAll('\n', '\r\n')}`,
    'utf16.md': Buffer.from(`\ufeff${RULES}`, 'utf16le'),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(CLI_FOLDER, name), content);
});

test('prints JSON in the order given, and counts a file saved on Windows like a clean one', () => {
  const { stdout, status } = count('rules.md', 'empty.md', 'windows.md', '--json');
  expect(JSON.parse(stdout)).toEqual([
    { path: 'rules.md', tokens: rules },
    { path: 'empty.md', tokens: 0 },
    { path: 'windows.md', tokens: rules },
  ]);
  expect(status).toBe(0);
});

test('prints aligned lines, with a total for several files', () => {
  expect(count('note.md').stdout).toBe(`${note}  note.md\n`);
  expect(count('rules.md', 'note.md').stdout).toBe(`${rules}  rules.md\n  ${note}  note.md\n${rules + note}  total\n`);
});

test("counts with the model's tokenizer", () => {
  const [{ tokens }] = JSON.parse(count('rules.md', '--model', 'claude-haiku-4-5', '--json').stdout);
  expect(tokens).toBe(countTokens(RULES, 'older'));
  expect(tokens).toBeLessThan(rules);
});

test('refuses an unknown model and names the known ones', () => {
  const { stderr, status } = count('rules.md', '--model', 'gpt');
  expect(stderr).toMatch(/gpt.*claude-haiku-4-5/);
  expect(status).toBe(2);
});

test('names each bad file and still counts the rest', () => {
  const { stdout, stderr, status } = count('missing.md', '.', 'utf16.md', 'note.md', '--json');
  expect(JSON.parse(stdout)).toEqual([{ path: 'note.md', tokens: note }]);
  expect(stderr.trimEnd().split('\n')).toEqual([
    expect.stringContaining('Cannot read missing.md'),
    expect.stringContaining('Cannot read .'),
    expect.stringContaining('utf16.md: it is not UTF-8 text'),
  ]);
  expect(status).toBe(2);
});
