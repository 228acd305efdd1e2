import { clsx } from 'clsx';
import type { ReactElement } from 'react';
import { formatNumber } from '../../../common/format.ts';
import styles from './budgets.module.css';

interface Part {
  readonly label: string;
  readonly size: number;
  readonly cut?: boolean;
  readonly builtIn?: boolean;
}

/** A budget, filled from the left. */
export function BudgetBar({
  budget,
  parts,
}: {
  readonly budget: number;
  readonly parts: readonly Part[];
}): ReactElement {
  return (
    <div className={styles.budgetBar} aria-hidden>
      {parts.map(({ label, size, cut, builtIn }, index) => (
        <span
          key={index}
          className={clsx(cut && styles.cutPart, builtIn && styles.builtIn)}
          style={{ width: `${(size / budget) * 100}%` }}
          title={`${label}: ${formatNumber(size)}`}
        >
          <span className="truncate">{label}</span>
        </span>
      ))}
    </div>
  );
}
