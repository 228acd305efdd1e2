import type { ReactElement } from 'react';
import { formatChange } from '../../common/format.ts';
import styles from './CompareView.module.css';

/** A change in tokens, in the colour of a saving or of a cost. */
export function Change({ tokens }: { readonly tokens: number }): ReactElement {
  return (
    <span className={`${styles.change} figure`} data-sign={Math.sign(tokens)}>
      {formatChange(tokens)}
    </span>
  );
}
