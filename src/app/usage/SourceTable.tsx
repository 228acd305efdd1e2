import { ArrowRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { formatDollars } from '../../analysis/cost/cost.ts';
import { sumBy } from '../../analysis/usage/totals.ts';
import type { UsageReport, UsageRow } from '../../analysis/usage/usage.ts';
import { groupBy, matcherFor } from '../../common/collections.ts';
import { formatNumber, formatShort, listOf, plural } from '../../common/format.ts';
import { CATEGORY_LABELS } from '../../model/categories.ts';
import { showView } from '../state/store.ts';
import { Button, RowButton } from '../ui/Button.tsx';
import { colourOf, PathLabel, Swatch } from '../ui/marks.tsx';
import { ShortList } from '../ui/ShortList.tsx';
import { BarCell, BarHeading, inspectHandler } from './cells.tsx';
import { formatDate, UseStrip } from './days.tsx';
import styles from './Usage.module.css';

const ROWS_AT_FIRST = 8;
const IDLE_AT_FIRST = 24;

function Idle({ rows }: { readonly rows: readonly UsageRow[] }): ReactElement {
  const tokens = formatNumber(sumBy(rows, ({ startTokens }) => startTokens));
  const kinds = [...groupBy(rows, ({ kind }) => kind)].map(([kind, { length }]) =>
    plural(length, kind === 'agent' ? 'subagent' : kind),
  );
  const sessions = rows[0]?.listedIn ?? 0;
  return (
    <section className={styles.idle} aria-label="Never used">
      <header>
        <p>
          <strong>
            {listOf(kinds)} {rows.length === 1 ? 'was' : 'were'} listed in{' '}
            {sessions === 1 ? 'the one session' : `all ${formatNumber(sessions)} sessions`} and never used.
          </strong>{' '}
          That is {tokens} tokens at every start, and {formatDollars(sumBy(rows, ({ dollars }) => dollars))} so far.
        </p>
        <Button onClick={() => showView('plan')}>
          Review in the plan <ArrowRight aria-hidden />
        </Button>
      </header>
      <ShortList items={rows} initially={IDLE_AT_FIRST} className={styles.chips}>
        {({ source, category, label, startTokens }) => (
          <button type="button" className={styles.chip} onClick={inspectHandler(source)}>
            <Swatch category={category} />
            <span className="truncate">{label}</span>
            <span className="figure faint">{formatNumber(startTokens)}</span>
          </button>
        )}
      </ShortList>
    </section>
  );
}

function remarkOn({ source, name, runDollars, listedIn, uses }: UsageRow): string {
  return [
    source === undefined && (name ? 'not in these files' : 'built in, personal or gone'),
    runDollars > 0 && `its runs took ${formatDollars(runDollars)}`,
    source !== undefined && uses === 0 && listedIn > 0 && `listed in ${plural(listedIn, 'session')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function Row({
  row,
  report,
  scale,
}: {
  readonly row: UsageRow;
  readonly report: UsageReport;
  readonly scale: number;
}): ReactElement {
  const { source, kind, label, uses, usedIn, lastUsedAt, sentTokens, dollars, listedDollars } = row;
  return (
    <tr className={uses === 0 ? 'faint' : undefined}>
      <th scope="row">
        <RowButton className={styles.name} onClick={inspectHandler(source)}>
          {kind === 'file' ? (
            <PathLabel path={label} />
          ) : (
            <span className="truncate" title={label}>
              {label}
            </span>
          )}
          <span className={styles.remark}>{remarkOn(row)}</span>
        </RowButton>
      </th>
      <td className={styles.wide}>
        <UseStrip period={report} usesByDay={row.usesByDay} />
      </td>
      <td>{formatNumber(uses)}</td>
      <td className={styles.medium}>{formatNumber(usedIn)}</td>
      <td>{uses > 0 ? formatDate(lastUsedAt) : 'never'}</td>
      <td className={styles.wide}>{formatShort(sentTokens)}</td>
      <td className={styles.main}>{formatDollars(dollars)}</td>
      <BarCell
        scale={scale}
        parts={[{ value: listedDollars, look: 'pale' }, { value: dollars - listedDollars }]}
        title={listedDollars > 0 ? `${formatDollars(listedDollars)} of it for being listed` : undefined}
      />
    </tr>
  );
}

function Group({
  rows,
  report,
  scale,
}: {
  readonly rows: readonly [UsageRow, ...UsageRow[]];
  readonly report: UsageReport;
  readonly scale: number;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const [{ category }] = rows;
  const shown = isOpen || rows.length <= ROWS_AT_FIRST + 2 ? rows : rows.slice(0, ROWS_AT_FIRST);
  return (
    <tbody style={colourOf(category)}>
      <tr className={styles.group}>
        <th scope="rowgroup">
          <span className={styles.name}>
            <Swatch category={category} />
            {CATEGORY_LABELS[category]}
            <span className={styles.remark}>{formatNumber(rows.length)}</span>
          </span>
        </th>
        <td className={styles.wide} aria-label="None" />
        <td>{formatNumber(sumBy(rows, ({ uses }) => uses))}</td>
        <td className={styles.medium} aria-label="None" />
        <td aria-label="None" />
        <td className={styles.wide}>{formatShort(sumBy(rows, ({ sentTokens }) => sentTokens))}</td>
        <td>{formatDollars(sumBy(rows, ({ dollars }) => dollars))}</td>
        <td className={styles.medium} aria-label="None" />
      </tr>
      {shown.map((row) => (
        <Row key={row.source ?? row.label} row={row} report={report} scale={scale} />
      ))}
      {shown.length < rows.length && (
        <tr>
          <th scope="row">
            <button type="button" className={styles.more} onClick={() => setOpen(true)}>
              Show {formatNumber(rows.length - shown.length)} more
            </button>
          </th>
        </tr>
      )}
    </tbody>
  );
}

export function SourceTable({
  report,
  search,
}: {
  readonly report: UsageReport;
  readonly search: string;
}): ReactElement {
  const matches = matcherFor(search);
  const found = report.rows.filter(({ label }) => matches(label));
  const idle = found.filter(({ isIdle }) => isIdle).sort((a, b) => b.startTokens - a.startTokens);
  const groups = [
    ...groupBy(
      found.filter(({ isIdle }) => !isIdle),
      ({ category }) => category,
    ).values(),
  ];
  const total = (rows: readonly UsageRow[]): number => sumBy(rows, ({ dollars }) => dollars);
  return (
    <>
      {idle.length > 0 && <Idle rows={idle} />}
      <table className={styles.table} aria-label="Use of each source">
        <thead>
          <tr>
            <th>Source</th>
            <th className={`${styles.wide} ${styles.chart}`}>Over time</th>
            <th>Uses</th>
            <th className={styles.medium}>Sessions</th>
            <th>Last used</th>
            <th className={styles.wide}>Tokens sent</th>
            <th>Cost</th>
            <BarHeading />
          </tr>
        </thead>
        {groups
          .sort((a, b) => total(b) - total(a))
          .map((rows) => (
            <Group key={rows[0].category} rows={rows} report={report} scale={report.rows[0]?.dollars || 1} />
          ))}
      </table>
      {found.length === 0 && <p className={styles.notes}>No source matches.</p>}
    </>
  );
}
