import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

export const SHOP = {
  'CLAUDE.md': '# Shop\n\nRun the tests before each commit. PLATYPUS\n',
  '.claude/rules/api.md': '---\npaths: "api/**"\n---\nValidate every request.\n',
  '.claude/skills/deploy/SKILL.md': '---\ndescription: Ships a release\n---\nTag, build, push.\n',
  'api/users.ts': 'export const users = ["NARWHAL"];\n'.repeat(40),
};
export const SHOP_STEPS = [{ read: 'api/users.ts' }, { skill: 'deploy' }, { compact: true }];

export const summaryOf = (page: Page) => page.getByRole('region', { name: 'Summary' });
export const tabOf = (page: Page, name: string) => page.getByRole('tab', { name });

export async function share(page: Page, item: string) {
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** The file that an action saves. */
export async function saved(page: Page, action: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export function exportHtml(page: Page) {
  return saved(page, async () => {
    await share(page, 'Interactive HTML file');
    await page.getByRole('button', { name: 'Save', exact: true }).click();
  });
}
