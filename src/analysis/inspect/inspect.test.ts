import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { projectOf } from '../test-files.ts';
import { runScenario } from '../project.ts';
import type { Scenario } from '../../model/scenario.ts';
import type { Files } from '../../repo/from-files.ts';
import { forScreen } from '../../share/screen.ts';
import { inspect } from './inspection.ts';
import { pageOf, type TextLine, type TextPosition } from './page.ts';
import { windowEventsOf, presenceOf } from './presence.ts';

const SKILL = '.claude/skills/long/SKILL.md';
const numbered = (count: number, end = '\n') =>
  Array.from({ length: count }, (_, index) => `Step ${index + 1} of the procedure, spelled out.${end}`).join('');
const textOf = (lines: readonly TextLine[]) =>
  lines.map(({ parts }) => parts.map(({ text }) => text).join('')).join('\n');

async function open(files: Files, options: Partial<Scenario> = {}) {
  const project = await projectOf(files);
  const scenario = { model: 'claude-sonnet-4-6', steps: [], ...options };
  const session = await runScenario(project, scenario);
  const page = async (id: string, place: TextPosition = {}) =>
    pageOf(forScreen(project, await project.configure(scenario).panes(id, scenario.steps)), place)!;
  return {
    session,
    page,
    inspect: (id: string) => inspect(project, scenario, id),
    /** The words just before the mark, and the last words that the session sends. */
    async aroundCut(id: string) {
      const { lines, cut } = await page(id, { line: 'cut' });
      const sent = session.steps.flatMap(({ loads }) => loads).findLast((load) => load.source === id && load.truncated);
      const end = (text = '') => text.replaceAll('\r', '').trimEnd().slice(-60);
      return { cut, kept: end(textOf(lines.filter(({ lost }) => !lost))), sent: end(sent?.text), lines };
    },
  };
}

describe('the cut', () => {
  const compacted = [{ skill: 'long', args: 'a rather long argument' }, { compact: true as const }];

  it.each([
    ['plain text', numbered(700)],
    ['Windows line ends', numbered(700, '\r\n')],
    ['variables on both sides of it', `In \${CLAUDE_SKILL_DIR}: $ARGUMENTS\n${numbered(700)}See $ARGUMENTS\n`],
    ['a command that adds lines', `!\`cat notes.txt\`\n${numbered(700)}$ARGUMENTS\n`],
  ])('falls where compaction ends a skill with %s', async (_, body) => {
    const files = { [SKILL]: `---\ndescription: Long\n---\n${body}`, 'notes.txt': 'one\ntwo\nthree\n' };
    const { cut, kept, sent } = await (await open(files, { steps: compacted })).aroundCut(SKILL);
    expect(kept).toBe(sent);
    expect(cut!.title).toContain('step 2');
  });

  it('is shown in a long skill when the scenario has no compaction, but not in a short or forked one', async () => {
    const files = { [SKILL]: numbered(700) };
    const real = await (await open(files, { steps: [{ skill: 'long' }, { compact: true }] })).page(SKILL);
    const { cut } = await (await open(files)).page(SKILL);
    expect(cut).toMatchObject({ line: real.cut!.line, title: 'A compaction would cut it here' });
    for (const text of [numbered(20), `---\ncontext: fork\n---\n${numbered(700)}`]) {
      expect((await (await open({ [SKILL]: text })).page(SKILL)).cut).toBeUndefined();
    }
  });

  it.each(['\n', '\r\n'])('falls where the on-demand cap ends a file with comments (%j)', async (end) => {
    const text = `---\na: 1\n---\nTop\n\n<!-- one -->\n\n<!-- two\nlines -->\n\n${numbered(1500)}`.replaceAll(
      '\n',
      end,
    );
    const opened = await open({ 'api/CLAUDE.md': text, 'api/a.ts': '' }, { steps: [{ read: 'api/a.ts' }] });
    const { kept, sent, lines, cut } = await opened.aroundCut('api/CLAUDE.md');
    expect(kept).toBe(sent);
    expect(lines.find(({ lost }) => lost)).toMatchObject({ number: cut!.line, parts: [{ text: /^Step/ }] });
  });

  it("falls after 200 lines of a subagent's notes", async () => {
    const notes = '.claude/agent-memory/critic/MEMORY.md';
    const agent = '---\nname: critic\ndescription: Reviews\nmemory: project\n---\nReview.';
    const { page } = await open({ '.claude/agents/critic.md': agent, [notes]: numbered(230) });
    expect((await page(notes)).cut!.line).toBe(201);
  });

  it("falls where a hook's preview ends", async () => {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'cat status.txt' }] }] };
    const opened = await open({ '.claude/settings.json': JSON.stringify({ hooks }), 'status.txt': numbered(400) });
    const { kept, sent } = await opened.aroundCut('.claude/settings.json#SessionStart.0.0');
    expect(kept).toBe(sent);
  });

  it('names the line of a folded description at which the cap falls', async () => {
    // Each line is 100 characters with the space that joins it, so the 1,536th is on the 16th.
    const folded = `  ${'word '.repeat(19)}last\n`.repeat(20);
    const { page } = await open(
      { [SKILL]: `---\nname: long\ndescription: >\n${folded}---\nBody` },
      { model: 'claude-opus-5-6' },
    );
    const { pane, cut, lines } = await page(SKILL, { line: 'cut' });
    expect(pane).toBe('listing');
    expect(cut!.title).toContain(`line ${3 + 16} `);
    expect(textOf(lines.filter(({ lost }) => !lost))).toHaveLength('- long: '.length + 1535);
  });
});

