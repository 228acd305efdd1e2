import type { ReactElement } from 'react';
import type { FileDiff } from '../../edit/file-changes.ts';
import { Badge, PathLabel } from '../ui/marks.tsx';
import { TextDiff } from '../ui/TextDiff.tsx';
import styles from './refactor/refactor.module.css';

/** What a change does to each file. The file named `first` leads, and then come the new ones. */
export function FileDiffs({ diffs, first }: { readonly diffs: readonly FileDiff[]; first?: string }): ReactElement {
  const rank = ({ path, status }: FileDiff): number => (path === first ? 0 : status === 'added' ? 1 : 2);
  return (
    <div role="region" aria-label="Changes" tabIndex={0} className={styles.diffs}>
      {diffs
        .toSorted((a, b) => rank(a) - rank(b))
        .map(({ path, status, from, texts }) => (
          <div key={path}>
            <h3 className="control-line">
              <PathLabel path={path} /> <Badge tone={status === 'added' ? 'good' : 'plain'}>{status}</Badge>
            </h3>
            {from !== undefined && <p className="faint truncate">from {from}</p>}
            {texts && <TextDiff label={`Changes to ${path}`} {...texts} />}
          </div>
        ))}
    </div>
  );
}
