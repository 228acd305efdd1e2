import { ChevronRight } from 'lucide-react';
import { type PropsWithChildren, type ReactElement, type ReactNode, useState } from 'react';
import { describeStep } from '../../analysis/timeline/describe-step.ts';
import { accountAt } from '../../analysis/timeline/ledger.ts';
import {
  countPieces,
  joinPieces,
  labelOf,
  type Piece,
  piecesOf,
  withHooksJoined,
} from '../../analysis/timeline/pieces.ts';
import { groupBy } from '../../common/collections.ts';
import { formatChange, formatNumber, formatSize } from '../../common/format.ts';
import { ownTokens, tokensByCategory, totalTokens } from '../../model/categories.ts';
import type { Load, StepResult } from '../../model/session.ts';
import { windowAt } from '../../analysis/timeline/window.ts';
import { select } from '../state/store.ts';
import { RowButton } from '../ui/Button.tsx';
import { Badge, Sentence, StackedBar, Swatch } from '../ui/marks.tsx';
import { ShortList } from '../ui/ShortList.tsx';
import { SourceLabel } from './SourceLabel.tsx';
import type { StepProps } from './layout.ts';
import styles from './Ledger.module.css';

function badgeOf({ certainty, truncated, kind, text }: Load): ReactNode {
  if (certainty) return <Badge tone={certainty === 'unknown' ? 'warn' : 'plain'}>{certainty}</Badge>;
  if (kind === 'skill-entry' && !text) return <Badge tone="warn">name only</Badge>;
  return truncated && <Badge tone="warn">cut</Badge>;
}

interface RowProps {
  readonly piece: Pick<Piece, 'label' | 'category' | 'source'>;
  readonly figure: string;
  readonly badge?: ReactNode;
  readonly reason?: string;
  readonly line?: 'cut';
}

export function Row({ piece: { label, category, source }, figure, badge, reason, line }: RowProps): ReactElement {
  return (
    <RowButton className={styles.row} onClick={source ? () => select({ source, line }) : undefined}>
      <span className={styles.line}>
        <Swatch category={category} /> <SourceLabel label={label} source={source} /> {badge}{' '}
        <span className="figure">{figure}</span>
      </span>
      {reason && <Sentence as="span" className={styles.reason} text={reason} />}
    </RowButton>
  );
}

interface PieceProps {
  readonly piece: Piece;
  /** The sentence that the step's heading says already. */
  readonly cause: string;
  /** Writes a size. */
  readonly format: (tokens: number) => string;
}

/** The step's heading gives its cause already. */
function shortReason({ reason, brief }: Load, cause: string): string {
  return brief ?? reason.filter((sentence) => sentence !== cause).join(' ');
}

function LoadRow({ load, reason, format }: Pick<PieceProps, 'format'> & { load: Load; reason?: string }): ReactElement {
  return (
    <Row
      piece={{ ...load, label: labelOf(load) }}
      figure={formatSize(load.tokens, load.certainty === 'unknown', format)}
      badge={badgeOf(load)}
      reason={reason}
      line={load.truncated && 'cut'}
    />
  );
}

function PieceRow({ piece, cause, format }: PieceProps): ReactElement {
  const [open, setOpen] = useState(false);
  const { loads, label, category, tokens, unknown } = piece;
  const reason = shortReason(loads[0], cause);
  if (loads.length === 1 && label === labelOf(loads[0]))
    return <LoadRow load={loads[0]} reason={reason} format={format} />;
  const isShared = loads.length > 1 && loads.every((load) => shortReason(load, cause) === reason);
  return (
    <>
      <button type="button" className={styles.row} aria-expanded={open} onClick={() => setOpen(!open)}>
        <span className={styles.line}>
          <Swatch category={category} /> <span className="truncate">{label}</span>{' '}
          {!label.startsWith(`${loads.length} `) && <span className="faint">{formatNumber(loads.length)}</span>}
          <ChevronRight aria-hidden className="chevron" />{' '}
          <span className="figure">{formatSize(tokens, unknown, format)}</span>
        </span>
        {isShared && <Sentence as="span" className={styles.reason} text={reason && `For each: ${reason}`} />}
      </button>
      {open && (
        <ShortList className={styles.nested} items={loads.toSorted((a, b) => b.tokens - a.tokens)}>
          {(load) => <LoadRow load={load} reason={isShared ? undefined : load.reason.at(-1)} format={format} />}
        </ShortList>
      )}
    </>
  );
}

function Section({ title, figure, children }: PropsWithChildren<Record<'title' | 'figure', string>>): ReactElement {
  return (
    <section aria-label={title} className={styles.section}>
      <h4 className="eyebrow">
        {title} <span className="figure">{figure}</span>
      </h4>
      {children}
    </section>
  );
}

