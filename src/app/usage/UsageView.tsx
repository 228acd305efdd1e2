import { FolderOpen, Sparkles } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { formatDollars } from '../../analysis/cost/cost.ts';
import type { UsageReport } from '../../analysis/usage/usage.ts';
import { formatNumber, formatShare, formatShort, plural } from '../../common/format.ts';
import { type Digest, inputOf, sumOf } from '../../model/usage.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { useChoice, useClient, useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Segments, Spacer, Toolbar } from '../ui/controls.tsx';
import { DailyCost, formatDate } from './days.tsx';
import { LossTable, SessionTable } from './session-tables.tsx';
import { SourceTable } from './SourceTable.tsx';
import { chooseTranscripts, forgetTranscripts, openSampleTranscripts, useHasSampleTranscripts } from './transcripts.ts';
import styles from './Usage.module.css';

function Invitation(): ReactElement {
  const isSample = useHasSampleTranscripts();
  return (
    <EmptyState title="What is really used, and what does it cost?">
      <p>
        Drop a folder or zip of transcripts, such as <code>~/.claude/projects</code> or several people’s.
      </p>
      <div className={styles.choices}>
        {isSample && (
          <Button look="primary" icon={Sparkles} onClick={() => void openSampleTranscripts()}>
            Use the sample’s made-up transcripts
          </Button>
        )}
        <Button look={isSample ? 'outline' : 'primary'} icon={FolderOpen} onClick={() => void chooseTranscripts()}>
          Choose a folder
        </Button>
      </div>
      <p className="small-print">
        They are read in this browser. Only sizes, names and this repository’s paths are kept.
      </p>
    </EmptyState>
  );
}

function Figure({
  label,
  value,
  title,
  children,
}: {
  readonly label: string;
  readonly value: string;
  readonly title?: string;
  readonly children: ReactNode;
}): ReactElement {
  return (
    <div title={title}>
      <dt className="eyebrow">{label}</dt>
      <dd>
        <strong className="figure">{value}</strong>
        {children}
      </dd>
    </div>
  );
}

function Overview({ report }: { readonly report: UsageReport }): ReactElement {
  const { sessions, people, from, to, tokens, sourceDollars, inputDollars } = report;
  const billed = `${formatNumber(tokens.input)} input, ${formatNumber(tokens.cacheWrite)} written to the cache, ${formatNumber(tokens.cacheRead)} read from it, ${formatNumber(tokens.output)} output`;
  return (
    <section className={styles.overview} aria-label="Totals">
      <dl className={styles.figures}>
        <Figure label="Your files cost" value={formatDollars(sourceDollars)}>
          {formatShare(sourceDollars / (inputDollars || 1))} of {formatDollars(inputDollars)} for input
        </Figure>
        <Figure label="Sessions" value={formatNumber(sessions.length)}>
          {plural(people, 'person', 'people')}, {formatDate(from)} to {formatDate(to)}
        </Figure>
        <Figure label="Tokens" value={formatShort(sumOf(tokens))} title={billed}>
          {formatShare(tokens.cacheRead / (inputOf(tokens) || 1))} of input was cached
        </Figure>
      </dl>
      <DailyCost report={report} />
    </section>
  );
}

function Report({ digest }: { readonly digest: Digest }): ReactElement | null {
  const report = useAnswer('usage', digest).data;
  const [tab, setTab] = useChoice('usageTab');
  const [search, setSearch] = useState('');
  if (!report) return null;
  const counts = { Sources: report.rows.length, Compactions: report.compactions, Sessions: report.sessions.length };
  const options = (Object.keys(counts) as (keyof typeof counts)[]).map((value) => ({
    value,
    label: (
      <>
        {value} <span className="figure">{formatNumber(counts[value])}</span>
      </>
    ),
  }));
  const isShort = Object.values(digest.unused).some(Boolean) || digest.withAssumedStart > 0;
  const notes = <p className={isShort ? styles.warning : styles.notes}>{report.notes.join(' ')}</p>;
  return (
    <div className={styles.view}>
      <Overview report={report} />
      {isShort && notes}
      <Toolbar>
        <Segments label="What to list" value={tab} options={options} onChange={setTab} />
        {tab === 'Sources' && (
          <input
            className={styles.search}
            type="search"
            aria-label="Search the sources"
            placeholder="Search"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        )}
        <Spacer />
        <Button look="quiet" onClick={() => void chooseTranscripts()}>
          Choose others
        </Button>
        <Button look="quiet" onClick={forgetTranscripts}>
          Forget these
        </Button>
      </Toolbar>
      {tab === 'Sources' && <SourceTable report={report} search={search} />}
      {tab === 'Compactions' && <LossTable report={report} />}
      {tab === 'Sessions' && <SessionTable sessions={report.sessions} />}
      <p className={styles.notes}>
        {!isShort && report.notes.join(' ')} Totals are the API’s own. A source’s tokens are estimates, at API prices.
      </p>
    </div>
  );
}

export function UsageView(): ReactElement {
  const digest = useStore((state) => state.transcripts);
  const { label, lacks } = useClient();
  if (lacks.includes('transcripts')) return <EmptyState title={`Transcripts of ${label} cannot be read`} />;
  return digest ? <Report digest={digest} /> : <Invitation />;
}
