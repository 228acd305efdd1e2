import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/find-chromium.ts';

const port = Number(process.env['PORT'] ?? 4748);
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  forbidOnly: Boolean(process.env['CI']),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium() },
    // The one test of offline use turns this on; elsewhere a cache would only hide requests.
    serviceWorkers: 'block',
  },
  webServer: { command: `node dist/cli.js --port ${port}`, url: baseURL },
});
