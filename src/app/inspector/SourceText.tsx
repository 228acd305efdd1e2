import { clsx } from 'clsx';
import { ChevronLeft, ChevronRight, ListTree, Scissors } from 'lucide-react';
import {
  type CSSProperties,
  Fragment,
  memo,
  type ReactElement,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from 'react';
import type { SectionCommits } from '../../analysis/history/section-commits.ts';
import type { Inspection, RelatedSource } from '../../analysis/inspect/inspection.ts';
import type { TextLine, TextPage, TextPosition } from '../../analysis/inspect/page.ts';
import { groupBy } from '../../common/collections.ts';
import { formatNumber, plural } from '../../common/format.ts';
import type { Heading } from '../../formats/passages.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { BroughtBy } from '../history/BroughtBy.tsx';
import { useTurns } from '../history/use-turns.ts';
import { select } from '../state/store.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Segments, Spacer } from '../ui/controls.tsx';
import { Badge, Sentence } from '../ui/marks.tsx';
import { ShortList } from '../ui/ShortList.tsx';
import shared from './Inspector.module.css';
import styles from './SourceText.module.css';

const INDENT = 12;

interface OutlineProps {
  readonly headings: readonly Heading[];
  readonly cutLine?: number;
  readonly onGo: (line: number) => void;
}

function Outline({ headings, cutLine = Infinity, onGo }: OutlineProps): ReactElement {
  const outermost = Math.min(...headings.map(({ level }) => level));
  // A title spans the whole file, and on its scale every section would look small.
  const hasTitle = headings.filter(({ level }) => level === outermost).length === 1;
  const sections = headings.filter(({ level }) => !hasTitle || level > outermost);
  const most = Math.max(1, ...sections.map(({ tokens }) => tokens));
  return (
    <ShortList className={styles.outline} items={headings} initially={100}>
      {({ heading, level, startLine, tokens }) => (
        <button type="button" className={shared.row} onClick={() => onGo(startLine)}>
          <span className="truncate" style={{ paddingLeft: (level - outermost) * INDENT }}>
            {heading}
          </span>{' '}
          {startLine >= cutLine && <Badge tone="bad">lost</Badge>}{' '}
          <span className="figure">{formatNumber(tokens)}</span>
          <span className={styles.share}>
            {(!hasTitle || level > outermost) && <span style={{ width: `${(tokens / most) * 100}%` }} />}
          </span>
        </button>
      )}
    </ShortList>
  );
}

function withLinks(text: string, imports: readonly RelatedSource[]): ReactNode[] {
  const nodes: ReactNode[] = [];
  let from = 0;
  for (const { written, row } of imports) {
    const at = text.indexOf(`@${written}`, from);
    if (at < 0) continue;
    nodes.push(
      text.slice(from, at),
      <button key={at} type="button" className="link" onClick={() => select({ source: row.id })}>
        @{written}
      </button>,
    );
    from = at + written.length + 1;
  }
  return [...nodes, text.slice(from)];
}

function CutMark({ cut, isTarget }: Required<Pick<TextPage, 'cut'>> & { readonly isTarget: boolean }): ReactElement {
  return (
    <p role="note" aria-current={isTarget || undefined} className={styles.cut}>
      <Scissors aria-hidden />
      <span>
        <strong>{cut.title}.</strong> <Sentence text={cut.reason} /> What follows, {plural(cut.lostTokens, 'token')}, is
        lost.
      </span>
    </p>
  );
}

interface LinesProps {
  readonly text: TextPage;
  readonly imports: readonly RelatedSource[];
  readonly target?: number | 'cut';
  readonly commits?: SectionCommits;
}

const Lines = memo(function Lines({ text, imports, target, commits }: LinesProps): ReactElement {
  const { lines, headings, cut, page } = text;
  const tokensAt = new Map(headings.map(({ startLine, tokens }) => [startLine, tokens]));
  const importsAt = groupBy(imports, ({ line }) => line);
  const firstLost = cut?.page === page ? lines.find(({ lost }) => lost) : undefined;

  function draw(line: TextLine, index: number): ReactElement {
    const { number, parts, lost } = line;
    const tokens = lines[index - 1]?.number === number ? undefined : tokensAt.get(number);
    const commit = tokens === undefined ? undefined : commits?.get(number);
    return (
      <Fragment key={index}>
        {cut && line === firstLost && <CutMark cut={cut} isTarget={target === 'cut'} />}
        <div
          data-line={number}
          aria-current={target === number || undefined}
          className={clsx(styles.line, lost && styles.lost, tokens !== undefined && styles.heading)}
        >
          <code>
            {parts.map((part, at) =>
              part.stripped ? (
                <del key={at} title="Taken out before the text is sent">
                  {part.text}
                </del>
              ) : (
                <Fragment key={at}>{withLinks(part.text, importsAt.get(number) ?? [])}</Fragment>
              ),
            )}
          </code>
          {tokens !== undefined && (
            <span className={styles.tokens} title="Tokens under this heading">
              {formatNumber(tokens)}
            </span>
          )}
        </div>
        {commit && <BroughtBy commit={commit} />}
      </Fragment>
    );
  }

  if (lines.length === 0) return <p className={styles.empty}>It is empty.</p>;
  return (
    <div className={styles.lines} style={{ '--digits': String(lines.at(-1)?.number).length } as CSSProperties}>
      {lines.map(draw)}
    </div>
  );
});

type Go = (place: TextPosition) => void;

function Pager({ text, onGo }: { readonly text: TextPage; readonly onGo: Go }): ReactElement | null {
  const { pane, page, pages } = text;
  if (pages === 1) return null;
  return (
    <span className={styles.pager}>
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={page === 0}
        onClick={() => onGo({ pane, page: page - 1 })}
      />
      <span className="figure">
        {formatNumber(page + 1)} / {formatNumber(pages)}
      </span>
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={page === pages - 1}
        onClick={() => onGo({ pane, page: page + 1 })}
      />
    </span>
  );
}

interface SourceTextProps {
  readonly inspection: Inspection;
  /** Each new one is scrolled to. */
  readonly place?: TextPosition;
  readonly onGo: Go;
}

export function SourceText({ inspection: { id, imports }, place, onGo }: SourceTextProps): ReactElement | null {
  const { data: text, isPlaceholderData } = useAnswer('sourceText', id, {
    pane: place?.pane,
    line: place?.line,
    page: place?.page,
  });
  const commits = useTurns(useAnswer('sectionCommits', id))?.value;
  const [outlined, setOutlined] = useState<{ at?: TextPosition }>();
  const section = useRef<HTMLElement>(null);
  const reached = useRef<{ place: TextPosition; commits?: SectionCommits }>(undefined);
  useEffect(() => {
    if (!place || !text || isPlaceholderData) return;
    // The commits come later, and push the lines down.
    if (reached.current?.place === place && reached.current.commits === commits) return;
    reached.current = { place, commits };
    const target = section.current?.querySelector('[aria-current]');
    (target ?? section.current)?.scrollIntoView({ block: target ? 'center' : 'start' });
  });
  if (!text) return null;

  const { panes, pane, cut, headings, lineCount, page, pages } = text;
  const showsOutline = outlined !== undefined && outlined.at === place && headings.length > 0;
  return (
    <section ref={section} aria-label="Text" className={styles.text}>
      <div className={styles.bar}>
        {panes.length > 1 ? (
          <Segments
            label="Which text"
            value={pane}
            options={panes.map(({ id: value, label }) => ({ value, label }))}
            onChange={(next) => onGo({ pane: next })}
          />
        ) : (
          <h3 className="eyebrow">
            {panes[0]?.label} · {plural(lineCount, 'line')}
          </h3>
        )}
        <Spacer />
        {cut && (
          <Button look="quiet" icon={Scissors} className={styles.toCut} onClick={() => onGo({ pane, line: 'cut' })}>
            {pane === 'listing' ? 'Cut' : `Cut at line ${formatNumber(cut.line)}`}
          </Button>
        )}
        {headings.length > 0 && (
          <IconButton
            icon={ListTree}
            label="Tokens by heading"
            aria-pressed={showsOutline}
            onClick={() => setOutlined(showsOutline ? undefined : { at: place })}
          />
        )}
        <Pager text={text} onGo={onGo} />
      </div>
      {showsOutline ? (
        <Outline headings={headings} cutLine={cut?.line} onGo={(line) => onGo({ pane, line })} />
      ) : (
        <Lines
          text={text}
          imports={imports}
          commits={pane === 'file' ? commits : undefined}
          target={pane === 'file' || place?.line === 'cut' ? place?.line : undefined}
        />
      )}
      {!showsOutline && page < pages - 1 && (
        <Button className={styles.next} onClick={() => onGo({ pane, page: page + 1 })}>
          Continue on page {formatNumber(page + 2)}
        </Button>
      )}
    </section>
  );
}
