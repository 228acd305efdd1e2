import { type KeyboardEvent, memo, type PointerEvent, type ReactElement, useMemo, useRef } from 'react';
import { dayOf, describeEnd, describeHistory, type History } from '../../analysis/history/history.ts';
import { formatChange, formatNumber, formatShort, withoutMarks } from '../../common/format.ts';
import { useSize } from '../ui/hooks.ts';
import { colourOf } from '../ui/marks.tsx';
import { type ChartLayout, commitAt, layOutChart } from './chart-layout.ts';
import { type CommitPick, pickOf } from './picks.ts';
import styles from './HistoryChart.module.css';

/** A press that moves less than this is a click. */
const DRAG_PIXELS = 6;

const Drawing = memo(function Drawing({ history, layout }: { history: History; layout: ChartLayout }): ReactElement {
  const { plot, bands, tokenTicks, dateTicks, labels } = layout;
  return (
    <>
      <g className={styles.axis}>
        {tokenTicks.map(({ y, tokens }) => (
          <g key={tokens} transform={`translate(0 ${Math.round(y) + 0.5})`}>
            <line x1={plot.left} x2={plot.right} />
            <text x={plot.left - 8} dy="0.32em" textAnchor="end">
              {formatShort(tokens)}
            </text>
          </g>
        ))}
        {dateTicks.map(({ x, label }) => (
          <g key={x} transform={`translate(${Math.round(x) + 0.5} ${plot.bottom})`}>
            <line y2={5} />
            <text y={18} textAnchor="middle">
              {label}
            </text>
          </g>
        ))}
      </g>
      {bands.map(({ category, fill }) => (
        <path key={category} d={fill} className={styles.band} style={colourOf(category)} />
      ))}
      {bands.toReversed().map(({ category, edge }) => (
        <path key={category} d={edge} className={styles.edge} style={colourOf(category)} />
      ))}
      {labels.map(({ index, subject, x, y, top, anchor }) => {
        const { change = 0, subject: whole } = history.commits[index] ?? {};
        const textX = x + (anchor === 'start' ? 6 : -6);
        return (
          <g key={index} className={styles.jump} data-sign={Math.sign(change)} textAnchor={anchor}>
            <line x1={x} x2={x} y1={Math.min(y, top + 3)} y2={y} />
            <circle cx={x} cy={y} r={2.5} />
            <text x={textX} y={top + 13} className={styles.size}>
              {formatChange(change)}
            </text>
            <text x={textX} y={top + 27} data-subject={whole}>
              {subject}
            </text>
          </g>
        );
      })}
    </>
  );
});

function Cursor({ layout: { marks, plot }, pick }: { layout: ChartLayout; pick: CommitPick }): ReactElement | null {
  const [anchor, head] = [marks[pick.anchor], marks[pick.head]];
  if (!anchor || !head) return null;
  const [left, width] = [Math.min(anchor.x, head.x), Math.abs(anchor.x - head.x)];
  return (
    <g className={styles.cursor} data-screen-only>
      <rect x={left} width={width} y={plot.top} height={plot.bottom - plot.top} />
      {[anchor, head].map(({ x, y }, end) => (
        <g key={end}>
          <line x1={x} x2={x} y1={width > 0 ? plot.top : y} y2={plot.bottom} />
          <circle cx={x} cy={y} r={4.5} />
        </g>
      ))}
    </g>
  );
}

/** For a saved picture, which has no page around it. */
function captionOf(history: History): string {
  // The cause of an unreadable commit can name the user's folders.
  const isShort = !history.end || history.end.code === 'unreadable';
  return withoutMarks(
    `${describeHistory(history)[0]} ${isShort ? 'Older commits were not read.' : describeEnd(history)}`,
  );
}

interface HistoryChartProps {
  readonly history: History;
  readonly isByDate: boolean;
  readonly pick: CommitPick;
  readonly onPick: (pick: CommitPick) => void;
  readonly onOpen: (pick: CommitPick) => void;
}

export function HistoryChart({ history, isByDate, pick, onPick, onOpen }: HistoryChartProps): ReactElement {
  const [ref, size] = useSize();
  const layout = useMemo(() => layOutChart(history, size, isByDate), [history, size, isByDate]);
  const press = useRef<{ x: number; index: number }>(undefined);
  const { commits } = history;
  const current = commits[pick.head];

  function pickAt({ clientX, clientY, currentTarget, shiftKey }: PointerEvent): CommitPick {
    const { left, top } = currentTarget.getBoundingClientRect();
    const head = commitAt(layout, clientX - left, clientY - top);
    if (!press.current) return shiftKey ? { anchor: pick.anchor, head } : pickOf(head);
    const isDragged = shiftKey || Math.abs(clientX - press.current.x) > DRAG_PIXELS;
    return isDragged ? { anchor: press.current.index, head } : pickOf(press.current.index);
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    press.current = { x: event.clientX, index: pickAt(event).anchor };
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onPointerUp(event: PointerEvent): void {
    if (press.current) onOpen(pickAt(event));
    press.current = undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const jumps = layout.labels.map(({ index }) => index).sort((a, b) => a - b);
    const targets: Record<string, number | undefined> = {
      ArrowLeft: pick.head - 1,
      ArrowDown: pick.head - 1,
      ArrowRight: pick.head + 1,
      ArrowUp: pick.head + 1,
      Home: 0,
      End: commits.length - 1,
      PageUp: jumps.find((index) => index > pick.head) ?? commits.length - 1,
      PageDown: jumps.findLast((index) => index < pick.head) ?? 0,
      Enter: pick.head,
    };
    const target = targets[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const head = Math.max(0, Math.min(target, commits.length - 1));
    if (event.key === 'Enter') onOpen(pick);
    else onPick(event.shiftKey ? { anchor: pick.anchor, head } : pickOf(head));
  }

  return (
    <div
      ref={ref}
      role="slider"
      tabIndex={0}
      aria-label="History"
      aria-describedby="history-keys"
      aria-valuemin={0}
      aria-valuemax={Math.max(0, commits.length - 1)}
      aria-valuenow={Math.max(0, pick.head)}
      aria-valuetext={
        current &&
        `${dayOf(current)}, ${current.subject}: ${formatChange(current.change ?? 0)}, to ${formatNumber(current.startTokens)} tokens`
      }
      className={styles.chart}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
      onPointerMove={(event) => onPick(pickAt(event))}
      onPointerUp={onPointerUp}
      onPointerCancel={() => (press.current = undefined)}
    >
      {size.width > 0 && (
        <svg {...size} aria-hidden data-chart="History" data-caption={captionOf(history)}>
          <Drawing history={history} layout={layout} />
          <Cursor layout={layout} pick={pick} />
        </svg>
      )}
    </div>
  );
}
