import { Play } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { formatDollars } from '../../analysis/cost/cost.ts';
import type { UsageReport } from '../../analysis/usage/usage.ts';
import { formatNumber, formatShort, plural } from '../../common/format.ts';
import { countOutcome } from '../../model/categories.ts';
import type { SessionTotals } from '../../model/usage.ts';
import { RowButton } from '../ui/Button.tsx';
import { EmptyState } from '../ui/controls.tsx';
import { Badge, colourOf, Swatch } from '../ui/marks.tsx';
import { BarCell, BarHeading, inspectHandler } from './cells.tsx';
import { formatDate } from './days.tsx';
import { openSession, useHasSampleTranscripts } from './transcripts.ts';
import styles from './Usage.module.css';

const SESSIONS_AT_FIRST = 100;

function SessionRow({ session, scale }: { readonly session: SessionTotals; readonly scale: number }): ReactElement {
  const { file, startedAt, person, prompts, requests, peakTokens, compactions, ownDollars, inputDollars } = session;
  const isSample = useHasSampleTranscripts();
  const fates = compactions.flatMap(({ skills }) => skills);
  const [cut, dropped] = [countOutcome(fates, 'cut'), countOutcome(fates, 'dropped')];
  return (
    <tr>
      <th scope="row">
        <RowButton
          className={styles.name}
          title="Open on the timeline"
          onClick={file === undefined ? undefined : () => void openSession(session, isSample)}
        >
          {file !== undefined && <Play aria-hidden className={styles.play} />}
          <span className="figure">
            {formatDate(startedAt)}
            {startedAt > 0 && `, ${new Date(startedAt).toISOString().slice(11, 16)}`}
          </span>
          <span className={`${styles.badges} ${styles.medium}`}>
            {compactions.length > 0 && <Badge>{plural(compactions.length, 'compaction')}</Badge>}
            {cut > 0 && <Badge tone="warn">{plural(cut, 'skill')} cut</Badge>}
            {dropped > 0 && <Badge tone="bad">{formatNumber(dropped)} dropped</Badge>}
          </span>
        </RowButton>
      </th>
      <td className={styles.wide}>{person}</td>
      <td className={styles.wide}>{formatNumber(prompts)}</td>
      <td>{formatNumber(requests)}</td>
      <td className={styles.wide}>{formatShort(peakTokens)}</td>
      <td className={styles.main}>{formatDollars(ownDollars)}</td>
      <td>{formatDollars(inputDollars)}</td>
      <BarCell scale={scale} parts={[{ value: ownDollars }, { value: inputDollars - ownDollars, look: 'rest' }]} />
    </tr>
  );
}

export function SessionTable({ sessions }: { readonly sessions: readonly SessionTotals[] }): ReactElement {
  const [shown, setShown] = useState(SESSIONS_AT_FIRST);
  const scale = sessions.reduce((most, { inputDollars }) => Math.max(most, inputDollars), 0) || 1;
  return (
    <table className={styles.table} aria-label="Sessions">
      <thead>
        <tr>
          <th>Session, in UTC</th>
          <th className={styles.wide}>Person</th>
          <th className={styles.wide}>Prompts</th>
          <th>Requests</th>
          <th className={styles.wide}>Peak window</th>
          <th>Instructions</th>
          <th>All input</th>
          <BarHeading />
        </tr>
      </thead>
      <tbody>
        {sessions.slice(0, shown).map((session) => (
          <SessionRow key={session.id} session={session} scale={scale} />
        ))}
        {shown < sessions.length && (
          <tr>
            <th scope="row">
              <button type="button" className={styles.more} onClick={() => setShown(shown * 4)}>
                Show more ({formatNumber(sessions.length - shown)} left)
              </button>
            </th>
          </tr>
        )}
      </tbody>
    </table>
  );
}

export function LossTable({
  report: { compactions, losses, sessions },
}: {
  readonly report: UsageReport;
}): ReactElement {
  if (compactions === 0) return <EmptyState title="No session was compacted" />;
  const scale = losses[0]?.lostTokens || 1;
  return (
    <>
      {losses.length === 0 ? (
        <p className={styles.notes}>No compaction cut or dropped a skill.</p>
      ) : (
        <table className={styles.table} aria-label="Skills that compactions cut or dropped" style={colourOf('skill')}>
          <thead>
            <tr>
              <th>Skill, after a compaction</th>
              <th className={styles.medium}>Whole</th>
              <th>Cut</th>
              <th>Dropped</th>
              <th>Tokens lost</th>
              <BarHeading />
            </tr>
          </thead>
          <tbody>
            {losses.map(({ name, source, whole, cut, dropped, lostTokens }) => (
              <tr key={name}>
                <th scope="row">
                  <RowButton className={styles.name} onClick={inspectHandler(source)}>
                    <Swatch category="skill" />
                    <span className="truncate">{name}</span>
                  </RowButton>
                </th>
                <td className={styles.medium}>{formatNumber(whole)}</td>
                <td>{formatNumber(cut)}</td>
                <td>{formatNumber(dropped)}</td>
                <td className={styles.main}>{formatNumber(lostTokens)}</td>
                <BarCell scale={scale} parts={[{ value: lostTokens }]} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <SessionTable sessions={sessions.filter((session) => session.compactions.length > 0)} />
    </>
  );
}
