import type { Page } from '@playwright/test';
import { NO_STEPS, projectOf, prose, ruleFile, skillFile } from '../src/analysis/test-files.ts';
import { runScenario } from '../src/analysis/project.ts';
import { formatChange, formatNumber } from '../src/common/format.ts';
import { countTokens } from '../src/tokens/count.ts';
import { expect, expectAccessible, ledgerOf, openRepository, openSample, test, timelineOf } from './app.ts';

const SKILLS = { oldest: 18_000, a: 19_000, b: 19_100, c: 19_200, d: 19_300, long: 30_000 };
const files = {
  'CLAUDE.md': prose('the root', 3000),
  ...ruleFile('api', 'api/**', 1500),
  'api/users.ts': 'export {};\n',
  ...Object.assign({}, ...Object.entries(SKILLS).map(([name, chars]) => skillFile(name, chars))),
};
const steps = [
  { read: 'api/users.ts' },
  ...Object.keys(SKILLS).map((skill) => ({ skill })),
  { compact: true as const },
];

const stepButton = (page: Page, name: string) =>
  page.getByRole('list', { name: 'Steps' }).getByRole('button', { name }).first();
const budgetOf = (page: Page) => page.getByRole('region', { name: 'Re-injection budget' });

test('a dropped zip shows its figures at start, on a read, on a skill and at compaction', async ({ page }) => {
  const session = await runScenario(await projectOf(files), { ...NO_STEPS, steps });
  const ledger = ledgerOf(page);

  /** The row's figure is the engine's, which is the text's own count and a little framing. */
  async function expectRow(step: number, id: string, text: string) {
    const { tokens } = session.steps[step]!.loads.find((load) => load.id === id)!;
    expect(tokens - countTokens(text, 'current')).toBeGreaterThan(0);
    expect(tokens - countTokens(text, 'current')).toBeLessThan(200);
    await expect(ledger.getByRole('button').filter({ hasText: id }).first()).toContainText(formatChange(tokens));
    await expect(ledger).toContainText(formatNumber(session.steps[step]!.windowTokens));
  }

  await openRepository(page, files);
  await expectRow(0, 'CLAUDE.md', files['CLAUDE.md']);
  await expect(ledger).not.toContainText('api.md');

  await stepButton(page, 'Read api/users.ts').click();
  await expectRow(1, '.claude/rules/api.md', prose('api', 1500));
  await expect(ledger).toContainText('matches api/**');

  await stepButton(page, 'Invoke oldest').click();
  await expectRow(2, 'oldest', prose('oldest', SKILLS.oldest));

  await stepButton(page, 'Compaction').click();
  await expect(ledger).toContainText(formatNumber(session.steps[8]!.windowTokens));
  await expect(budgetOf(page).getByRole('listitem')).toHaveText([
    /^long.*cut/,
    /^d.*whole/,
    /^c.*whole/,
    /^b.*whole/,
    /^a.*whole/,
    /^oldest.*dropped/,
  ]);
  await expect(ledger.getByRole('region', { name: 'Lost' })).toContainText(/oldest\s*dropped/);
});

test('reordering invocations changes who is dropped', async ({ page }) => {
  await openRepository(page, files, { steps });
  await stepButton(page, 'Compaction').click();
  await page.getByRole('button', { name: 'Invoke oldest later' }).click();
  await expect(budgetOf(page).getByRole('listitem').last()).toHaveText(/^a.*dropped/);
});

test('the cursor can be stepped, dragged and played', async ({ page }) => {
  await openRepository(page, files, { steps });
  const timeline = timelineOf(page);
  for (const [key, step] of [
    ['ArrowRight', 1],
    ['End', 8],
    ['ArrowLeft', 7],
    ['Home', 0],
  ] as const) {
    await page.keyboard.press(key);
    await expect(timeline).toHaveAttribute('aria-valuenow', String(step));
  }
  const { x, y, width } = (await timeline.boundingBox())!;
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width * (6.5 / 9), y + 5, { steps: 4 });
  await page.mouse.up();
  await expect(timeline).toHaveAttribute('aria-valuenow', '6');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(timeline).toHaveAttribute('aria-valuenow', '8');
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
});

test('the lower panel stays while the cursor is dragged over a compaction, and follows where it is let go', async ({
  page,
}) => {
  await openRepository(page, files, { steps });
  const { x, y, width } = (await timelineOf(page).boundingBox())!;
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width - 5, y + 5, { steps: 4 });
  await expect(timelineOf(page)).toHaveAttribute('aria-valuenow', '8');
  await expect(budgetOf(page)).toBeHidden();
  await page.mouse.up();
  await expect(budgetOf(page)).toBeVisible();
});

test('the grey parts can be hidden, and the whole window shown', async ({ page }) => {
  await openRepository(page, files, { steps });
  await expect(timelineOf(page)).toContainText('Client baseline');
  await page.getByRole('switch', { name: 'Baseline and chat' }).click();
  await expect(timelineOf(page)).not.toContainText('Client baseline');
  await page.getByRole('switch', { name: 'Whole window' }).click();
  await expect(timelineOf(page)).toContainText('Compacts at 367K');
});

test('the skill list shows who is listed by name only, on each model', async ({ page }) => {
  const wordy = Array.from({ length: 12 }, (_, n) => [
    `.claude/skills/s${n}/SKILL.md`,
    `---\ndescription: ${'word '.repeat(60)}\n---\nBody`,
  ]);
  await openRepository(page, Object.fromEntries(wordy));
  await page.getByRole('button', { name: 'Skill list budget' }).click();
  const budget = page.getByRole('region', { name: 'Skill list budget' });
  await expect(budget).toContainText('Every description fits');
  await budget.getByRole('button', { name: /^Haiku 4\.5 7 name only/ }).click();
  await expect(budget).toContainText('7 skills listed by name only');
  await expectAccessible(page);
});

test('the start screen and the timeline are accessible', async ({ page }) => {
  await page.goto('./');
  await expectAccessible(page);
  await openSample(page);
  await expectAccessible(page);
  for (const name of ['Delegate to', 'Compaction']) {
    await stepButton(page, name).click();
    await expectAccessible(page);
  }
});
