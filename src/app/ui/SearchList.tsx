import { Command } from 'cmdk';
import type { ReactElement, ReactNode } from 'react';
import styles from './overlays.module.css';

export interface Choice {
  readonly key: string;
  readonly label: ReactNode;
  readonly hint?: string;
  readonly onSelect: () => void;
}

interface SearchListProps {
  readonly label: string;
  readonly search: string;
  readonly onSearch: (search: string) => void;
  /** Already narrowed to the search: the full list may be too long to leave the worker. */
  readonly choices: readonly Choice[];
}

export function SearchList({ label, search, onSearch, choices }: SearchListProps): ReactElement {
  return (
    <Command label={label} shouldFilter={false} loop>
      <Command.Input className={styles.search} placeholder={label} value={search} onValueChange={onSearch} />
      <Command.List className={styles.choices}>
        {choices.map(({ key, label: content, hint, onSelect }) => (
          <Command.Item key={key} value={key} className={styles.item} onSelect={onSelect}>
            {content}
            {hint && <span className={styles.hint}>{hint}</span>}
          </Command.Item>
        ))}
      </Command.List>
      {choices.length === 0 && <p className={`${styles.item} faint`}>Nothing matches.</p>}
    </Command>
  );
}
