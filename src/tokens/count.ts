import { Tiktoken } from 'js-tiktoken/lite';
import cl100k from 'js-tiktoken/ranks/cl100k_base';
import type { Tokenizer } from './tokenizer.ts';

const FACTOR: Record<Tokenizer, number> = { older: 1.14, current: 1.66 };
let encoder: Tiktoken | undefined;

/** Estimates how many tokens Claude sees in `text`, without message framing. */
export function countTokens(text: string, tokenizer: Tokenizer): number {
  encoder ??= new Tiktoken(cl100k);
  return Math.round(encoder.encode(text, [], []).length * FACTOR[tokenizer]);
}
