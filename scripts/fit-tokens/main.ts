// Fits the token calibration, writes it to src/tokens and prints its errors. See docs/accuracy.md.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import type { Weights } from '../../src/tokens/counter.ts';
import { findCommonCharacters } from './common-characters.ts';
import { DEFAULT_CORPUS, readCorpus, TOKENIZERS } from './corpus.ts';
import { type ErrorSummary, summarise } from './errors.ts';
import { fitWeights, toExamples } from './fit.ts';
import { ALL_FILES, crossValidate } from './validate.ts';

/** The group of texts whose error is stated for each kind of writing. */
const WRITINGS = {
  plain: ALL_FILES,
  chinese: 'Files in Chinese',
  japanese: 'Files in Japanese',
  korean: 'Files in Korean',
  accented: 'Translations, latin-other',
  otherScripts: 'Translations, nonlatin-other',
};

async function writeSource(name: string, source: string): Promise<void> {
  const filepath = join(import.meta.dirname, '../../src/tokens', name);
  writeFileSync(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }));
}

const corpus = readCorpus(process.argv[2] ?? DEFAULT_CORPUS);
const commonCharacters = findCommonCharacters();
const examples = toExamples(corpus, commonCharacters);

const weights: Record<string, Weights> = {};
const accuracy: Record<string, Record<string, ErrorSummary>> = {};
for (const tokenizer of TOKENIZERS) {
  const fitted = fitWeights(examples, tokenizer);
  const errors = crossValidate(corpus, examples, commonCharacters, tokenizer);
  weights[tokenizer] = fitted;
  accuracy[tokenizer] = Object.fromEntries(
    Object.entries(WRITINGS).map(([writing, group]) => [writing, summarise(errors.get(group) ?? [])]),
  );

  console.log(
    `\n${tokenizer}: ${Object.values(fitted).flatMap(Object.keys).length} weights; error as median / 95th percentile`,
  );
  for (const [group, values] of [...errors].sort(([left], [right]) => left.localeCompare(right))) {
    const percentages = Object.values(summarise(values)).map((error) => `${(error * 100).toFixed(1)}%`);
    console.log(`${group.padEnd(38)}${String(values.length).padStart(6)}   ${percentages.join(' / ')}`);
  }
}

await writeSource('calibration.json', JSON.stringify({ commonCharacters, weights }));
await writeSource(
  'accuracy.ts',
  `// Written by scripts/fit-tokens.

type Writing = ${Object.keys(WRITINGS)
    .map((writing) => `'${writing}'`)
    .join(' | ')};

/** Relative error on whole texts that were left out of the fit. */
export const TOKEN_ERROR: Record<ClaudeTokenizer, Record<Writing, { median: number; p95: number }>> = ${JSON.stringify(accuracy)};`,
);
