import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MadeUpSession } from '../../../scripts/made-up-transcripts.ts';
import { sumOf } from '../../model/usage.ts';
import { InputError } from '../../repo/input-error.ts';
import { fileOfText } from '../../repo/streamed-file.ts';
import { passGate } from '../../share/gate/gate.ts';
import { sharedDigest } from '../../share/gate/usage.ts';
import { loadsAtStart } from '../project.ts';
import { hookSettings, NO_STEPS, projectOf, prose, ruleFile, skillFile } from '../test-files.ts';
import { readDigest } from './digest.ts';
import { DAY, formatDay, measuredUsage, withAnswers } from './totals.ts';
import { usageReport } from './usage.ts';

const FILES = {
  'CLAUDE.md': prose('the shop', 3000),
  'api/a.ts': 'export {};',
  '.mcp.json': '{"mcpServers":{"db":{"command":"run"}}}',
  '.claude/settings.json': hookSettings('SessionStart', './status.sh'),
  '.claude/agents/critic.md': '---\nname: critic\ndescription: Finds faults\n---\nBe strict.',
  ...ruleFile('api', 'api/**', 500),
  ...skillFile('ship', 25_000),
  ...skillFile('idle', 100),
};
const project = await projectOf(FILES);

let serial = 0;
const session = (checkout = '/home/ann/repo', more = {}) =>
  new MadeUpSession({ files: FILES, checkout, startedAt: Date.UTC(2026, 0, ++serial), serial, ...more }).prompt();
const filesOf = (...all) =>
  all.flatMap((each) => Object.entries<string>(each.transcripts ?? each)).map(([path, text]) => fileOfText(path, text));
const digestOf = (...all) => readDigest(filesOf(...all), project, NO_STEPS);
const reportOf = async (...all) => usageReport(project, NO_STEPS, await digestOf(...all));
const row = (report, label) => report.rows.find((each) => each.label === label);
const textOf = (made) => Object.values<string>(made.transcripts)[0];

test('a session that runs past midnight is paid for on both days', async () => {
  const late = session('/home/ann/repo', { startedAt: Date.UTC(2026, 5, 1, 23, 55) });
  for (let turn = 0; turn < 30; turn++) late.answer().prompt();
  const [totals] = (await digestOf(late)).sessions;
  const days = Object.entries(totals.dollarsByDay);
  expect(days.map(([day]) => formatDay(Number(day) * DAY))).toEqual(['2026-06-01', '2026-06-02']);
  for (const key of ['inputDollars', 'ownDollars']) {
    expect(days[1][1][key]).toBeGreaterThan(0);
    expect(days[0][1][key] + days[1][1][key]).toBeCloseTo(totals[key], 9);
  }
});

describe('whose sessions', () => {
  const other = {
    'CLAUDE.md': prose('a bank', 900),
    'api/a.ts': '',
    'x/1.go': '',
    'x/2.go': '',
    'x/3.go': '',
    'x/4.go': '',
  };

  test('checkouts of any name and place, and worktrees, are one repository', async () => {
    const places = [
      '/home/ann/repo',
      '/Users/bob/work/store',
      'C:/Users/Cy/src',
      '/home/ann/repo/.claude/worktrees/fix',
    ];
    const report = await reportOf(...places.map((checkout) => session(checkout).read('api/a.ts')));
    expect(report).toMatchObject({ people: 3, checkouts: 4 });
    expect(row(report, '.claude/rules/api.md')).toMatchObject({ uses: 4, usedIn: 4 });
  });

  test('a common path, or the same name, does not make another repository this one', async () => {
    const namesake = session('/home/bob/repo', { files: other });
    for (const path of Object.keys(other).slice(2)) namesake.read(path).read(path.replace('x', 'y'));
    const report = await reportOf(
      session().answer(),
      session('/home/ann/bank', { files: other }).read('api/a.ts'),
      namesake,
    );
    expect(report.sessions).toHaveLength(1);
    expect(report.notes).toContain('2 sessions of other repositories are left out.');
    expect(sumOf(report.folderTokens)).toBeGreaterThan(sumOf(report.tokens));
  });

  test('with none of this repository, it says so', async () => {
    await expect(digestOf(session('/srv/bank', { files: other }).answer())).rejects.toThrow(/No session ran in repo/);
    await expect(digestOf({ 'log.jsonl': '{"level":"info"}\n' })).rejects.toThrow(/1 file is not a transcript/);
  });
});

