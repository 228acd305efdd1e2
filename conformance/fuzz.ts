// npm run fuzz: compares the engine with the real client on random repositories. See docs/accuracy.md.
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import type { ClientId } from '../src/clients/registry.ts';
import { writeCase } from './case-store.ts';
import type { Case } from './case.ts';
import { describeDifference } from './compare.ts';
import { shrink } from './fuzz/shrink.ts';
import { judge, type Verdict } from './fuzz/verdict.ts';
import { clientOption, type Harness, openHarness } from './harness.ts';
import { describeErrors, type Growth } from './window-size.ts';

interface Options {
  client: ClientId;
  repos?: string[];
  seed: number;
  count: number;
  retakes: number;
  shrink: number;
  out: string;
}

const DIFFERENCES_SHOWN = 4;

/** Shrinks towards the first difference, so that the small case shows the same fault and not another. */
async function smallest(testCase: Case, verdict: Verdict, harness: Harness, attempts: number): Promise<Verdict> {
  const [first] = verdict.firm;
  const stillFails = async (candidate: Case): Promise<boolean> => {
    const { firm } = await judge(candidate, harness, 0).catch(() => ({ firm: [] }));
    return firm.some(
      ({ side, load }) => side === first?.side && load.kind === first.load.kind && load.id === first.load.id,
    );
  };
  const small = await shrink(testCase, stillFails, attempts);
  return judge(small, harness, 0);
}

async function* casesOf({ generate, casesFor }: Harness, { repos, seed, count }: Options): AsyncIterable<Case> {
  if (repos && !casesFor) throw new Error('Write a case with a `zip` for each repository, and record it.');
  for (const zip of repos ?? []) yield* (await casesFor?.(resolve(zip))) ?? [];
  for (let next = seed; !repos && next < seed + count; next++) yield generate(next);
}

async function run(options: Options): Promise<void> {
  const { client, retakes, shrink: attempts, out } = options;
  const harness = await openHarness(client, { isCached: true });
  const growths: Growth[][] = [];
  const tally = { agrees: 0, unsettled: 0, disagrees: 0 };
  for await (const testCase of casesOf(harness, options)) {
    const verdict = await judge(testCase, harness, retakes);
    tally[verdict.outcome]++;
    if (verdict.outcome === 'agrees') growths.push(await harness.growth(testCase));
    if (verdict.outcome === 'unsettled') console.log(`${testCase.name}: the client's own answer varies`);
    if (verdict.outcome !== 'disagrees') continue;
    const { recorded, firm } = attempts > 0 ? await smallest(testCase, verdict, harness, attempts) : verdict;
    const file = join(out, `${testCase.name}.json`);
    writeCase(file, recorded);
    const shown = firm.slice(0, DIFFERENCES_SHOWN).map((difference) => describeDifference(recorded, difference));
    console.log([`${file}: ${firm.length} differences`, ...shown].join('\n  '));
  }
  console.log(`Window at start: ${describeErrors(growths.flatMap((steps) => steps.slice(0, 1)))}`);
  console.log(`Window at the end: ${describeErrors(growths.flatMap((steps) => steps.slice(-1)))}`);
  console.log(`${tally.agrees} agree, ${tally.unsettled} unsettled, ${tally.disagrees} disagree`);
  process.exitCode = Math.sign(tally.disagrees);
}

await new Command('npm run fuzz --')
  .addOption(clientOption())
  .option('--repos <zip...>', 'real repositories in place of random ones')
  .option('--seed <n>', 'the first seed', Number, 1)
  .option('--count <n>', 'how many seeds', Number, 20)
  .option('--retakes <n>', 'further recordings of a case that differs', Number, 3)
  .option('--shrink <n>', 'recordings to spend on shrinking each disagreement', Number, 100)
  .option('--out <folder>', 'where disagreements are written', 'test-results/fuzz')
  .action(run)
  .parseAsync();
