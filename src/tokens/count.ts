import calibration from './calibration.json' with { type: 'json' };
import { createCounter } from './counter.ts';
import type { Tokenizer } from './tokenizer.ts';

const counters: Partial<Record<Tokenizer, (text: string) => number>> = {};

/** Estimates how many tokens Claude sees in `text`, without message framing. See docs/tokens.md. */
export function countTokens(text: string, tokenizer: Tokenizer): number {
  counters[tokenizer] ??= createCounter(calibration.weights[tokenizer], calibration.commonCharacters);
  return counters[tokenizer](text);
}
