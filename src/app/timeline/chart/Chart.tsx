import { max } from 'd3';
import { type KeyboardEvent, type PointerEvent, type ReactElement, useMemo, useRef, useState } from 'react';
import { describeStep } from '../../../analysis/timeline/describe-step.ts';
import { formatNumber, formatSize, withoutMarks } from '../../../common/format.ts';
import { select, useStore } from '../../state/store.ts';
import { useSize } from '../../ui/hooks.ts';
import { Sentence, Swatch } from '../../ui/marks.tsx';
import { type Block, blockAt, frameOf, measureOf, type Stack, type StepProps } from '../layout.ts';
import { ChartLabels } from './ChartLabels.tsx';
import { ChartAxis, ChartBlocks, ChartMarks } from './ChartMarks.tsx';
import styles from './Chart.module.css';

/** How far the pointer may stray, in pixels, before a click becomes a drag, and from a block that it still picks. */
const SLACK = 5;

interface ChartProps extends StepProps {
  readonly label: string;
  readonly stack: Stack;
  readonly onCursor: (step: number) => void;
  /** Told the step at which a drag begins, and nothing when it ends. */
  readonly onDrag?: (from?: number) => void;
  /** The tokens at the top of the axis; by default, the most that the stack reaches. */
  readonly top?: number;
  /** What becomes of the steps after the cursor. */
  readonly future?: 'shown' | 'faded';
  readonly fontSize?: number;
}

interface Hover {
  readonly block: Block;
  readonly x: number;
  readonly y: number;
}

function Tip({ hover: { block, x, y }, flip }: { readonly hover: Hover; readonly flip: boolean }): ReactElement {
  const { piece } = block;
  return (
    <div className={styles.tip} style={{ left: x, top: y, translate: `${flip ? 'calc(-100% - 12px)' : '12px'} -50%` }}>
      <p>
        <Swatch category={piece.category} /> <strong>{piece.label}</strong>{' '}
        <span className="figure">{formatSize(piece.tokens, piece.unknown)}</span>
      </p>
      {piece.loads.length === 1 && <Sentence as="p" className="faint" text={piece.loads[0].reason.join(' ')} />}
    </div>
  );
}

/** The window's contents, stacked over the steps. The axis's labels hang outside, to the left. */
export function Chart(props: ChartProps): ReactElement {
  const { label, session, stack, cursor, onCursor, onDrag, top, future = 'shown', fontSize = 11 } = props;
  const [measure, size] = useSize();
  const selected = useStore((state) => state.selection?.source);
  const [hover, setHover] = useState<Hover>();
  const pressedAt = useRef<number>(undefined);
  const count = session.steps.length;
  const withObserved = stack.blocks[0]?.piece.category === 'baseline';
  const frame = useMemo(() => {
    const observed = withObserved ? session.steps.map(({ step }) => step?.observedTokens ?? 0) : [];
    return frameOf(size, count, top ?? max([...stack.totals, ...observed]) ?? 0, fontSize);
  }, [size, count, top, stack, session, withObserved, fontSize]);
  const { x, y, width, height } = frame;
  // A saved chart has no cursor, so it writes out every total.
  const totals = useMemo(() => stack.totals.join(' '), [stack]);

  function locate(event: PointerEvent): Omit<Hover, 'block'> & { step: number; block?: Block } {
    const box = event.currentTarget.getBoundingClientRect();
    const point = { x: event.clientX - box.left, y: event.clientY - box.top };
    const step = Math.max(0, Math.min(count - 1, Math.floor(x.invert(point.x))));
    const onStack = point.y > y(stack.totals[step] ?? 0) - SLACK;
    return { ...point, step, block: onStack ? blockAt(stack, step, y.invert(point.y)) : undefined };
  }

  function onPointerMove(event: PointerEvent): void {
    const { step, block, ...point } = locate(event);
    const dragging = event.currentTarget.hasPointerCapture(event.pointerId);
    if (dragging) onCursor(step);
    if (Math.abs(event.clientX - (pressedAt.current ?? 0)) > SLACK) pressedAt.current = undefined;
    setHover(block && !dragging ? { ...point, block } : undefined);
  }

  function onPointerDown(event: PointerEvent): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    pressedAt.current = event.clientX;
    const { step } = locate(event);
    onCursor(step);
    onDrag?.(step);
  }

  function onPointerUp(event: PointerEvent): void {
    const source = locate(event).block?.piece.source;
    if (pressedAt.current !== undefined && source) select({ source });
    pressedAt.current = undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const target = { ArrowLeft: cursor - 1, ArrowRight: cursor + 1, Home: 0, End: count - 1 }[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    onCursor(Math.max(0, Math.min(count - 1, target)));
  }

  const total = formatNumber(stack.totals[cursor] ?? 0);
  const flagMargin = fontSize * 2.6;
  return (
    <div
      ref={measure}
      className={styles.chart}
      style={{ fontSize, cursor: hover?.block.piece.source ? 'pointer' : undefined }}
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={count - 1}
      aria-valuenow={cursor}
      aria-valuetext={`${withoutMarks(describeStep(session.steps[cursor]?.step).title)}: ${total} tokens`}
      onPointerMove={onPointerMove}
      onPointerDown={onPointerDown}
      onPointerUp={onPointerUp}
      onLostPointerCapture={() => onDrag?.()}
      onPointerLeave={() => setHover(undefined)}
      onKeyDown={onKeyDown}
    >
      {width > 0 && (
        <>
          <svg
            width={width}
            height={height}
            data-chart={label}
            data-measure={measureOf(stack)}
            data-totals={totals}
            aria-hidden
          >
            <ChartAxis frame={frame} />
            <ChartBlocks blocks={stack.blocks} frame={frame} selected={selected} />
            <ChartLabels stack={stack} frame={frame} />
            <ChartMarks session={session} totals={stack.totals} frame={frame} withObserved={withObserved} />
          </svg>
          {future === 'faded' && <div className={styles.faded} style={{ left: x(cursor + 1) - 1 }} />}
          <div className={styles.cursor} style={{ width: Math.max(x(1), 2), translate: x(cursor) }} />
          <div
            className={`${styles.flag} figure`}
            style={{ translate: Math.max(flagMargin - 12, Math.min(x(cursor + 0.5), width - flagMargin + 12)) }}
          >
            <span>{total}</span>
          </div>
        </>
      )}
      {hover && <Tip hover={hover} flip={hover.x > width / 2} />}
    </div>
  );
}
