import { clsx } from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SourceRow } from '../../analysis/sources/source-rows.ts';
import { formatNumber, formatSize, withoutMarks } from '../../common/format.ts';
import { Badge, PathLabel, Sentence, Swatch } from '../ui/marks.tsx';
import { TreeCell, TreeGrid } from '../ui/TreeGrid.tsx';
import { type Column, type Figure, momentKey, type Sort, type TableItem } from './table-items.ts';
import styles from './SourcesView.module.css';

const COLUMNS: Readonly<Record<Column, { readonly label: string; readonly title?: string }>> = {
  label: { label: 'Source' },
  kind: { label: 'Kind' },
  startTokens: { label: 'At start', title: 'Tokens that every session pays' },
  onDemandTokens: { label: 'On demand', title: 'Tokens added when its moment comes' },
  textTokens: { label: 'Text', title: "Tokens of its whole text, loaded or not, without the client's framing" },
};
const FIGURES: readonly Figure[] = ['startTokens', 'onDemandTokens', 'textTokens'];

interface Sorting {
  readonly sort?: Sort;
  readonly onSort: (sort: Sort) => void;
}

function Heading({ column, sort, onSort }: Sorting & { readonly column: Column }): ReactElement {
  const isFigure = column !== 'label' && column !== 'kind';
  const descending = sort?.column === column ? sort.descending : undefined;
  const Arrow = descending ? ArrowDown : ArrowUp;
  return (
    <div
      role="columnheader"
      aria-sort={descending === undefined ? undefined : descending ? 'descending' : 'ascending'}
      className={clsx(styles.heading, styles[column], isFigure && 'figure')}
    >
      <button
        type="button"
        title={COLUMNS[column].title}
        onClick={() => onSort({ column, descending: descending === undefined ? isFigure : !descending })}
      >
        {COLUMNS[column].label}
        {descending !== undefined && <Arrow aria-hidden />}
      </button>
    </div>
  );
}

/** What is unknown belongs to the moment at which its source loads. */
function figureOf({ key, role, rows, ...sums }: TableItem, figure: Figure): string {
  const isAtStart = key === momentKey('start') || role === 'list' || role === 'entry';
  const unknown = rows.some(
    (row) =>
      row.unknown &&
      (figure === 'startTokens'
        ? row.when === 'start'
        : figure === 'onDemandTokens' && row.when !== 'start' && !isAtStart),
  );
  return unknown || sums[figure] > 0 ? formatSize(sums[figure], unknown) : '–';
}

function Marks({ row: { cut, levels, cause, when, scope } }: { readonly row: SourceRow }): ReactElement {
  return (
    <>
      {scope !== 'project' && scope !== 'plugin' && <Badge>{scope}</Badge>}
      {cut && <Badge tone="warn">cut</Badge>}
      {levels?.listing === 'name-only' && <Badge tone="warn">name only</Badge>}
      {levels?.listing === 'cut' && <Badge tone="warn">description cut</Badge>}
      {cause && when !== 'never' && <Badge tone="warn">by accident</Badge>}
    </>
  );
}

function whyOf({ role, level, rows: [row] }: TableItem): string {
  if (role === 'list') return 'Each has a line here, so that the model knows of it.';
  return role === 'total' || role === 'moment' || level > 2 || !row ? '' : row.reason.join(' ');
}

function Cells({ item }: { readonly item: TableItem }): ReactElement {
  const { role, label, kind, rows, matches } = item;
  const row = role === 'source' || role === 'entry' ? rows[0] : undefined;
  const why = whyOf(item);
  return (
    <>
      <TreeCell item={item}>
        {(row ?? role === 'list') && rows[0] && <Swatch category={rows[0].category} />}
        <PathLabel path={label} />
        {row?.detail && <code className={clsx(styles.detail, 'truncate')}>{row.detail}</code>}
        {row ? (
          <Marks row={row} />
        ) : (
          <span className={`${styles.count} faint`}>
            {matches !== undefined && `${formatNumber(matches)} of `}
            {formatNumber(rows.length)}
          </span>
        )}
      </TreeCell>
      <div role="gridcell" className={clsx(styles.kind, 'faint')}>
        {kind}
      </div>
      {FIGURES.map((figure) => (
        <div
          key={figure}
          role="gridcell"
          className={clsx('figure', styles[figure], figureOf(item, figure) === '–' && 'faint')}
        >
          {figureOf(item, figure)}
        </div>
      ))}
      <div role="gridcell" className={clsx(styles.why, 'truncate')} title={withoutMarks(why)}>
        <Sentence text={why} />
      </div>
    </>
  );
}

interface SourceTableProps extends Sorting {
  readonly items: readonly TableItem[];
  readonly active?: string;
  readonly selected?: string;
  readonly onActive: (item: TableItem) => void;
  readonly onToggle: (item: TableItem) => void;
  readonly onOpen: (item: TableItem) => void;
}

function classOf({ role, matches }: TableItem): string {
  if (role === 'moment' || role === 'total') return clsx(styles[role]);
  return clsx(matches === 0 && styles.faded, Boolean(matches) && styles.found);
}

export function SourceTable({ sort, onSort, ...grid }: SourceTableProps): ReactElement {
  const header = (
    <>
      {(Object.keys(COLUMNS) as Column[]).map((column) => (
        <Heading key={column} column={column} sort={sort} onSort={onSort} />
      ))}
      <div role="columnheader" className={styles.whyHeading}>
        Why
      </div>
    </>
  );
  return (
    <TreeGrid label="Sources" className={styles.table} header={header} rowClassName={classOf} {...grid}>
      {(item) => <Cells item={item} />}
    </TreeGrid>
  );
}
