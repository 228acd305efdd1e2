import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import type { Session } from '../../model/session.ts';
import { moveCursor } from '../state/store.ts';
import { Chart } from '../timeline/chart/Chart.tsx';
import { stackOf, type StepProps } from '../timeline/layout.ts';
import { Legend } from '../timeline/Legend.tsx';
import { StepStrip } from '../timeline/StepStrip.tsx';
import { Switch } from '../ui/controls.tsx';
import { useSize } from '../ui/hooks.ts';
import styles from './Stage.module.css';

interface StageProps extends StepProps {
  /** The last step that the room has seen. */
  readonly reached: number;
  /** Draws the conversation even while the client's baseline is hidden. */
  readonly withChat?: boolean;
  readonly heading: ReactNode;
  /** What stands beside the chart. */
  readonly children: ReactNode;
}

function withoutBaseline(session: Session): Session {
  const steps = session.steps.map((step) => ({
    ...step,
    loads: step.loads.filter(({ category }) => category !== 'baseline'),
  }));
  return { ...session, steps };
}

/** The timeline so far. Later steps are left out altogether, so not even the axis hints at what they bring. */
export function Stage({ session, cursor, reached, withChat = false, heading, children }: StageProps): ReactElement {
  const [withBaseline, setWithBaseline] = useState(false);
  const [measureLetter, { height: fontSize }] = useSize();
  const seen = useMemo(() => ({ ...session, steps: session.steps.slice(0, reached + 1) }), [session, reached]);
  const stack = useMemo(
    () => stackOf(withBaseline ? seen : withoutBaseline(seen), withBaseline || withChat),
    [seen, withBaseline, withChat],
  );
  const result = seen.steps[cursor];
  return (
    <div className={styles.stage}>
      <div className={styles.heading} aria-live="polite">
        {heading}
      </div>
      <div className={styles.plot}>
        <span ref={measureLetter} className={styles.letter} />
        <Chart
          label="Timeline"
          session={seen}
          stack={stack}
          cursor={cursor}
          onCursor={moveCursor}
          future="faded"
          fontSize={fontSize || undefined}
        />
        <StepStrip session={seen} cursor={cursor} />
      </div>
      {children}
      <div className={styles.key}>
        {result && <Legend stack={stack} cursor={cursor} result={result} />}
        <Switch checked={withBaseline} onChange={setWithBaseline}>
          {withChat ? 'Baseline' : 'Baseline and chat'}
        </Switch>
      </div>
    </div>
  );
}
