import { type ReactElement, type ReactNode, useState } from 'react';
import { formatNumber } from '../../common/format.ts';
import { Button } from './Button.tsx';

interface ShortListProps<Item> {
  readonly items: readonly Item[];
  readonly initially?: number;
  readonly className?: string;
  readonly children: (item: Item, index: number) => ReactNode;
}

/** A list that shows its first rows, and more on request. For rows of any height. */
export function ShortList<Item>({ items, initially = 30, className, children }: ShortListProps<Item>): ReactElement {
  const [shown, setShown] = useState(initially);
  return (
    <ul className={className}>
      {items.slice(0, shown).map((item, index) => (
        <li key={index}>{children(item, index)}</li>
      ))}
      {items.length > shown && (
        <li>
          <Button look="quiet" onClick={() => setShown(Math.max(shown * 4, 100))}>
            Show more ({formatNumber(items.length - shown)} left)
          </Button>
        </li>
      )}
    </ul>
  );
}
