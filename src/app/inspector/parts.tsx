import { ChevronRight } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { BundledFile, Inspection, RelatedSource } from '../../analysis/inspect/inspection.ts';
import type { TextPosition } from '../../analysis/inspect/page.ts';
import { sourceTitle } from '../../analysis/sources/source-labels.ts';
import type { SkillLevels, SourceRow } from '../../analysis/sources/source-rows.ts';
import { formatNumber, formatSize, plural } from '../../common/format.ts';
import { titleOf } from '../../model/finding-codes.ts';
import type { Finding } from '../../model/finding.ts';
import type { Unknown } from '../../model/session.ts';
import { parentPath } from '../../repo/path.ts';
import { FixButton } from '../edit/buttons.tsx';
import { useAnswer } from '../engine/use-answer.ts';
import { SEVERITY_TONES } from '../findings/FindingsCount.tsx';
import { UnknownField } from '../setup/UnknownsPage.tsx';
import { select } from '../state/store.ts';
import { Button, RowButton } from '../ui/Button.tsx';
import { Badge, PathLabel, Sentence, Swatch } from '../ui/marks.tsx';
import { ShortList } from '../ui/ShortList.tsx';
import styles from './Inspector.module.css';

export function Part({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactElement {
  return (
    <section aria-label={title} className={styles.part}>
      <h3 className="eyebrow">{title}</h3>
      {children}
    </section>
  );
}

interface LevelProps {
  readonly name: string;
  readonly figure: string;
  readonly expanded?: boolean;
  readonly onClick?: () => void;
  readonly children: ReactNode;
}

function Level({ name, figure, expanded, onClick, children }: LevelProps): ReactElement {
  return (
    <RowButton className={styles.row} aria-expanded={expanded} onClick={onClick}>
      <span className={styles.level}>{name}</span> {children} <span className="figure">{figure}</span>
    </RowButton>
  );
}

interface LevelsProps {
  readonly row: SourceRow;
  readonly levels: SkillLevels;
  readonly files: readonly BundledFile[];
  readonly onGo: (place: TextPosition) => void;
}

export function Levels({ row, levels, files, onGo }: LevelsProps): ReactElement {
  const { listing, listingTokens, bodyTokens, attachedTokens, bundledFiles } = levels;
  const [open, setOpen] = useState(false);
  const listed = row.listed === 'path' ? 'after a matching read' : 'in every session';
  const invoked = { never: 'never sent', subagent: 'in a window of its own' }[row.when as string] ?? 'when invoked';
  const fileTokens = files.reduce((sum, { tokens = 0 }) => sum + tokens, 0);
  return (
    <Part title="Three levels">
      <div>
        <Level
          name="Listing"
          figure={listing ? formatNumber(listingTokens) : '–'}
          onClick={listing && (() => onGo({ pane: 'listing' }))}
        >
          <span className="faint truncate">{listing ? listed : 'not in the model’s list'}</span>
          {listing && listing !== 'whole' && <Badge tone="warn">{listing === 'cut' ? 'cut' : 'name only'}</Badge>}
        </Level>
        <Level name="Body" figure={formatSize(bodyTokens, row.unknown)} onClick={() => onGo({ pane: 'file' })}>
          <span className="faint truncate">{invoked}</span>
        </Level>
        {attachedTokens > 0 && (
          <Level name="" figure={formatNumber(attachedTokens)}>
            <span className="faint truncate">with the files that it names with @</span>
          </Level>
        )}
        <Level
          name="Bundled files"
          figure={bundledFiles > 0 ? formatSize(fileTokens, files.length < bundledFiles) : '–'}
          expanded={open}
          onClick={bundledFiles > 0 ? () => setOpen(!open) : undefined}
        >
          <span className="faint truncate">
            {bundledFiles > 0 ? `${plural(bundledFiles, 'file')}, only when read` : 'none'}
          </span>
          {bundledFiles > 0 && <ChevronRight aria-hidden className="chevron" />}
        </Level>
        {open && (
          <ShortList className={styles.nested} items={files} initially={12}>
            {({ path, tokens }) => (
              <button type="button" className={styles.row} onClick={() => select({ source: path })}>
                <PathLabel path={path.slice(parentPath(row.path).length + 1)} />{' '}
                <span className="figure">{tokens === undefined ? 'not text' : formatNumber(tokens)}</span>
              </button>
            )}
          </ShortList>
        )}
      </div>
    </Part>
  );
}

type Link = Pick<RelatedSource, 'row'> & { readonly line?: number };

function Links({ title, links }: { readonly title: string; readonly links: readonly Link[] }): ReactElement | null {
  if (links.length === 0) return null;
  return (
    <Part title={title}>
      <ShortList items={links} initially={5}>
        {({ row, line }) => (
          <button type="button" className={styles.row} onClick={() => select({ source: row.id, line })}>
            <Swatch category={row.category} /> <PathLabel path={sourceTitle(row)} />{' '}
            {row.detail && <code className="faint truncate">{row.detail}</code>}{' '}
            {line !== undefined && <span className={styles.what}>line {line}</span>}{' '}
            <span className="figure">
              {row.when === 'never' ? (
                <Badge tone="warn">never loads</Badge>
              ) : (
                formatSize(row.onDemandTokens || row.startTokens, row.unknown)
              )}
            </span>
          </button>
        )}
      </ShortList>
    </Part>
  );
}

export function RelatedSources({ inspection }: { readonly inspection: Inspection }): ReactElement {
  const { imports, importedBy, declares, bundledIn } = inspection;
  return (
    <>
      <Links title="Imported by" links={importedBy} />
      <Links title="Imports" links={imports.map(({ row }) => ({ row }))} />
      <Links title="Declared in this file" links={declares.map((row) => ({ row }))} />
      <Links title="Bundled with" links={bundledIn ? [{ row: bundledIn }] : []} />
    </>
  );
}

export function Unknowns({ unknowns }: { readonly unknowns: readonly Unknown[] }): ReactElement | null {
  if (unknowns.length === 0) return null;
  return (
    <Part title="What files cannot tell">
      <ShortList items={unknowns} initially={4}>
        {(unknown) => (
          <UnknownField unknown={unknown.kind === 'hook-output' ? { ...unknown, label: 'Its output' } : unknown} />
        )}
      </ShortList>
    </Part>
  );
}

interface FindingProps {
  readonly id: string;
  readonly onGo: (place: TextPosition) => void;
}

function OneFinding({ id, finding, onGo }: FindingProps & { readonly finding: Finding }): ReactElement {
  const { code, severity, path, line, message, fix } = finding;
  return (
    <details className={styles.finding} open={severity === 'error'}>
      <summary className={styles.row}>
        <Badge tone={SEVERITY_TONES[severity]}>{severity}</Badge>{' '}
        <Sentence as="span" className="truncate" text={titleOf(code)} />
        <ChevronRight aria-hidden className="chevron" />
      </summary>
      <Sentence as="p" text={message} />
      <p>
        <strong>Fix:</strong> <Sentence text={fix} />
      </p>
      <div className={styles.actions}>
        <FixButton {...finding} />
        {line !== undefined && (
          <Button onClick={() => (path === id ? onGo({ line }) : select({ source: path, line }))}>
            Show line {line}
          </Button>
        )}
      </div>
    </details>
  );
}

export function SourceFindings({ id, onGo }: FindingProps): ReactElement | null {
  const findings = useAnswer('findingsAbout', id).data ?? [];
  if (findings.length === 0) return null;
  return (
    <Part title="Findings">
      <ShortList items={findings} initially={4}>
        {(finding) => <OneFinding key={finding.identity} id={id} finding={finding} onGo={onGo} />}
      </ShortList>
    </Part>
  );
}