describe('counting', () => {
  test('a load is paid for by each request from its arrival on: fresh once, then from the cache', async () => {
    const report = await reportOf(session().answer().read('api/a.ts').answer().answer().answer());
    const { sentTokens, dollars } = row(report, '.claude/rules/api.md');
    expect((dollars / (sentTokens / 3)) * 1e6).toBeCloseTo(5 + 2 * 0.2, 1);
  });

  test('a resumed session pays for what it carries, and counts nothing twice', async () => {
    const made = session().skill('ship').answer();
    const first = textOf(made);
    const whole = textOf(made.prompt().answer());
    const resumed = whole.replaceAll(/"sessionId":"[^"]*"/g, '"sessionId":"resumed"');
    const [once, twice] = [
      await reportOf({ 'a.jsonl': whole }),
      await reportOf({ 'b.jsonl': resumed, 'a.jsonl': first, 'c.jsonl': first }),
    ];
    expect(twice.tokens).toEqual(once.tokens);
    expect(twice.sessions.map(({ requests, prompts }) => [requests, prompts])).toEqual([
      [1, 1],
      [2, 1],
    ]);
    expect(row(twice, 'ship')).toMatchObject({ uses: 1, sentTokens: row(once, 'ship').sentTokens });
  });

  test('a reply that is written over several lines counts once, at its fullest', async () => {
    const lines = textOf(session().answer()).trimEnd().split('\n');
    const early = lines.at(-1).replace('"output_tokens":240', '"output_tokens":1');
    expect((await reportOf({ 'a.jsonl': lines.toSpliced(-1, 0, early).join('\n') })).tokens.output).toBe(240);
  });

  test("a subagent's file belongs to its session", async () => {
    const report = await reportOf(session().agent('critic'));
    expect(report.sessions).toMatchObject([{ requests: 1, tokens: { output: 4 * 240 } }]);
    expect(row(report, 'critic').runDollars).toBeGreaterThan(0);
    expect(row(report, 'CLAUDE.md')).toMatchObject({ uses: 2, usedIn: 1 });
  });

  test('only what every session listed and none used is idle', async () => {
    const idle = (report) =>
      report.rows
        .filter(({ isIdle }) => isIdle)
        .map(({ label }) => label)
        .sort();
    expect(idle(await reportOf(session().skill('ship'), session().answer()))).toEqual(['critic', 'idle']);
    const before = Object.fromEntries(Object.entries(FILES).filter(([path]) => !path.includes('idle')));
    expect(
      idle(await reportOf(session().skill('ship').agent('critic'), session(undefined, { files: before }).answer())),
    ).toEqual([]);
  });

  test('a compaction tells what it cut and dropped, and a file that ends at one tells neither', async () => {
    const names = ['a', 'b', 'c', 'd', 'e', 'f'];
    const made = session(undefined, {
      files: Object.assign({}, FILES, ...names.map((name) => skillFile(name, 21_000))),
    });
    for (const name of names) made.skill(name);
    const text = textOf(made.compact().answer());
    const { losses } = await reportOf({ 'a.jsonl': text });
    expect(losses.map(({ name, cut, dropped }) => `${name}${cut}${dropped}`).sort()).toEqual([
      'a01',
      'b10',
      'c10',
      'd10',
      'e10',
      'f10',
    ]);
    const cutShort = text.slice(0, text.indexOf('"invoked_skills"'));
    expect(await reportOf({ 'a.jsonl': cutShort })).toMatchObject({ compactions: 1, losses: [] });
  });

  test('a client that notes no instruction files gets those of today, and a note', async () => {
    const old = textOf(session().answer()).replaceAll(/^.*"type":"attachment".*\n/gm, '');
    const report = await reportOf({ 'a.jsonl': old });
    expect(row(report, 'CLAUDE.md').sentTokens).toBeGreaterThan(500);
    expect(report.rows.some(({ isIdle }) => isIdle)).toBe(false);
    expect(report.notes.join()).toContain('did not note');
  });
});

test("measured values take the place of guesses and unknowns, but not of the user's answers", async () => {
  const more = { startHooks: { './status.sh': prose('status', 600) }, mcpTools: ['mcp__db__query'] };
  const digest = await digestOf(
    session(undefined, more).answer().prompt(true).mcpTool('mcp__db__query', 'Runs SQL.').answer(),
  );
  expect(measuredUsage(digest)).toMatchObject({ people: 1, prompts: 2, requests: 3, cacheMisses: 1 });
  const unknown = async (scenario) =>
    (await loadsAtStart(project, scenario)).filter(({ certainty }) => certainty === 'unknown');
  expect(await unknown(NO_STEPS)).toHaveLength(3);
  const filled = withAnswers({ ...NO_STEPS, given: { 'mcp-instructions:db': { tokens: 77 } } }, digest);
  expect(await unknown(filled)).toEqual([]);
  expect(withAnswers(filled, undefined, digest).given).toEqual({ 'mcp-instructions:db': { tokens: 77 } });
});

