import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { sum } from 'd3';
import { openProject } from '../../src/analysis/project.ts';
import { LAYOUTS } from '../../src/clients/registry.ts';
import { openSource } from '../../src/repo/node/open.ts';
import {
  drop,
  EVERYTHING,
  inBrowser,
  type Lab,
  pageMegabytes,
  paintOf,
  PLAN,
  timeFrom,
  TIMELINE,
  visit,
} from '../browser.ts';
import { FEW_ROUNDS, type Figure, interleave, ratio, type Sample } from '../measure.ts';
import {
  allRepositories,
  cachedFolder,
  generated,
  realRepositories,
  revised,
  unpack,
  writeFile,
} from '../repositories.ts';

const COUNTED = 'output';
/** Long enough for a page to finish loading, and shorter than anyone takes to find a file. */
const SETTLE_MS = 700;

function onOpenPage<Result>(lab: Lab, url: string, act: (page: Page) => Promise<Result>): Promise<Result> {
  return visit(lab, url, (page) => page.waitForTimeout(SETTLE_MS).then(() => act(page)));
}

interface Opening extends Sample {
  /** Until all that follows the timeline has come. */
  readonly wholeMs: number;
}

/** Times a drop on the app or the plain page, from navigation or from the drop itself. */
async function opening(page: Page, zip: string, from: 'ms' | 'sinceNavigation', isApp: boolean): Promise<Opening> {
  const shown = await drop(page, [zip], isApp ? TIMELINE : COUNTED);
  const later = isApp ? (await paintOf(page, EVERYTHING)) - shown.sinceNavigation : 0;
  return { ms: shown[from], wholeMs: shown[from] + later };
}

function* openingFigures(name: string, target: number, [ours, theirs]: [Opening[], Opening[]]): Generator<Figure> {
  yield ratio(name, target, [ours, theirs]);
  yield ratio(`${name}, with all that follows`, 2 * target, [ours.map(({ wholeMs }) => ({ ms: wholeMs })), theirs]);
}

export const coldOpening = inBrowser(async function* (lab) {
  for (const { name, zip } of [...(await realRepositories()), await generated(10_000)]) {
    const { sources, tree } = await openProject({ tree: await openSource(zip, LAYOUTS) });
    const paths = [...new Set(sources.flatMap(({ path }) => tree.realPath(path) ?? []))];
    const side = (url: string) => () =>
      visit(lab, url, (page) => opening(page, zip, 'sinceNavigation', url === lab.app));
    yield* openingFigures(name, 0.5, await interleave(side(lab.app), side(lab.plain(paths)), FEW_ROUNDS));
  }
});

export const warmOpening = inBrowser(async function* (lab) {
  for (const { name, zip } of await allRepositories()) {
    if ((await openSource(zip, LAYOUTS)).paths.length < 10_000) continue;
    const side = (url: string) => () => onOpenPage(lab, url, (page) => opening(page, zip, 'ms', url === lab.app));
    yield* openingFigures(name, 1.5, await interleave(side(lab.app), side(lab.plain([])), FEW_ROUNDS));
  }
});

/** The key that opens each view, and something that it shows once its answer has come. */
const VIEWS = {
  Sources: ['2', '#view [role=row]'],
  Paths: ['3', '#view [role=row]'],
  Findings: ['4', '[aria-label=Cost]'],
  Plan: ['6', PLAN],
} as const;

async function chooseAgent(page: Page, label: string): Promise<Sample> {
  await page.getByRole('button', { name: /^Agent/ }).click();
  await page.getByRole('menuitem', { name: label }).focus();
  const total = await page.getAttribute(TIMELINE, 'data-totals');
  return timeFrom(page, 'keydown', () => page.keyboard.press('Enter'), `${TIMELINE}:not([data-totals="${total}"])`);
}

export const viewScaling = inBrowser(async function* (lab) {
  const tour = (fileCount: number) => async (): Promise<Record<string, Sample>> => {
    const { zip } = await generated(fileCount);
    return onOpenPage(lab, lab.app, async (page) => {
      const samples: Record<string, Sample> = {};
      const empty = await pageMegabytes(lab);
      async function note(view: string, { ms }: Sample): Promise<void> {
        samples[view] = { ms, megabytes: (await pageMegabytes(lab)) - empty };
      }
      // A view that was opened sooner would be timed with what is left of this.
      await note('Timeline, with all that follows', await drop(page, [zip], EVERYTHING));
      for (const [view, [key, shown]] of Object.entries(VIEWS)) {
        await note(view, await timeFrom(page, 'keydown', () => page.keyboard.press(key), shown));
      }
      await page.keyboard.press('1');
      await note('Another agent', await chooseAgent(page, 'Copilot'));
      await chooseAgent(page, 'Claude Code');
      await page.getByRole('tab', { name: 'Compare' }).click();
      await page.getByRole('region', { name: 'Before' }).waitFor();
      await note('Compare', await drop(page, [await revised(fileCount)], '[data-chart=After]'));
      return samples;
    });
  };
  const [large, small] = await interleave(tour(100_000), tour(10_000), FEW_ROUNDS);
  for (const view of Object.keys(large[0] ?? {})) {
    const of = (tours: typeof large): Sample[] => tours.flatMap((samples) => samples[view] ?? []);
    yield ratio(`${view}, time`, 12, [of(large), of(small)]);
    yield ratio(`${view}, memory`, 12, [of(large), of(small)], 'megabytes');
  }
});

export const dependencies = inBrowser(async function* (lab) {
  const { zip, folder } = await generated(1000);
  const laden = await cachedFolder('with-dependencies', async (root) => {
    await unpack(zip, root);
    for (let index = 0; index < 50_000; index++) {
      writeFile(join(root, `node_modules/library-${index % 2000}/lib/${index}.js`), '');
      writeFile(join(root, `.git/objects/${index % 256}/${index}`), '');
    }
  });
  const side = (path: string) => () => onOpenPage(lab, lab.app, (page) => drop(page, [path]));
  // "No slower" is held to a tenth, since two runs on one folder differ by that much.
  yield ratio('1,000 files and 100,000 more', 1.1, await interleave(side(laden), side(folder)));
});

export async function* startScript(): ReturnType<typeof coldOpening> {
  const scripts = readFileSync('dist/app/index.html', 'utf8').match(/(?<=")[^"]+\.js(?=")/g) ?? [];
  const bytes = sum(scripts, (script) => gzipSync(readFileSync(join('dist/app', script))).length);
  yield { label: 'Scripts that index.html loads', value: bytes / 1000, target: 150, unit: ' kB' };
}
