import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { FEW_ROUNDS, type Figure, interleave, ratio, type Sample } from '../measure.ts';
import { generated, realRepositories } from '../repositories.ts';

const COUNT_ONCE = join(import.meta.dirname, '../count-once.ts');

/** Each run is a new process, because both sides remember the words that they have seen. */
export async function* counting(): AsyncIterable<Figure> {
  const real = await realRepositories();
  const folders = (real.length > 0 ? real : [await generated(10_000)]).map(({ folder }) => folder);
  const side = (counter: string) => (): Sample => ({
    ms: Number(execFileSync(process.execPath, ['--import', 'tsx', COUNT_ONCE, counter, ...folders])),
  });
  for (const vocabulary of ['o200k_base', 'cl100k_base']) {
    yield ratio(`gpt-tokenizer, ${vocabulary}`, 0.5, await interleave(side('ours'), side(vocabulary)));
  }
  yield ratio('js-tiktoken, cl100k_base', 0.5, await interleave(side('ours'), side('js-tiktoken'), FEW_ROUNDS));
}
