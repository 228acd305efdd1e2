import type { ReactElement } from 'react';
import { Sentence } from '../ui/Sentence.tsx';
import styles from './Inspector.module.css';

/** Sentences from the first cause to the last. */
export function Chain({ reason }: { readonly reason: readonly string[] }): ReactElement {
  return (
    <ol className={styles.chain}>
      {reason.map((sentence, index) => (
        <li key={index}>
          <Sentence text={sentence} />
        </li>
      ))}
    </ol>
  );
}
