import { max } from 'd3';
import { Fragment, type ReactElement, useMemo, useState } from 'react';
import {
  type Both,
  type Comparison,
  mapBoth,
  type OneSidedStep,
  type SideName,
  SIDES,
} from '../../analysis/compare/comparison.ts';
import { describeOneSided } from '../../analysis/compare/wording.ts';
import { plural } from '../../common/format.ts';
import { moveCursor, useChoice } from '../state/store.ts';
import { Chart } from '../timeline/chart/Chart.tsx';
import { type Stack, stackOf } from '../timeline/layout.ts';
import { ScenarioMenu, Transport } from '../timeline/scenario-controls.tsx';
import { StepStrip } from '../timeline/StepStrip.tsx';
import { Spacer, Switch, Toolbar } from '../ui/controls.tsx';
import { Change, Sentence } from '../ui/marks.tsx';
import { ShortList } from '../ui/ShortList.tsx';
import { SIDE_LABELS } from './sides.ts';
import styles from './CompareView.module.css';

/** A step that does nothing on one side looks like a saving in the charts, so it is said right beneath them. */
function OneSidedSteps({ steps }: { readonly steps: readonly OneSidedStep[] }): ReactElement | null {
  if (steps.length === 0) return null;
  return (
    <details className={styles.oneSided} open={steps.length <= 2}>
      <summary>
        {plural(steps.length, 'step works', 'steps work')} on one side only, so later totals are not like for like.
      </summary>
      <ShortList items={steps} initially={10}>
        {(step) => (
          <button type="button" onClick={() => moveCursor(step.step)}>
            <Sentence text={describeOneSided(step)} />
          </button>
        )}
      </ShortList>
    </details>
  );
}

const MOST_STEP_FIGURES = 30;

/** The inspector shows the open repository, so a block of the other side opens it only where that is the same text. */
function withSharedSourcesOnly(stack: Stack, { sources }: Comparison, side: SideName): Stack {
  const changed = new Set(sources.map((change) => change[side]?.source));
  const blocks = stack.blocks.map((block) =>
    changed.has(block.piece.source) ? { ...block, piece: { ...block.piece, source: undefined } } : block,
  );
  return { ...stack, blocks };
}

/** Two tall stacks hide a small difference, so it is written under each step at which it changes. */
function StepChanges({ stacks }: { readonly stacks: Both<Stack> }): ReactElement {
  const changes = stacks.after.totals.map((total, step) => total - (stacks.before.totals[step] ?? 0));
  return (
    <ol aria-label="Change in the window at each step" className={styles.stepChanges}>
      {changes.map((change, step) => (
        <li key={step}>
          {change === changes[step - 1] ? (
            <span className="visually-hidden">The same</span>
          ) : (
            <Change tokens={change} />
          )}
        </li>
      ))}
    </ol>
  );
}

interface TwinChartsProps {
  readonly comparison: Comparison;
  readonly open: SideName;
  readonly cursor: number;
}

/** Both sessions on one scale, with one cursor. */
export function TwinCharts({ comparison, open, cursor }: TwinChartsProps): ReactElement {
  const { sessions } = comparison;
  const [playing, setPlaying] = useState(false);
  const [withBaseline, setWithBaseline] = useChoice('compareBaseline');
  const stacks = useMemo(
    () =>
      mapBoth(comparison.sessions, (session, side) => {
        const stack = stackOf(session, withBaseline);
        return side === open ? stack : withSharedSourcesOnly(stack, comparison, side);
      }),
    [comparison, withBaseline, open],
  );
  const observed = withBaseline ? sessions.after.steps.map(({ step }) => step?.observedTokens ?? 0) : [];
  const top = max([...stacks.before.totals, ...stacks.after.totals, ...observed]);
  return (
    <>
      <Toolbar>
        <Transport playing={playing} onPlaying={setPlaying} />
        <ScenarioMenu />
        <Spacer />
        <Switch checked={withBaseline} onChange={setWithBaseline}>
          Baseline and chat
        </Switch>
      </Toolbar>
      <div className={styles.twins}>
        {SIDES.map((side) => (
          <Fragment key={side}>
            <h3 className="eyebrow">{SIDE_LABELS[side]}</h3>
            <Chart
              label={SIDE_LABELS[side]}
              session={sessions[side]}
              stack={stacks[side]}
              cursor={cursor}
              onCursor={moveCursor}
              top={top}
              future={playing ? 'faded' : 'shown'}
            />
          </Fragment>
        ))}
        <StepStrip session={sessions.after} cursor={cursor} />
        {sessions.after.steps.length <= MOST_STEP_FIGURES && <StepChanges stacks={stacks} />}
      </div>
      <OneSidedSteps steps={comparison.oneSidedSteps} />
    </>
  );
}
