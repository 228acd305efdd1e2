import type { ReactElement, ReactNode } from 'react';
import styles from './Inspector.module.css';

export function Part({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactElement {
  return (
    <section aria-label={title} className={styles.part}>
      <h3 className="eyebrow">{title}</h3>
      {children}
    </section>
  );
}
