import type { Page } from '@playwright/test';
import { saved } from './app.ts';

export const SHOP = {
  'CLAUDE.md': '# Shop\n\nRun the tests before each commit. PLATYPUS\n',
  '.claude/rules/api.md': '---\npaths: "api/**"\n---\nValidate every request.\n',
  '.claude/skills/deploy/SKILL.md': '---\ndescription: Ships a release\n---\nTag, build, push.\n',
  'api/users.ts': 'export const users = ["NARWHAL"];\n'.repeat(40),
};
export const SHOP_STEPS = [{ read: 'api/users.ts' }, { skill: 'deploy' }, { compact: true }];

export async function share(page: Page, item: string) {
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

export function exportHtml(page: Page) {
  return saved(page, async () => {
    await share(page, 'Interactive HTML file');
    await page.getByRole('button', { name: 'Save', exact: true }).click();
  });
}