/** From this many on, rows that give the same reason are one row. */
const LEAST_JOINED = 4;

function Pieces({
  loads,
  cause,
  format = formatChange,
}: {
  loads: readonly Load[];
  cause: string;
  format?: PieceProps['format'];
}): ReactElement {
  const alike = groupBy(withHooksJoined(piecesOf(loads)), ({ id, source, category, loads: [first] }) =>
    source === undefined ? id : `${category} ${shortReason(first, cause)}`,
  );
  const pieces = [...alike.values()]
    .flatMap((group) => (group.length < LEAST_JOINED ? group : joinPieces(group, countPieces(group))))
    .sort((a, b) => b.tokens - a.tokens);
  return (
    <ShortList items={pieces} initially={20}>
      {(piece) => <PieceRow key={piece.id} piece={piece} cause={cause} format={format} />}
    </ShortList>
  );
}

interface LedgerProps extends StepProps {
  readonly result: StepResult;
  /** Controls for the step, beside its heading. */
  readonly actions?: ReactNode;
}

/** What one step added to the window and took out of it, and why. */
export function Ledger({ session, cursor, result, actions }: LedgerProps): ReactElement {
  const { step, reset, notes, sideWindow, compaction, windowTokens } = result;
  const { title } = describeStep(step);
  const cause = `${title}.`;
  const { change, losses, added, again, reframed, others, forgotten } = accountAt(session, cursor);
  return (
    <section aria-label="Ledger" className={styles.ledger}>
      <div className={styles.head}>
        <p className="eyebrow">{step ? `Step ${cursor} of ${session.steps.length - 1}` : 'Before the first prompt'}</p>
        <div className={styles.actions}>{actions}</div>
        <Sentence as="h3" text={title} />
        <p className={styles.change}>
          {step && (
            <>
              <strong className="figure">{formatChange(change)}</strong> tokens, to{' '}
            </>
          )}
          <strong className="figure">{formatNumber(windowTokens)}</strong> {step ? '' : 'tokens '}in the window,{' '}
          {formatNumber(ownTokens(windowAt(session, cursor)))} of them from your files
        </p>
      </div>
      <div className={styles.sections} role="group" aria-label="Loads" tabIndex={0}>
        {compaction?.automatic && (
          <p className={styles.note}>The window passed its limit, so the client compacted it.</p>
        )}
        {notes.map((note, index) => (
          <Sentence key={index} as="p" className={styles.note} text={note} />
        ))}
        {losses.length > 0 && (
          <Section title="Lost" figure={formatChange(-totalTokens(losses))}>
            <ShortList items={losses} initially={20}>
              {({ piece, tokens, outcome, reason }, index) => (
                <Row
                  piece={piece}
                  figure={formatChange(-tokens)}
                  badge={outcome !== 'left' && <Badge tone={outcome === 'cut' ? 'warn' : 'bad'}>{outcome}</Badge>}
                  reason={reason === losses[index - 1]?.reason ? undefined : reason}
                  line={outcome === 'cut' ? 'cut' : undefined}
                />
              )}
            </ShortList>
          </Section>
        )}
        {(added.length > 0 || !reset) && (
          <Section title={step ? 'Added from your files' : 'From your files'} figure={formatChange(totalTokens(added))}>
            {added.length > 0 ? (
              <Pieces cause={cause} loads={added} />
            ) : (
              <p className={styles.nothing}>Nothing of yours enters the main window here.</p>
            )}
          </Section>
        )}
        {again.length > 0 && (
          <Section title="Sent again" figure={formatChange(reframed)}>
            <p className={styles.nothing}>
              These were in the window already{reframed === 0 ? '.' : ', so only their framing and repeats count here.'}
            </p>
            <Pieces cause={cause} loads={again} format={formatNumber} />
          </Section>
        )}
        {sideWindow && (
          <div className={styles.sideWindow}>
            <Section title="Side window" figure={formatNumber(totalTokens(sideWindow.loads))}>
              <div className={styles.nothing}>
                <p>
                  <code>{sideWindow.name}</code> works in a window of its own. Only its answer returns.
                </p>
                <StackedBar totals={tokensByCategory(sideWindow.loads)} />
              </div>
              <Pieces cause={cause} loads={sideWindow.loads} />
            </Section>
          </div>
        )}
        {(others.length > 0 || forgotten > 0) && (
          <Section title="Client and conversation" figure={formatChange(totalTokens(others) - forgotten)}>
            {forgotten > 0 && (
              <Row
                piece={{ label: 'All that came before', category: 'conversation' }}
                figure={formatChange(-forgotten)}
                reason={reset === 'clear' ? '`/clear` forgets it.' : 'A summary takes its place.'}
              />
            )}
            <Pieces cause={cause} loads={others} />
          </Section>
        )}
      </div>
    </section>
  );
}
