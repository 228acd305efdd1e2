import { type ReactElement, useMemo, useState } from 'react';
import { budgetOf, listingOf, type Session } from '../../model/session.ts';
import type { Overview } from '../../worker/queries/timeline.ts';
import { useAnswer, useIsTourComing } from '../engine/use-answer.ts';
import { moveStep } from '../state/history.ts';
import { moveCursor, useChoice, useStore } from '../state/store.ts';
import { Segments, Spacer, Switch, Toolbar } from '../ui/controls.tsx';
import { ListingBudget, ReinjectionBudget } from './budgets.tsx';
import { Chart } from './chart/Chart.tsx';
import { Lanes } from './Lanes.tsx';
import { type Stack, stackOf, steadyTop, type StepProps } from './layout.ts';
import { Ledger } from './Ledger.tsx';
import { Legend } from './Legend.tsx';
import { AddStep, ScenarioMenu, StepActions, Transport } from './scenario-controls.tsx';
import { StepStrip } from './StepStrip.tsx';
import styles from './TimelineView.module.css';

const LANES = { value: 'lanes', label: 'Sources over time' } as const;

/** Each is offered where the session has that kind of budget. */
const BUDGET_PANELS = [
  { kind: 'reinjection', value: 'reinjection', label: 'Re-injection budget' },
  { kind: 'skill-list', value: 'listing', label: 'Skill list budget' },
] as const;

interface LowerPanelProps extends StepProps {
  readonly stack: Stack;
  /** Where a drag began. The panel stays until it ends, or it would flicker at each compaction on the way. */
  readonly draggedFrom?: number;
}

function LowerPanel({ session, stack, cursor, draggedFrom = cursor }: LowerPanelProps): ReactElement {
  // A compaction opens its budget, and leaving it brings back what was chosen before.
  const [elsewhere, setElsewhere] = useChoice('timelinePanel');
  const [atCompaction, setAtCompaction] = useChoice('compactionPanel');
  const compacts = Boolean(session.steps[draggedFrom]?.compaction?.skills.length);
  const options = [LANES, ...BUDGET_PANELS.filter(({ kind }) => budgetOf(session, kind))];
  const { value: panel } = options.find(({ value }) => value === (compacts ? atCompaction : elsewhere)) ?? LANES;
  return (
    <>
      <Toolbar>
        <Segments
          label="Lower panel"
          value={panel}
          options={options}
          onChange={compacts ? setAtCompaction : setElsewhere}
        />
        <Spacer />
        {panel === 'lanes' && (
          <span className={styles.laneKey} aria-hidden>
            <i /> cut &ensp;{' '}
            <b className="toned" data-tone="bad">
              ×
            </b>{' '}
            left the window
          </span>
        )}
      </Toolbar>
      {panel === 'lanes' && <Lanes stack={stack} cursor={cursor} />}
      {panel === 'reinjection' && <ReinjectionBudget session={session} cursor={cursor} />}
      {panel === 'listing' && <ListingBudget listing={listingOf(session)} />}
    </>
  );
}

/** Whether the user's own files, as in a lesson or a small repository, would be a sliver on top of the baseline. */
function isSlight(session: Session, toCome = 0): boolean {
  const own = Math.max(0, ...stackOf(session, false).totals) + toCome;
  return useStore.getState().lesson !== undefined || (own > 0 && own < (session.steps[0]?.windowTokens ?? 0) / 5);
}

function dragStep(from: number, to: number): void {
  moveStep(from, to);
  moveCursor(to);
}

function Timeline({ session, roomForTour }: Overview): ReactElement | null {
  // A step that was just added is beyond the session until the worker has answered.
  const cursor = useStore((state) => Math.min(state.cursor, session.steps.length - 1));
  const isTourComing = useIsTourComing(session);
  const [room] = useState(isTourComing ? roomForTour : undefined);
  const stepsAreTour = useStore((state) => state.stepsAreTour);
  const [playing, setPlaying] = useState(false);
  const [draggedFrom, setDraggedFrom] = useState<number>();
  const [chosenGrey, setWithGrey] = useChoice('timelineBaseline');
  // The first session with steps decides, so that the baseline does not come and go with the user's changes.
  const [decided, decide] = useState<boolean>();
  const slight = decided ?? isSlight(session, isTourComing ? room : 0);
  if (decided === undefined && session.steps.length > 1) decide(slight);
  // A transcript's usage covers the whole window, so it needs the grey parts beneath it.
  const withGrey = chosenGrey ?? (session.steps.some(({ step }) => step?.observedTokens) || !slight);
  const [wholeWindow, setWholeWindow] = useChoice('timelineWholeWindow');
  const stack = useMemo(() => stackOf(session, withGrey), [session, withGrey]);
  const result = session.steps[cursor];
  if (!result) return null;
  const top = stepsAreTour && room !== undefined ? steadyTop(stack, room) : undefined;
  return (
    <div className={styles.timeline} aria-busy={isTourComing}>
      <div className={styles.charts}>
        <Toolbar>
          <Transport playing={playing} onPlaying={setPlaying} />
          <AddStep />
          <ScenarioMenu />
          <Spacer />
          <Switch checked={withGrey} onChange={setWithGrey}>
            Baseline and chat
          </Switch>
          <Switch checked={wholeWindow} onChange={setWholeWindow}>
            Whole window
          </Switch>
        </Toolbar>
        <div className={styles.plot}>
          <Legend stack={stack} cursor={cursor} result={result} />
          <Chart
            label="Timeline"
            session={session}
            stack={stack}
            cursor={cursor}
            onCursor={moveCursor}
            onDrag={setDraggedFrom}
            top={wholeWindow ? session.window : top}
            future={playing ? 'faded' : 'shown'}
          />
          <StepStrip session={session} cursor={cursor} onMove={dragStep} />
        </div>
        <LowerPanel session={session} stack={stack} cursor={cursor} draggedFrom={draggedFrom} />
      </div>
      <Ledger session={session} cursor={cursor} result={result} actions={<StepActions />} />
    </div>
  );
}

export function TimelineView(): ReactElement | undefined {
  const overview = useAnswer('overview').data;
  return overview && <Timeline {...overview} />;
}
