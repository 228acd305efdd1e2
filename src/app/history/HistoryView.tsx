import { FolderOpen } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { describeEnd, describeHistory, type History } from '../../analysis/history/history.ts';
import { formatNumber, plural } from '../../common/format.ts';
import { CATEGORY_LABELS } from '../../model/categories.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { chooseFolder } from '../intake/incoming.ts';
import { receive } from '../intake/receive.ts';
import { IS_EXPORT } from '../share/hosting.ts';
import { showView, useChoice, useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Segments } from '../ui/controls.tsx';
import { Sentence, Swatch } from '../ui/marks.tsx';
import { categoriesIn, hasDates } from './chart-layout.ts';
import { CommitPanel } from './CommitPanel.tsx';
import { HistoryChart } from './HistoryChart.tsx';
import { compareCommits, type CommitPick, pickedCommits, pickOfRange, rangeOf } from './picks.ts';
import { useTurns } from './use-turns.ts';
import styles from './HistoryView.module.css';

const AXES = [
  { value: 'date', label: 'By date' },
  { value: 'change', label: 'By change' },
] as const;

async function chooseClone(): Promise<void> {
  await receive(await chooseFolder());
  showView('history');
}

function NoHistory({ problem }: { readonly problem?: string }): ReactElement {
  const repo = useStore((state) => state.repo);
  if (IS_EXPORT) return <EmptyState title="This page was exported without its history." />;
  const cause = repo?.kind === 'zip' ? 'This zip holds no history.' : `\`${repo?.name}\` came without git's history.`;
  return (
    <EmptyState title={problem ? 'The history cannot be read' : 'When did it grow, and through which change?'}>
      <p>
        <Sentence text={problem ?? `${cause} Drop the folder of a git clone, the one that has \`.git\` in it.`} />
      </p>
      <Button look="primary" icon={FolderOpen} onClick={() => void chooseClone()}>
        Choose a folder
      </Button>
    </EmptyState>
  );
}

interface ReadingProps {
  readonly history?: History;
  readonly isPaused: boolean;
  readonly onPause: (isPaused: boolean) => void;
}

function Reading({ history: { read = 0, total = 0 } = {} as History, isPaused, onPause }: ReadingProps): ReactElement {
  return (
    <div className={styles.reading}>
      <div>
        <h2>{isPaused ? 'Stopped' : 'Reading the history'}</h2>
        <p className="figure">
          <progress aria-label="Commits read" max={total} value={read > 0 || isPaused ? read : undefined} />
          {read > 0 ? `${formatNumber(read)} of ${plural(total, 'commit')}` : `${plural(total, 'commit')} found`}
        </p>
      </div>
      <Button onClick={() => onPause(!isPaused)}>{isPaused ? 'Continue' : 'Cancel'}</Button>
    </div>
  );
}

function Legend({ history, pick }: { readonly history: History; readonly pick: CommitPick }): ReactElement {
  const { byCategory = {} } = pickedCommits(history.commits, pick).at(-1) ?? history.newest ?? {};
  return (
    <dl aria-label="At start" className={styles.legend}>
      {categoriesIn(history).map((category) => (
        <div key={category}>
          <dt>
            <Swatch category={category} /> {CATEGORY_LABELS[category]}
          </dt>
          <dd className="figure">{formatNumber(byCategory[category] ?? 0)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Drawn({ history, progress }: { readonly history: History; readonly progress?: ReactElement }): ReactElement {
  const { commits } = history;
  const [axis, setAxis] = useChoice('historyAxis');
  const compared = useStore((state) => state.commits);
  // Older commits join at the front while the walk goes on, so a pick counts from the end.
  const [fromEnd, setFromEnd] = useState<CommitPick>();
  const mirrored = ({ anchor, head }: CommitPick): CommitPick => {
    const mirror = (index: number): number => Math.max(0, commits.length - 1 - index);
    return { anchor: mirror(anchor), head: mirror(head) };
  };
  const pick = fromEnd ? mirrored(fromEnd) : pickOfRange(commits, compared);
  function onPick(next: CommitPick): void {
    if (next.anchor !== pick.anchor || next.head !== pick.head) setFromEnd(mirrored(next));
  }
  function onOpen(next: CommitPick): void {
    onPick(next);
    compareCommits(rangeOf(pickedCommits(commits, next)));
  }
  const [answer, detail] = describeHistory(history);
  const end = describeEnd(history);
  return (
    <div role="group" aria-label="History of the start" aria-busy={!!progress} className={styles.history}>
      <div className={styles.main}>
        <header className={styles.head}>
          {progress ?? (
            <div>
              <h2>{answer}</h2>
              <p>{detail}</p>
            </div>
          )}
          {hasDates(history) && <Segments label="Axis" value={axis} options={AXES} onChange={setAxis} />}
        </header>
        {end && (
          <p role="note" className={styles.end}>
            <Sentence text={end} />
          </p>
        )}
        <HistoryChart {...{ history, pick, onPick, onOpen }} isByDate={axis === 'date' && hasDates(history)} />
        <footer className={styles.foot}>
          <Legend history={history} pick={pick} />
          <p id="history-keys" className="small-print">
            {IS_EXPORT
              ? 'Arrow keys move, and with Shift they pick a range.'
              : 'Click a commit or drag a range to compare. Keys: arrows, Shift, Enter.'}
          </p>
        </footer>
      </div>
      {commits.length > 0 && <CommitPanel {...{ commits, pick, onPick, onOpen }} />}
    </div>
  );
}

export function HistoryView(): ReactElement {
  const [isPaused, setPaused] = useState(false);
  const turn = useTurns(useAnswer('history'), isPaused);
  const history = turn?.value;
  if (turn?.isDone && !history) return <NoHistory problem={turn.problem} />;
  const progress = turn?.isDone ? undefined : <Reading history={history} isPaused={isPaused} onPause={setPaused} />;
  return history?.newest ? (
    <Drawn history={history} progress={progress} />
  ) : (
    <div className={styles.head}>{progress}</div>
  );
}
