import { GitCompareArrows } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { dayOf, type HistoryCommit, largestJumps, shortId, sumChanges } from '../../analysis/history/history.ts';
import { formatNumber, formatSize, plural } from '../../common/format.ts';
import { totalTokens } from '../../model/categories.ts';
import { describeGaps } from '../../model/gap.ts';
import { Change, PathLabel, Swatch } from '../ui/marks.tsx';
import { useChoice } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { Segments } from '../ui/controls.tsx';
import { VirtualList } from '../ui/VirtualList.tsx';
import { compareCommits, type CommitPick, pickedCommits, pickOf, rangeOf } from './picks.ts';
import styles from './HistoryView.module.css';

const SOURCES_SHOWN = 3;
const ROW_HEIGHT = 46;

/** Its height never changes, so that the list below stays under the pointer. */
function Picked({ picked }: { readonly picked: readonly HistoryCommit[] }): ReactElement | null {
  const [first, last] = [picked[0], picked.at(-1)];
  if (!first || !last) return null;
  const sources = sumChanges(picked);
  const shown = sources.length > SOURCES_SHOWN + 1 ? sources.slice(0, SOURCES_SHOWN) : sources;
  const rest = sources.slice(shown.length);
  const range = rangeOf(picked);
  return (
    <section aria-label="Picked" className={styles.picked}>
      <p className="faint truncate">
        {first === last ? (
          <>
            <code>{shortId(last.commit)}</code> · {dayOf(last)} · <bdi>{last.author}</bdi>
          </>
        ) : (
          `${dayOf(first)} to ${dayOf(last)}`
        )}
      </p>
      <h3 className="truncate" title={last.subject}>
        {first === last ? last.subject : plural(picked.length, 'change')}
      </h3>
      <p className={styles.total} title={describeGaps(last.gaps) || undefined}>
        {last.change === undefined ? (
          'The history begins at '
        ) : (
          <>
            <Change tokens={totalTokens(sources)} /> tokens, to{' '}
          </>
        )}
        <strong>{formatSize(last.startTokens, last.unknownAtStart + last.gaps.length > 0)}</strong>
      </p>
      <ul className={styles.sources}>
        {shown.map(({ label, category, tokens }, index) => (
          <li key={index}>
            <Swatch category={category} /> <PathLabel path={label} /> <Change tokens={tokens} />
          </li>
        ))}
        {rest.length > 0 && (
          <li className="faint">
            {formatNumber(rest.length)} more <Change tokens={totalTokens(rest)} />
          </li>
        )}
      </ul>
      {range && (
        <Button icon={GitCompareArrows} onClick={() => compareCommits(range)}>
          Open in Compare
        </Button>
      )}
    </section>
  );
}

interface CommitPanelProps {
  readonly commits: readonly HistoryCommit[];
  readonly pick: CommitPick;
  readonly onPick: (pick: CommitPick) => void;
  readonly onOpen: (pick: CommitPick) => void;
}

const ORDERS = [
  { value: 'largest', label: 'Largest' },
  { value: 'newest', label: 'Newest' },
] as const;

export function CommitPanel({ commits, pick, onPick, onOpen }: CommitPanelProps): ReactElement {
  const [order, setOrder] = useChoice('historyOrder');
  const listed = useMemo(
    () => (order === 'largest' ? largestJumps(commits, Infinity) : commits.toReversed()),
    [commits, order],
  );
  const picked = pickedCommits(commits, pick);
  return (
    <div className={styles.panel}>
      <Picked picked={picked} />
      <div className={styles.listHead}>
        <h3 className="eyebrow">{plural(listed.length, 'change')}</h3>
        <Segments label="Order" value={order} options={ORDERS} onChange={setOrder} />
      </div>
      <VirtualList label="Changes" items={listed} rowHeight={ROW_HEIGHT} className={styles.list}>
        {(commit) => {
          const own = pickOf(commits.indexOf(commit));
          return (
            <button
              type="button"
              className={styles.row}
              aria-current={picked.includes(commit) || undefined}
              onPointerMove={() => onPick(own)}
              onFocus={() => onPick(own)}
              onClick={() => onOpen(own)}
            >
              <span className="truncate">{commit.subject}</span>
              {commit.change === undefined ? <span /> : <Change tokens={commit.change} />}
              <span className="small-print truncate">
                {dayOf(commit)} · <bdi>{commit.author}</bdi>
              </span>
              <span className="small-print figure">{formatNumber(commit.startTokens)}</span>
            </button>
          );
        }}
      </VirtualList>
    </div>
  );
}
