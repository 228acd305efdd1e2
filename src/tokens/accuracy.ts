// Written by scripts/fit-tokens.
import type { Tokenizer } from './tokenizer.ts';

/** Relative error on whole instruction files from repositories left out of the fit. */
export const TOKEN_ERROR: Record<Tokenizer, { median: number; p95: number }> = {
  older: { median: 0.008, p95: 0.0341 },
  current: { median: 0.0074, p95: 0.0296 },
};
