import { memo, type ReactElement } from 'react';
import { colourOf } from '../../ui/category-colour.ts';
import type { Block } from '../layout.ts';
import styles from './Chart.module.css';
import type { Frame } from './frame.ts';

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
            className={isSelected ? styles.selected : undefined}
            style={colourOf(piece.category)}
            transform={`translate(${x(from)} ${top})`}
          >
            <rect className={full > 4 ? styles.body : styles.sliver} width={width} height={height} />
            {full > 1 && <rect className={styles.edge} width={Math.min(3, width)} height={height} />}
            {piece.cut && <line className={styles.cutEdge} x2={full > fontSize * 1.6 ? width : 4} y1={1} y2={1} />}
          </g>
        );
      })}
    </g>
  );
});