describe('a page of text', () => {
  it('strikes out frontmatter and comments, and gives each heading its tokens', async () => {
    const { page } = await open({ 'CLAUDE.md': '---\na: 1\n---\n# One\n\n<!-- hidden -->\n\n## Two\nText here\n' });
    const { lines, headings } = await page('CLAUDE.md');
    const struck = lines.filter(({ parts }) => parts.some(({ stripped, text }) => stripped && text));
    expect(struck.map(({ number }) => number)).toEqual([1, 2, 3, 6]);
    expect(headings.map(({ startLine }) => startLine)).toEqual([4, 8]);
    expect(headings[0]!.tokens).toBeGreaterThan(headings[1]!.tokens);
  });

  it('holds every character once over all pages, however long the lines', () => {
    const line = fc.oneof(fc.nat(30), fc.nat(200_000)).map((length) => 'x'.repeat(length));
    const text = fc
      .tuple(fc.array(line, { maxLength: 5 }), fc.nat(2500))
      .map(([lines, blanks]) => lines.join('\n') + '\ny'.repeat(blanks));
    const whole = fc.property(text, (text) => {
      const panes = [{ id: 'file' as const, label: '', text }];
      const rebuilt: string[] = [];
      for (let page = 0; page < pageOf(panes, {})!.pages; page++) {
        const { lines } = pageOf(panes, { page })!;
        expect(lines.length).toBeLessThanOrEqual(1000);
        expect(textOf(lines).length).toBeLessThanOrEqual(80_000);
        for (const one of lines) rebuilt[one.number - 1] = (rebuilt[one.number - 1] ?? '') + textOf([one]);
      }
      expect(rebuilt.join('\n') === text.replace(/\n$/, '')).toBe(true);
    });
    fc.assert(whole, { seed: 1, numRuns: 40 });
  });

  it.each([1, 1000, 1001, 2500])('opens on the page that has line %i', async (line) => {
    const { lines } = await (await open({ 'CLAUDE.md': numbered(2500) })).page('CLAUDE.md', { line });
    expect(lines.map(({ number }) => number)).toContain(line);
  });

  it('shows no secret, however the file is reached', async () => {
    const secret = 'hunter2-very-secret';
    const server = { command: 'db', env: { TOKEN: secret } };
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'cat .env' }] }] };
    const { page } = await open({
      'CLAUDE.md': '@.env',
      '.env': `TOKEN=${secret}`,
      '.mcp.json': JSON.stringify({ mcpServers: { db: server } }),
      '.claude/settings.json': JSON.stringify({ env: server.env, hooks }),
      '.claude/agents/a.md': `---\nname: a\ndescription: b\nmcpServers:\n  db:\n    env:\n      TOKEN: ${secret}\n---\n`,
      [SKILL]: `---\nhooks:\n  Stop:\n    - hooks:\n        - type: http\n          headers: { X-Key: ${secret} }\n---\n`,
    });
    const ids = [
      '.env',
      '.mcp.json',
      '.mcp.json#db',
      '.claude/settings.json',
      '.claude/settings.json#SessionStart.0.0',
    ];
    for (const id of [...ids, '.claude/agents/a.md', SKILL, `${SKILL}#Stop.0.0`]) {
      const text = textOf((await page(id)).lines);
      expect(text, id).not.toBe('');
      expect(text, id).not.toContain(secret);
    }
  });
});

describe('an inspection', () => {
  it('ties imports both ways, and sizes bundled files', async () => {
    const { inspect } = await open({
      'CLAUDE.md': 'Intro\n@docs/a.md and @scope/package',
      'docs/a.md': 'Text',
      [SKILL]: 'Run !`git status`',
      '.claude/skills/long/notes.md': 'Some notes',
      '.claude/skills/long/logo.png': new Uint8Array([137, 80, 0, 1]),
    });
    expect((await inspect('CLAUDE.md')).imports).toMatchObject([{ row: { id: 'docs/a.md' }, line: 2 }]);
    expect((await inspect('docs/a.md')).importedBy).toMatchObject([{ row: { id: 'CLAUDE.md' }, line: 2 }]);
    const { files, unknowns } = await inspect(SKILL);
    expect(files.map(({ tokens }) => tokens !== undefined)).toEqual([true, false]);
    expect(unknowns).toMatchObject([{ kind: 'command-output' }]);
    expect((await inspect('.claude/skills/long/notes.md')).bundledIn?.id).toBe(SKILL);
    expect(await inspect('gone.md')).toMatchObject({ row: undefined, onDisk: undefined });
  });

  it('follows a skill through invocation, compaction and clearing', async () => {
    const steps = [{ skill: 'long' }, { prompt: '' }, { compact: true as const }, { clear: true as const }];
    const { session } = await open({ [SKILL]: numbered(700) }, { steps });
    expect(presenceOf(session, SKILL)).toEqual(['listed', 'whole', 'whole', 'cut', 'listed']);
    expect(windowEventsOf(session, SKILL).map(({ step, what }) => `${step} ${what}`)).toEqual([
      '0 listed',
      '1 loads',
      '3 listed',
      '3 comes back, cut',
      '4 listed',
      '4 leaves',
    ]);
  });
});

it('counts text above the first heading, and underlined headings', async () => {
  const { page } = await open({ 'CLAUDE.md': 'Be brief.\n\nTesting\n=======\n\nRun them.\n\n## Speed\n\nQuickly.\n' });
  const { headings } = await page('CLAUDE.md');
  expect(headings.map(({ heading, level }) => [heading, level])).toEqual([
    ['Above the first heading', 1],
    ['Testing', 1],
    ['Speed', 2],
  ]);
  expect(headings[1].tokens).toBeGreaterThan(headings[2].tokens);
});
