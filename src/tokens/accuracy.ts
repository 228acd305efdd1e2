import type { Tokenizer } from './tokenizer.ts';

/** Relative error on whole instruction files. */
export const TOKEN_ERROR: Record<Tokenizer, { median: number; p95: number }> = {
  older: { median: 0.035, p95: 0.11 },
  current: { median: 0.035, p95: 0.11 },
};
