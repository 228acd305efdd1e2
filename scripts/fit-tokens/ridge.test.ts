import { expect, test } from 'vitest';
import { solveRidge } from './ridge.ts';

const equation = (amounts, target, importance = 1) => ({
  columns: Int32Array.from(amounts.keys()),
  amounts: Float64Array.from(amounts),
  target,
  importance,
});

test('solves a determined system', () => {
  const solution = solveRidge([equation([1, 1], 5), equation([2, -1], 1)], Float64Array.of(1e-9, 1e-9));
  expect([...solution]).toEqual([expect.closeTo(2), expect.closeTo(3)]);
});

test('weighs equations against the penalty, and leaves an unused column at zero', () => {
  const solution = solveRidge([equation([1], 8, 3)], Float64Array.of(1, 1));
  expect([...solution]).toEqual([expect.closeTo(6), 0]);
});
