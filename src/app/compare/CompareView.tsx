import { type ReactElement, useCallback, useState } from 'react';
import { otherSide } from '../../insights/compare/both.ts';
import type { Comparison, SideName } from '../../insights/compare/comparison.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { select, useStore } from '../state/store.ts';
import { EmptyState } from '../ui/controls.tsx';
import { ChangePanel } from './changes/ChangePanel.tsx';
import { CompareToolbar } from './CompareToolbar.tsx';
import styles from './CompareView.module.css';
import { DiffDialog, type Shown } from './DiffDialog.tsx';
import { Invitation } from './Invitation.tsx';
import { OtherSideDrop } from './OtherSideDrop.tsx';
import { type Sides, useSides } from './sides.ts';
import { StepWaterfall } from './StepWaterfall.tsx';
import { TwinCharts } from './TwinCharts.tsx';
import { VerdictBand } from './VerdictBand.tsx';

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
      <VerdictBand comparison={comparison} />
      <div className={styles.columns}>
        <div className={styles.charts}>
          <TwinCharts comparison={comparison} open={open} cursor={cursor} />
          <StepWaterfall comparison={comparison} cursor={cursor} onOpen={openSource} />
        </div>
        <ChangePanel comparison={comparison} onOpen={openSource} onShow={show} />
      </div>
      {shown && <DiffDialog shown={shown} sources={comparison.sources} onClose={() => show(undefined)} />}
    </>
  );
}

function Compared({ sides, other }: { readonly sides: Sides; readonly other: string }): ReactElement {
  const { data, error } = useAnswer('comparison', other, sides.open === 'before');
  return (
    <>
      <CompareToolbar sides={sides} comparison={data} />
      {data ? (
        <Drawn comparison={data} open={sides.open} />
      ) : (
        <EmptyState title={error ? 'These two cannot be compared' : 'Comparing…'}>{error?.message}</EmptyState>
      )}
    </>
  );
}

export function CompareView(): ReactElement {
  const sides = useSides();
  return (
    <OtherSideDrop side={otherSide(sides.open)}>
      {sides.other === undefined ? <Invitation sides={sides} /> : <Compared sides={sides} other={sides.other} />}
    </OtherSideDrop>
  );
}
