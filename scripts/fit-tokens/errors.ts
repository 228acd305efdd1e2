import { quantile } from 'd3';

export interface ErrorSummary {
  median: number;
  p95: number;
}

export function relativeError(estimate: number, actual: number): number {
  return Math.abs(estimate - actual) / Math.max(actual, 1);
}

export function summarise(errors: number[]): ErrorSummary {
  const at = (share: number): number => Number(quantile(errors, share)?.toFixed(4));
  return { median: at(0.5), p95: at(0.95) };
}
