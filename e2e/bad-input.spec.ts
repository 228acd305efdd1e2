import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { BAD_REPOSITORIES, SOUND_RULE, withBomb, zipOfFiles } from '../src/repo/node/test-bad-input.ts';
import { expect, ledgerOf, openRepository, openStart, test, timelineOf } from './app.ts';
import { gridOf, inspectSource, showTab } from './explore.ts';

async function choose(page: Page, ...zips: Buffer[]) {
  await openStart(page);
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Choose a zip' }).click(),
  ]);
  await chooser.setFiles(zips.map((buffer, index) => ({ name: `${index}.zip`, mimeType: 'application/zip', buffer })));
}

async function showFindings(page: Page) {
  await page.getByRole('tab', { name: 'Findings' }).click();
  await expect(page.getByRole('region', { name: 'Cost' })).toBeVisible();
  return page.getByRole('region', { name: 'What to change' });
}

for (const [name, files] of Object.entries(BAD_REPOSITORIES)) {
  test(`every view answers on ${name}`, async ({ page }) => {
    await choose(page, zipOfFiles({}), zipOfFiles(files));
    await expect(page.getByRole('region', { name: 'What changed' })).toBeVisible();
    await page.getByRole('tab', { name: 'Timeline' }).click();
    await expect(ledgerOf(page)).toContainText(SOUND_RULE);
    await timelineOf(page).press('End');
    await expect(ledgerOf(page)).toContainText(/Step \d/);
    await showTab(page, 'Paths');
    await expect(gridOf(page)).toContainText('src');
    await showFindings(page);
    await inspectSource(page, '.md');
    await expect(page.getByRole('alert')).toHaveCount(0);
  });
}

for (const [statedBytes, cause] of [
  [3 * 2 ** 30, 'Files over 16 MB are not read'],
  [100, 'does not unpack to its stated size'],
] as const) {
  test(`an entry that inflates to gigabytes and states ${statedBytes} bytes fails alone`, async ({ page }) => {
    await choose(page, withBomb(statedBytes));
    await expect(ledgerOf(page)).toContainText(SOUND_RULE);
    await expect(await showFindings(page)).toContainText(cause);
  });
}

const fixture = (name: string) => readFileSync(`src/repo/zip/fixtures/${name}.zip`);

test('awkward archives open', async ({ page }) => {
  for (const name of ['gitarchive', 'symlink', 'zip64', 'prefixed', 'backslash', 'dup', 'proto', 'nested']) {
    await openRepository(page, fixture(name));
    await expect(ledgerOf(page)).toContainText(/(AGENTS|CLAUDE)\.md/);
  }
});

test('an entry outside the root is named', async ({ page }) => {
  for (const [name, entry] of Object.entries({ dotdot: '../AGENTS.md', absolute: '/etc/X.md' })) {
    await openRepository(page, fixture(name));
    await expect(await showFindings(page)).toContainText(entry);
  }
});
