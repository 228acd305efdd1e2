import fc from 'fast-check';
import { expect, test } from 'vitest';
import { barsOf, rangeOf } from './waterfall-bars.ts';

test('however many sources change, the bars run unbroken from one total to the other, within the axis', () => {
  const part = fc.record({ label: fc.string(), before: fc.nat(5000), after: fc.nat(5000) });
  fc.assert(
    fc.property(fc.array(part, { maxLength: 30, size: 'max' }), fc.nat(100_000), (bySource, unchanged) => {
      const [before, after] = ['before', 'after'].map((side) =>
        bySource.reduce((sum, one) => sum + one[side], unchanged),
      );
      const bars = barsOf({ before, after, bySource }, 8);
      expect(bars.length).toBeLessThanOrEqual(10);
      const changes = bars.slice(1, -1);
      expect([...changes.map(({ from }) => from), after]).toEqual([before, ...changes.map(({ to }) => to)]);
      const [low, high] = rangeOf(bars);
      expect(bars.filter(({ to }) => to < low || to > high)).toEqual([]);
    }),
    { seed: 1 },
  );
});
