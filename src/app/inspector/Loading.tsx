import { clsx } from 'clsx';
import { type ReactElement, useMemo } from 'react';
import type { Inspection } from '../../analysis/inspect/inspection.ts';
import { windowEventsOf, type Presence, presenceOf } from '../../analysis/inspect/presence.ts';
import { WHEN_LABELS } from '../../analysis/sources/source-labels.ts';
import type { SourceRow } from '../../analysis/sources/source-rows.ts';
import { describeStep } from '../../analysis/timeline/describe-step.ts';
import { formatChange, formatNumber, formatSize, listOf } from '../../common/format.ts';
import type { Session } from '../../model/session.ts';
import { changeScenario } from '../state/history.ts';
import { moveCursor, useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { colourOf, Sentence } from '../ui/marks.tsx';
import { ShortList } from '../ui/ShortList.tsx';
import { Part } from './parts.tsx';
import styles from './Inspector.module.css';

/** Sentences from the first cause to the last. */
function Chain({ reason }: { readonly reason: readonly string[] }): ReactElement {
  return (
    <ol className={styles.chain}>
      {reason.map((sentence, index) => (
        <Sentence key={index} as="li" text={sentence} />
      ))}
    </ol>
  );
}

function figuresOf({ when, unknown, startTokens, onDemandTokens, textTokens }: SourceRow): Record<string, string> {
  if (when === 'never') return { 'Text not sent': formatNumber(textTokens) };
  if (when === 'start') return { Tokens: formatSize(startTokens, unknown) };
  return { 'At start': formatNumber(startTokens), 'On demand': formatSize(onDemandTokens, unknown) };
}

export function WhenItLoads({ row }: { readonly row: SourceRow }): ReactElement {
  const { when, reason, cause, plugin } = row;
  const plugins = useStore((state) => state.scenario.plugins) ?? [];
  return (
    <section aria-label="When it loads" className={styles.part}>
      <dl className={styles.figures}>
        {Object.entries({ Loads: WHEN_LABELS[when], ...figuresOf(row) }).map(([name, value]) => (
          <div key={name}>
            <dt className="small-print">{name}</dt>
            <dd className="figure">{value}</dd>
          </div>
        ))}
      </dl>
      <Chain reason={reason} />
      {cause === 'plugin-off' && plugin !== undefined && (
        <Button onClick={() => changeScenario({ plugins: [...plugins, plugin] })}>Switch the plugin on</Button>
      )}
    </section>
  );
}

function explain({ onDisk, bundledIn, declares }: Inspection): string {
  if (!onDisk) return 'There is no such file or source now. It may have been moved, removed or left out of the zip.';
  if (onDisk === 'folder') return 'This is a folder.';
  if (bundledIn) return 'A file in a skill’s folder costs nothing until it is read, or the skill names it with `@`.';
  return declares.length > 0
    ? 'The file itself costs nothing. What it declares may.'
    : 'This file’s text is not among the instructions that the client loads.';
}

export function NotASource({ inspection }: { readonly inspection: Inspection }): ReactElement {
  return (
    <div className={styles.part}>
      <Chain reason={[explain(inspection)]} />
    </div>
  );
}

const MOST_SPANS = 4;

/** "steps 2–5 and 9", for the steps at which a test holds. */
function stepsWhere(presence: readonly Presence[], wanted: readonly Presence[]): string | undefined {
  const holds = presence.map((state) => wanted.includes(state));
  if (holds.every(Boolean)) return 'throughout';
  const spans = holds.flatMap((on, from) => {
    if (!on || holds[from - 1]) return [];
    const to = (holds.includes(false, from) ? holds.indexOf(false, from) : holds.length) - 1;
    if (from === 0) return to === 0 ? 'at the start' : `from the start to step ${to}`;
    return from === to ? `at step ${from}` : `at steps ${from}–${to}`;
  });
  const named = spans.length > MOST_SPANS ? [...spans.slice(0, MOST_SPANS), 'later again'] : spans;
  return spans.length > 0 ? listOf(named) : undefined;
}

function summarise(presence: readonly Presence[]): string {
  const inWindow = stepsWhere(presence, ['whole', 'cut']);
  const aside = stepsWhere(presence, ['aside']);
  if (inWindow) return `In the window ${inWindow}.`;
  if (aside) return `In a subagent’s window ${aside}.`;
  return presence.includes('listed') ? 'Listed, but no step loads its body.' : 'No step loads it.';
}

interface InScenarioProps {
  readonly session: Session;
  readonly id: string;
  readonly row?: SourceRow;
}

export function InScenario({ session, id, row }: InScenarioProps): ReactElement | null {
  const cursor = useStore((state) => state.cursor);
  const presence = useMemo(() => presenceOf(session, id), [session, id]);
  const events = useMemo(() => windowEventsOf(session, id), [session, id]);
  if (events.length === 0 && (!row || row.when === 'never')) return null;
  const current = events.findLast(({ step }) => step <= cursor) ?? events[0];
  return (
    <Part title="In this scenario">
      <div aria-hidden className={styles.strip} style={colourOf(row?.category ?? 'memory')}>
        {presence.map((state, step) => (
          <span key={step} className={clsx(styles[state], step === cursor && styles.cursor)} />
        ))}
      </div>
      <p>{summarise(presence)}</p>
      <ShortList items={events} initially={5}>
        {(event) => {
          const { step, what, tokens, unknown, reason } = event;
          const isNews = event === current && reason.join() !== row?.reason.join();
          return (
            <>
              <button type="button" className={styles.row} onClick={() => moveCursor(step)}>
                <span className={styles.step}>{step}</span>{' '}
                <Sentence as="span" className="truncate" text={describeStep(session.steps[step]?.step).title} />{' '}
                <span className={styles.what}>{what}</span>{' '}
                <span className="figure">{formatSize(tokens, unknown, formatChange)}</span>
              </button>
              {isNews && (
                <div className={styles.because}>
                  <Chain reason={reason} />
                </div>
              )}
            </>
          );
        }}
      </ShortList>
    </Part>
  );
}
