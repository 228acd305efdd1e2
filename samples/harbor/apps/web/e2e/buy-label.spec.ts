import { expect, test } from '@playwright/test';

test('buys the cheapest label', async ({ page }) => {
  await page.goto('/shipments/new');
  await page.getByRole('button', { name: 'Buy' }).first().click();
  await expect(page.getByText('Ready to ship')).toBeVisible();
});