test('no words and no folders are kept, and no personal name passes the gate', async () => {
  const personal = { ...skillFile('given-diary', 200) };
  const files = { ...FILES, ...personal, ...skillFile('ungiven-diary', 21_000), 'api/diary/CLAUDE.md': 'SAID' };
  const made = session('/home/annika/repo', {
    files,
    startHooks: { 'echo SAID': 'SAID' },
    mcpTools: ['mcp__diary__open'],
  });
  made
    .skill('given-diary')
    .skill('ungiven-diary')
    .agent('diary-keeper')
    .read('api/diary/x.ts')
    .mcpTool('mcp__diary__open', 'SAID');
  const owned = await projectOf(FILES, personal);
  const digest = await readDigest(filesOf(made.compact().answer()), owned, NO_STEPS);
  expect(JSON.stringify(digest)).toContain('ungiven-diary');
  expect(JSON.stringify(digest)).not.toMatch(/SAID|annika|Step 1/);

  const shared = await passGate({ project: owned, scenario: NO_STEPS }, 'others');
  const [theirs, mine] = [
    await usageReport(shared.project, NO_STEPS, await sharedDigest(owned, NO_STEPS, digest)),
    await usageReport(owned, NO_STEPS, digest),
  ];
  expect(JSON.stringify(theirs)).not.toContain('diary');
  expect(theirs.sourceDollars).toBeCloseTo(mine.sourceDollars, 9);
});

describe('bad input', () => {
  const text = textOf(
    session().read('api/a.ts').skill('ship').compact().mcpTool('mcp__db__query', 'Runs SQL.').answer(),
  );

  test('chunks of any size, Windows line ends, a cut line and foreign files change no figure', async () => {
    const clean = await digestOf({ 'a.jsonl': text });
    const bytes = new TextEncoder().encode(`\uFEFF${text.replaceAll('\n', '\r\n')}{"type":"user","mess`);
    const unreadable = {
      path: 'b.jsonl',
      size: 0,
      chunks: () => {
        throw new InputError('Locked.');
      },
    };
    const property = fc.asyncProperty(fc.integer({ min: 7, max: 9000 }), async (size) => {
      const chunks = () =>
        Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
      const files = [
        { path: 'a.jsonl', size: bytes.length, chunks },
        unreadable,
        fileOfText('log.jsonl', 'no\n{"a":1}'),
      ];
      const unused = { brokenLines: 1, unknownLines: 0, foreignFiles: 1, unreadableFiles: 1 };
      expect(await readDigest(files, project, NO_STEPS)).toEqual({ ...clean, unused });
    });
    await fc.assert(property, { seed: 3, numRuns: 8 });
  });

  test('any value in any field gives finite figures, or a message', async () => {
    const field = fc.constantFrom(
      'cwd',
      'content',
      'files',
      'path',
      'skills',
      'names',
      'usage',
      'model',
      'timestamp',
      'entries',
      'name',
      'sessionId',
    );
    const property = fc.asyncProperty(field, fc.jsonValue(), async (name, junk) => {
      const spoil = (line) => JSON.stringify(JSON.parse(line, (key, value) => (key === name ? junk : value)));
      const outcome = await reportOf({ 'a.jsonl': text.trimEnd().split('\n').map(spoil).join('\n') }).catch(
        (error) => error,
      );
      expect(outcome instanceof InputError || Number.isFinite(outcome.sourceDollars + outcome.from)).toBe(true);
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });
});

test('a hook goes by its status message, and a silent one is zero only where it must have run', async () => {
  const group = (...hooks) => [{ hooks: hooks.map((hook) => ({ type: 'command', ...hook })) }];
  const SessionStart = group({ command: './loud.sh', statusMessage: 'Busy' }, { command: './quiet.sh' });
  const hooks = { SessionStart, PostToolUse: group({ command: './lint.sh' }) };
  const hooked = await projectOf({ '.claude/settings.json': JSON.stringify({ hooks }) });
  const sizes = async (startHooks) => {
    const { answers } = await readDigest(filesOf(session(undefined, { startHooks }).answer()), hooked, NO_STEPS);
    return Object.values(answers).map(({ tokens }) => tokens > 0);
  };
  expect(await sizes({ Busy: 'Hello.' })).toEqual([true, false]);
  expect(await sizes({ Busy: 'Hello.', './renamed.sh': 'Whose?' })).toEqual([true]);
  expect(await sizes({})).toEqual([]);
});
