import type { ReactElement, ReactNode } from 'react';
import styles from './Headline.module.css';

interface FigureProps {
  readonly label: string;
  readonly value: ReactNode;
  readonly detail: ReactNode;
  readonly onOpen: () => void;
}

/** One figure of a headline, which leads to the view that explains it. */
export function Figure({ label, value, detail, onOpen }: FigureProps): ReactElement {
  return (
    <button type="button" className={styles.figure} onClick={onOpen}>
      <span className={styles.label}>{label}</span> <strong className="figure">{value}</strong>{' '}
      <span className={`${styles.detail} truncate`}>{detail}</span>
    </button>
  );
}
