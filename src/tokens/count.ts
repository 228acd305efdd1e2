import { loadTable } from '#token-tables';
import { memoize } from '../common/memoize.ts';
import calibration from './calibration.json' with { type: 'json' };
import { createPricer, WEIGHT_UNITS, wholeTokens } from './counter.ts';
import { countO200k } from './o200k.ts';
import { priceWithStandIns } from './stand-in.ts';
import { type ClaudeTokenizer, isClaudes, tablesOf, type Tokenizer } from './tokenizer.ts';

/** Gemma 3's tokenizer counted 5% to 16% more than o200k on four instruction files. See docs/accuracy.md. */
const GEMINI_PER_O200K = 1.1;

const claudePricer = memoize((tokenizer: ClaudeTokenizer) =>
  createPricer(calibration.weights[tokenizer], calibration.commonCharacters),
);

/** Counting cannot wait, so the vocabularies are fetched before it. */
export async function loadTokenizers(tokenizers: readonly Tokenizer[]): Promise<void> {
  await Promise.all([...new Set(tokenizers.flatMap(tablesOf))].map(loadTable));
}

/** How many tokens a model sees in `text`, without message framing. See docs/accuracy.md. */
export function countTokens(text: string, tokenizer: Tokenizer): number {
  return wholeTokens(text, exactCost(text, tokenizer));
}

/** The same in thousandths of a token, which add up where whole tokens do not. */
export function exactCost(text: string, tokenizer: Tokenizer): number {
  if (isClaudes(tokenizer)) return priceWithStandIns(text, tokenizer, claudePricer(tokenizer));
  const cost = priceWithStandIns(text, 'o200k', (plain) => countO200k(plain) * WEIGHT_UNITS);
  return tokenizer === 'gemini' ? Math.round(cost * GEMINI_PER_O200K) : cost;
}
