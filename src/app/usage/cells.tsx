import type { ReactElement } from 'react';
import { select } from '../state/store.ts';
import styles from './Usage.module.css';

export const inspectHandler = (source: string | undefined): (() => void) | undefined =>
  source === undefined ? undefined : () => select({ source });

export function BarHeading(): ReactElement {
  return (
    <th className={`${styles.medium} ${styles.chart}`}>
      <span className="visually-hidden">In proportion</span>
    </th>
  );
}

interface BarCellProps {
  /** The value that the full width stands for. */
  readonly scale: number;
  readonly parts: readonly { readonly value: number; readonly look?: 'pale' | 'rest' }[];
  readonly title?: string;
}

export function BarCell({ scale, parts, title }: BarCellProps): ReactElement {
  return (
    <td className={styles.medium}>
      <span className={styles.bar} title={title}>
        {parts.map(({ value, look }, index) => (
          <span key={index} className={look && styles[look]} style={{ width: `${(100 * value) / scale}%` }} />
        ))}
      </span>
    </td>
  );
}
