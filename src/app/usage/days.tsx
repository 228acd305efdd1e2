// Both charts over time: the cost of each day, and a strip of one source's uses.
import type { ReactElement } from 'react';
import { formatDollars } from '../../analysis/cost/cost.ts';
import { DAY, dayOf } from '../../analysis/usage/totals.ts';
import type { UsageReport } from '../../analysis/usage/usage.ts';
import type { Spending } from '../../model/usage.ts';
import styles from './Usage.module.css';

type Period = Pick<UsageReport, 'from' | 'to'>;

const MOST_COLUMNS = 45;
/** A few days would make slabs of the bars. */
const FEWEST_COLUMNS = 14;
const DATES = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });

export const formatDate = (at: number | undefined): string => (at ? DATES.format(at) : 'undated');

/** Sums values by day into columns, each of as many whole days as the period needs. The last ends with the period. */
function columnsOf(
  { from, to }: Period,
  byDay: Iterable<readonly [day: number, value: number]>,
): { firstDay: number; days: number; values: number[] } {
  const length = Math.max(FEWEST_COLUMNS, dayOf(to) - dayOf(from) + 1);
  const days = Math.ceil(length / MOST_COLUMNS);
  const values = Array<number>(Math.ceil(length / days)).fill(0);
  const firstDay = dayOf(to) + 1 - values.length * days;
  for (const [day, value] of byDay) {
    const column = Math.min(values.length - 1, Math.floor((day - firstDay) / days));
    if (column >= 0) values[column] = (values[column] ?? 0) + value;
  }
  return { firstDay, days, values };
}

export function DailyCost({ report }: { readonly report: UsageReport }): ReactElement | null {
  if (report.to === 0) return null;
  const byDay = report.sessions.flatMap((session) =>
    Object.entries(session.dollarsByDay ?? { [dayOf(session.startedAt)]: session }),
  );
  const sum = (key: keyof Spending): ReturnType<typeof columnsOf> =>
    columnsOf(
      report,
      byDay.map(([day, spent]) => [Number(day), spent[key]] as const),
    );
  const [{ firstDay, days, values }, own] = [sum('inputDollars'), sum('ownDollars').values];
  const most = Math.max(...values) || 1;
  const each = days === 1 ? 'a day' : `in ${days} days`;
  return (
    <figure className={styles.daily}>
      <div role="img" aria-label={`The cost of input over time: at most ${formatDollars(most)} ${each}`}>
        {values.map((dollars, index) => (
          <span
            key={index}
            title={`${formatDate((firstDay + index * days) * DAY)}: ${formatDollars(dollars)}, of which ${formatDollars(own[index] ?? 0)} for instructions`}
            style={{ height: `${(100 * dollars) / most}%` }}
          >
            <span style={{ height: `${(100 * (own[index] ?? 0)) / (dollars || 1)}%` }} />
          </span>
        ))}
      </div>
      <figcaption>
        <span>{formatDate(firstDay * DAY)}</span>
        <span>
          <b>Instructions</b> in all input, up to {formatDollars(most)} {each}
        </span>
        <span>{formatDate(report.to)}</span>
      </figcaption>
    </figure>
  );
}

export function UseStrip({
  period,
  usesByDay,
}: {
  readonly period: Period;
  readonly usesByDay: Readonly<Record<number, number>>;
}): ReactElement {
  const { values } = columnsOf(
    period,
    Object.entries(usesByDay).map(([day, uses]) => [Number(day), uses] as const),
  );
  const most = Math.max(3, ...values);
  const bars = values.map((uses, index) => (uses > 0 ? `M${index + 0.12} 14v${-2 - (12 * uses) / most}h0.76V14z` : ''));
  return (
    <svg className={styles.strip} viewBox={`0 0 ${values.length} 14`} preserveAspectRatio="none" aria-hidden>
      <path d={bars.join('')} />
    </svg>
  );
}
