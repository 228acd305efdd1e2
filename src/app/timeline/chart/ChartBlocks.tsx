import { clsx } from 'clsx';
import { memo, type ReactElement } from 'react';
import { formatNumber } from '../../../insights/format.ts';
import type { Piece } from '../../../insights/pieces.ts';
import { colourOf } from '../../ui/category-colour.ts';
import type { Block } from '../layout.ts';
import styles from './Chart.module.css';
import type { Frame } from './frame.ts';

/** Wide enough for most of Inter's letters, in ems. */
const LETTER_WIDTH = 0.56;

export function sizeOf({ tokens, unknown }: Pick<Piece, 'tokens' | 'unknown'>): string {
  return unknown ? `${formatNumber(tokens)} + unknown` : formatNumber(tokens);
}

/** The longest form of a label that fits: the whole path, the file's name, then a part of that. */
function fitLabel({ label }: Piece, letters: number): string {
  if (label.length <= letters) return label;
  const name = label.slice(Math.max(label.lastIndexOf('/'), label.lastIndexOf(':')) + 1);
  return name.length <= letters ? name : `${name.slice(0, letters - 1)}…`;
}

function BlockLabel({
  piece,
  width,
  height,
  fontSize,
}: {
  readonly piece: Piece;
  readonly width: number;
  readonly height: number;
  readonly fontSize: number;
}): ReactElement | null {
  const letters = Math.floor((width - 12) / (fontSize * LETTER_WIDTH));
  if (height < fontSize + 1 || letters < 5) return null;
  const size = sizeOf(piece) + (piece.cut ? ', cut' : '');
  const label = fitLabel(piece, letters);
  const beside = label.length + size.length + 1 <= letters;
  const below = !beside && height > fontSize * 2.7 && size.length <= letters;
  const y = Math.min(height / 2, fontSize * 1.05) + fontSize * 0.35;
  return (
    <text x={8} y={y}>
      {label}
      {beside && (
        <tspan className={styles.size} dx="0.5em">
          {size}
        </tspan>
      )}
      {below && (
        <tspan className={styles.size} x={8} dy="1.25em">
          {size}
        </tspan>
      )}
    </text>
  );
}

interface ChartBlocksProps {
  readonly blocks: readonly Block[];
  readonly frame: Frame;
  readonly selected?: string;
}

/** Does not depend on the cursor, so scrubbing never draws it again. */
export const ChartBlocks = memo(function ChartBlocks({ blocks, frame, selected }: ChartBlocksProps): ReactElement {
  const { x, y, fontSize } = frame;
  return (
    <g>
      {blocks.map(({ piece, from, to, base }, index) => {
        const top = y(base + piece.tokens);
        const full = y(base) - top;
        const height = full > 4 ? full - 1 : Math.max(full, 0.5);
        const width = Math.max(x(to) - x(from) - 1, 0.5);
        const isSelected = selected !== undefined && piece.source === selected;
        return (
          <g
            key={index}
            className={clsx(styles.block, isSelected && styles.selected)}
            style={colourOf(piece.category)}
            transform={`translate(${x(from)} ${top})`}
          >
            <rect className={full > 4 ? styles.body : styles.sliver} width={width} height={height} />
            {full > 1 && <rect className={styles.edge} width={Math.min(3, width)} height={height} />}
            {piece.cut && <line className={styles.cutEdge} x2={width} y1={1} y2={1} />}
            <BlockLabel piece={piece} width={width} height={height} fontSize={fontSize} />
          </g>
        );
      })}
    </g>
  );
});
