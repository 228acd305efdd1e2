import { Check, Copy } from 'lucide-react';
import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { changeOf, type Comparison, otherSide, type SideName } from '../../analysis/compare/comparison.ts';
import { waterfallAt } from '../../analysis/compare/waterfall.ts';
import { describeStep } from '../../analysis/timeline/describe-step.ts';
import { ask } from '../engine/client.ts';
import { currentSubject, notifyFailure, select, useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/controls.tsx';
import { Change, Sentence } from '../ui/marks.tsx';
import { ChangePanel } from './ChangePanel.tsx';
import type { ListProps } from './ChangeRow.tsx';
import { DiffDialog, type Shown } from './DiffDialog.tsx';
import { Invitation, OtherSideDrop } from './other-side.tsx';
import { comparedRefOf, sharedSideNames, useComparison, useSides } from './sides.ts';
import { TwinCharts } from './TwinCharts.tsx';
import { WaterfallChart } from './WaterfallChart.tsx';
import styles from './CompareView.module.css';

const COPIED_MS = 2000;

function CopyMarkdown(): ReactElement {
  const [copied, setCopied] = useState(false);
  const { other = '', open } = useSides();
  async function copy(): Promise<void> {
    const subject = { ...currentSubject(), ref: comparedRefOf(useStore.getState()) };
    const markdown = sharedSideNames(useStore.getState()).then((names) =>
      ask('comparisonAsMarkdown', subject, [other, open === 'before', names]),
    );
    // Safari allows copying only during the click, so the clipboard is given a promise.
    const blob = markdown.then((text) => new Blob([text], { type: 'text/plain' }));
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  }
  return (
    <Button
      icon={copied ? Check : Copy}
      onClick={() => void copy().catch((error: unknown) => notifyFailure('The browser did not allow copying', error))}
    >
      Copy as Markdown
      <span role="status" className="visually-hidden">
        {copied && 'Copied'}
      </span>
    </Button>
  );
}

type StepWaterfallProps = Omit<ListProps, 'onShow'> & { readonly cursor: number };

/** Accounts for the difference between the two windows at the cursor. */
function StepWaterfall({ comparison, cursor, onOpen }: StepWaterfallProps): ReactElement {
  const { sessions, renames } = comparison;
  const waterfall = useMemo(() => waterfallAt(sessions, renames, cursor), [sessions, renames, cursor]);
  const { title } = describeStep(sessions.after.steps[cursor]?.step);
  return (
    <section aria-label="By source" className={styles.bySource}>
      <h3>
        <span className="truncate">
          <Sentence text={title} /> <span className="faint">· your files in the window</span>
        </span>
        <Change tokens={changeOf(waterfall)} />
      </h3>
      <WaterfallChart waterfall={waterfall} onOpen={onOpen} />
    </section>
  );
}

function Drawn({ comparison, open }: { readonly comparison: Comparison; readonly open: SideName }): ReactElement {
  // A step that was just added is beyond the sessions until the worker has answered.
  const cursor = useStore((state) => Math.min(state.cursor, comparison.sessions.after.steps.length - 1));
  const [shown, show] = useState<Shown>();

  /** A source whose text and moment are the same has no diff, so the inspector shows it. */
  const openSource = useCallback(
    (source: string): void => {
      const change = comparison.sources.find(({ before, after }) => (after ?? before)?.source === source);
      if (change) show({ change });
      else select({ source });
    },
    [comparison],
  );

  return (
    <>
      <div className={styles.columns}>
        <div className={styles.charts}>
          <div className={styles.remarks}>
            <Sentence as="p" text={comparison.verdict.remarks.join(' ')} />
            <CopyMarkdown />
          </div>
          <TwinCharts comparison={comparison} open={open} cursor={cursor} />
          <StepWaterfall comparison={comparison} cursor={cursor} onOpen={openSource} />
        </div>
        <ChangePanel comparison={comparison} onOpen={openSource} onShow={show} />
      </div>
      {shown && <DiffDialog shown={shown} sources={comparison.sources} onClose={() => show(undefined)} />}
    </>
  );
}

function Compared({ open }: { readonly open: SideName }): ReactElement | null {
  const { data, error } = useComparison();
  return data ? <Drawn comparison={data} open={open} /> : error && <EmptyState title={error.message} />;
}

export function CompareView(): ReactElement {
  const sides = useSides();
  return (
    <OtherSideDrop side={otherSide(sides.open)}>
      {sides.other === undefined ? <Invitation sides={sides} /> : <Compared open={sides.open} />}
    </OtherSideDrop>
  );
}
