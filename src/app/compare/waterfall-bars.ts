import { changeOf, type Contribution, largestChangeFirst, type Waterfall } from '../../analysis/compare/comparison.ts';
import { plural } from '../../common/format.ts';

/** One row of the waterfall, from one running total to the next. */
export interface Bar {
  readonly label: string;
  readonly from: number;
  readonly to: number;
  readonly kind: 'total' | 'source' | 'others';
  readonly part?: Contribution;
}

/** The two totals with the largest changes between them. The rest share a bar, so the sum always holds. */
export function barsOf({ before, after, bySource }: Waterfall, most: number): Bar[] {
  const largest = largestChangeFirst(bySource);
  const shown = new Set(largest.length > most ? largest.slice(0, most - 1) : largest);
  let total = before;
  const bars = bySource
    .filter((part) => shown.has(part))
    .map((part): Bar => {
      const label = part.onlyRenamed ? `${part.label} (renamed)` : part.label;
      return { kind: 'source', label, part, from: total, to: (total += changeOf(part)) };
    });
  const others = bySource.length - shown.size;
  if (others > 0) bars.push({ kind: 'others', label: plural(others, 'smaller change'), from: total, to: after });
  return [
    { kind: 'total', label: 'Before', from: 0, to: before },
    ...bars,
    { kind: 'total', label: 'After', from: 0, to: after },
  ];
}

/** Where changes are slivers of the totals, the axis leaves out the part that all the bars have in common. */
export function rangeOf(bars: readonly Bar[]): [number, number] {
  const totals = bars.map(({ to }) => to);
  const [low, high] = [Math.min(...totals), Math.max(...totals, 1)];
  const spread = high - low;
  return [spread > 0 && spread < high / 4 ? low - spread / 2 : 0, high];
}
