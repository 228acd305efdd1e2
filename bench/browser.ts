import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from '@playwright/test';
import sirv from 'sirv';
import { build } from 'vite';
import { findChromium } from '../scripts/find-browser.ts';
import type { Figure, Part } from './measure.ts';
import { cachedFolder } from './repositories.ts';

export const TIMELINE = '[aria-label=Timeline] svg';
/** The tour, the worst read and the findings have come. */
export const EVERYTHING = '[aria-label=Summary][aria-busy=false]';
export const PLAN = '[aria-label=Result][aria-busy=false]';

export interface Lab {
  readonly browser: Browser;
  readonly app: string;
  /** The address of the plain page that counts these files. */
  readonly plain: (paths: readonly string[]) => string;
}

/** Serves a folder until the process ends. */
async function serve(folder: string): Promise<string> {
  const server = createServer(sirv(folder)).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export function inBrowser(part: (lab: Lab) => AsyncIterable<Figure>): Part {
  return async function* () {
    const root = join(import.meta.dirname, 'plain-page');
    const built = await cachedFolder('plain-page', (outDir) =>
      build({ root, configFile: false, logLevel: 'error', build: { outDir } }),
    );
    const [app, plain] = [await serve('dist/app'), await serve(built)];
    const browser = await chromium.launch({ executablePath: findChromium(), args: ['--js-flags=--expose-gc'] });
    try {
      yield* part({ browser, app, plain: (paths) => `${plain}#${encodeURIComponent(JSON.stringify(paths))}` });
    } finally {
      await browser.close();
    }
  };
}

/** A new window draws its own toolbars in other processes for about this long, which would slow either side's page. */
const WINDOW_MS = 800;

/** Visits an address as a first-time user would, with nothing in any cache. */
export async function visit<Result>(
  { browser }: Lab,
  url: string,
  act: (page: Page) => Promise<Result>,
): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  // tsx wraps named functions in a call to this, also those that are sent to the page.
  await page.addInitScript('globalThis.__name = (named) => named');
  await page.waitForTimeout(WINDOW_MS);
  await page.goto(url, { waitUntil: 'commit' });
  await paintOf(page, 'main');
  const result = await act(page);
  await page.close();
  return result;
}

/** The page's clock, which starts at navigation, just after the first frame that shows a selector. */
export function paintOf(page: Page, selector: string): Promise<number> {
  return page.evaluate(async (wanted) => {
    const deadline = performance.now() + 120_000;
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(wanted) && performance.now() < deadline);
    if (!document.querySelector(wanted)) throw new Error(`The page never showed ${wanted}.`);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  }, selector);
}

/** Times an action in the page, from the event that it causes until a selector is on screen. */
export async function timeFrom(
  page: Page,
  event: 'drop' | 'keydown',
  act: () => Promise<unknown>,
  selector: string,
): Promise<{ ms: number; sinceNavigation: number }> {
  await page.evaluate((type) => {
    addEventListener(type, () => performance.mark('acted'), { capture: true, once: true });
  }, event);
  const [painted] = await Promise.all([paintOf(page, selector), act()]);
  const acted = await page.evaluate(() => performance.getEntriesByName('acted').at(-1)?.startTime ?? NaN);
  return { ms: painted - acted, sinceNavigation: painted };
}

/** Drops files or folders from disk, as the operating system does. */
export async function drop(page: Page, files: string[], shown = TIMELINE): ReturnType<typeof timeFrom> {
  const session = await page.context().newCDPSession(page);
  async function drag(): Promise<void> {
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', {
        type,
        x: 700,
        y: 600,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }
  return timeFrom(page, 'drop', drag, shown);
}

/** Opens the editor on a file, with the focus in its text. */
export async function edit(page: Page, path: string): Promise<void> {
  await page.keyboard.press('e');
  await page.getByRole('combobox').fill(path);
  await page.getByRole('option').first().click();
  await page.getByRole('textbox', { name: /^Text of/ }).focus();
}

/** Presses a key, and times it until an element has another value for an attribute. */
export async function timeKey(page: Page, key: string, selector: string, attribute: string): Promise<number> {
  const changed = `${selector}:not([${attribute}="${await page.getAttribute(selector, attribute)}"])`;
  return (await timeFrom(page, 'keydown', () => page.keyboard.press(key), changed)).ms;
}

/** The same for a key in the editor. Each of these is a token of its own, so the figure changes every time. */
export function timeTyping(page: Page, index: number): Promise<number> {
  return timeKey(page, index % 2 === 0 ? '7' : ';', '[data-start]', 'data-start');
}

/** The resident memory of the process that holds the page and its worker, which is the largest renderer. */
export async function pageMegabytes({ browser }: Lab): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  return Math.max(...sizes.split('\n').map(Number)) / 1024;
}
