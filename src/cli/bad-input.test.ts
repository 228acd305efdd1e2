import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  BAD_REPOSITORIES,
  ESCAPES,
  SOUND_RULE,
  withBomb,
  withSoundRule,
  zipOfFiles,
} from '../repo/node/test-bad-input.ts';
import { tempFolder } from '../repo/node/test-folders.ts';
import { runCli } from './test-cli.ts';

const saved = (zip) => join(tempFolder({ 'repo.zip': zip }), 'repo.zip');

function output(args, status = 0) {
  const result = runCli(args);
  expect({ status: result.status, stderr: result.stderr }).toEqual({ status, stderr: '' });
  return result.stdout;
}

describe.each(Object.entries(BAD_REPOSITORIES))('%s', (_, files) => {
  test('fails nothing else in a folder', () => {
    const { start } = JSON.parse(output(['report', tempFolder(withSoundRule(files)), '--json']));
    expect(start.map(({ label }) => label)).toContain(SOUND_RULE);
  });

  test('is compared, as a zip, with a repository that lacks it', () => {
    expect(output(['compare', saved(zipOfFiles({})), saved(zipOfFiles(files))])).toContain('At start');
  });
});

test.each([
  ['says so', 3 * 2 ** 30, 'Files over 16 MB are not read'],
  ['lies about its size', 100, 'does not unpack to its stated size'],
])('an entry that inflates to gigabytes and %s is named, and fails alone', (_, statedBytes, cause) => {
  const { start, findings } = JSON.parse(output(['report', saved(withBomb(statedBytes)), '--json']));
  expect(start.map(({ label }) => label)).toEqual([SOUND_RULE]);
  expect(findings).toMatchObject([{ path: '.claude/rules/bomb.md', message: expect.stringContaining(cause) }]);
});

test('no command lets a terminal escape through, from a name, a text or an argument', () => {
  const [folder, plain] = [tempFolder(withSoundRule(BAD_REPOSITORIES['terminal escapes'])), tempFolder()];
  const runs = [
    ['report', folder, '--all'],
    ['report', folder, '--markdown'],
    ['report', folder, '--json'],
    ['report', join(folder, ESCAPES)],
    ['report', ESCAPES],
    ['simulate', folder],
    ['simulate', folder, '--json', '--text'],
    ['compare', plain, folder],
    ['compare', plain, folder, '--markdown'],
    ['check', folder, '--max-read', '0', '--fail-on', 'info'],
    ['count', join(folder, ESCAPES, 'CLAUDE.md')],
  ];
  for (const args of runs) {
    const { stdout, stderr } = runCli(args);
    expect(stdout + stderr, args.join(' ')).toContain('title');
    expect(stdout + stderr, args.join(' ')).not.toMatch(/(?![\t\n])\p{Cc}|\u202e/u);
  }
});

test.each(['notzip', 'truncated', 'badcrc', 'encrypted', 'bzip2'])('%s.zip gets one line, and status 2', (name) => {
  const { status, stdout, stderr } = runCli(['report', `src/repo/zip/fixtures/${name}.zip`]);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(new RegExp(`^context-budget: ${name}\\.zip .+\\n$`));
});

test.each([
  ['dotdot', '../AGENTS.md'],
  ['absolute', '/etc/X.md'],
])('the entry of %s.zip that lies outside the root is named', (name, entry) => {
  const { stdout, stderr } = runCli(['report', `src/repo/zip/fixtures/${name}.zip`]);
  expect(stdout + stderr).toContain(entry);
});
