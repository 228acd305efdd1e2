import { CircleCheck, Download, OctagonAlert, WandSparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeHarms } from '../../analysis/safety/harm.ts';
import { formatNumber, formatShare, plural } from '../../common/format.ts';
import { CUT_SHORT, type Plan } from '../../edit/plan/change.ts';
import type { Outcome } from '../../edit/plan/plan.ts';
import { ask } from '../engine/client.ts';
import { download, fileName } from '../share/download.ts';
import { change } from '../state/history.ts';
import { currentSubject, notify, notifyFailure, showView, useChoice } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { Sentence } from '../ui/marks.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { flippedFor, keyOf } from './ticks.ts';
import styles from './plan.module.css';

function apply({ changes }: Plan, { ids, before, after, edits }: Outcome): void {
  // What was turned down comes up again in the next plan, and stays turned down.
  const refused = changes.filter(({ id, ticked }) => ticked && !ids.includes(id));
  change({ edits, planFlipped: refused.map(keyOf) });
  // The button is about to be disabled, and would take the keyboard's place with it.
  document.getElementById('view')?.focus();
  notify({
    tone: 'info',
    title: `Made ${plural(ids.length, 'change')}, from ${formatNumber(before)} to ${formatNumber(after)} tokens`,
    detail: 'Your own files stay as they are until you download the patch, from the menu of edited files.',
    action: { label: 'Compare', run: () => showView('compare') },
  });
}

async function saveBrief({ ids }: Outcome): Promise<void> {
  download(await fileName('plan', 'md'), await ask('planAsMarkdown', currentSubject(), [ids]), 'text/markdown');
}

function Target({ plan }: { readonly plan: Plan }): ReactElement {
  const [target, setTarget] = useChoice('planTarget');
  async function pick(tokens: number): Promise<void> {
    change({ planFlipped: flippedFor(plan.changes, await ask('planForTarget', currentSubject(), [tokens])) });
  }
  return (
    <form
      className={styles.target}
      onSubmit={(event) => {
        event.preventDefault();
        if (target !== undefined) pick(target).catch((error: unknown) => notifyFailure('Could not pick', error));
      }}
    >
      <NumberField kind="tokens" value={target} onChange={setTarget} placeholder="tokens">
        {(input) => (
          <>
            <label className="control-line soft">Target {input}</label>
            <Button type="submit" disabled={target === undefined} title="Tick the least risky changes that reach it">
              Pick changes
            </Button>
          </>
        )}
      </NumberField>
    </form>
  );
}

function Gauge({ before, after, target }: Pick<Outcome, 'before' | 'after'> & { target?: number }): ReactElement {
  const share = (tokens: number): string => `${Math.min(tokens / before, 1) * 100}%`;
  return (
    <div className={styles.gauge} aria-hidden>
      <span style={{ width: share(after) }} />
      {target !== undefined && <i style={{ left: share(target) }} />}
    </div>
  );
}

function describeTarget(after: number, target: number): string {
  return after <= target ? 'That meets the target.' : `That is ${formatNumber(after - target)} over the target.`;
}

interface PlanResultProps {
  readonly plan: Plan;
  readonly outcome: Outcome;
  /** The outcome is still that of earlier ticks or files. */
  readonly isOutdated: boolean;
}

/** What the ticked changes do together, as the engine measures it, and whether they are safe. */
export function PlanResult({ plan, outcome, isOutdated }: PlanResultProps): ReactElement {
  const { ids, before, after, harms } = outcome;
  const [target] = useChoice('planTarget');
  const isReady = ids.length > 0 && !isOutdated;
  return (
    <section aria-label="Result" aria-busy={isOutdated} className={styles.result}>
      <div aria-live="polite">
        <p className="soft">
          <strong className={`${styles.after} figure`}>{formatNumber(after)}</strong> tokens at start
          {ids.length > 0
            ? `, down ${formatShare((before - after) / before)} from ${formatNumber(before)}.`
            : ', with nothing ticked.'}{' '}
          {target !== undefined && describeTarget(after, target)} {plan.isCutShort && ids.length > 0 && CUT_SHORT}
        </p>
        <Gauge before={before} after={after} target={target} />
        {describeHarms(harms).map((sentence) => (
          <p key={sentence} className={`${styles.safety} toned`} data-tone="bad">
            <OctagonAlert aria-hidden /> <Sentence as="span" text={sentence} />
          </p>
        ))}
        {harms.length === 0 && (
          <p className={`${styles.safety} soft`}>
            <CircleCheck aria-hidden color="var(--good)" />
            No standing rule is lost, and no reference breaks.
          </p>
        )}
      </div>
      <div className={styles.actions}>
        <Target plan={plan} />
        <Button
          icon={Download}
          disabled={isOutdated}
          title="Markdown that a person or a coding agent can carry out"
          onClick={() => void saveBrief(outcome).catch((error: unknown) => notifyFailure('Could not save it', error))}
        >
          Brief
        </Button>
        <Button look="primary" icon={WandSparkles} disabled={!isReady} onClick={() => apply(plan, outcome)}>
          Apply {plural(ids.length, 'change')}
        </Button>
      </div>
    </section>
  );
}
