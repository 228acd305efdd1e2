import { X } from 'lucide-react';
import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import type { Inspection } from '../../analysis/inspect/inspection.ts';
import type { TextPosition } from '../../analysis/inspect/page.ts';
import { KIND_LABELS, sourceTitle } from '../../analysis/sources/source-labels.ts';
import { SourceActions } from '../edit/buttons.tsx';
import { useAnswer } from '../engine/use-answer.ts';
import { select } from '../state/store.ts';
import type { Selection } from '../state/workspace.ts';
import { IconButton } from '../ui/Button.tsx';
import { Badge, PathLabel, Swatch } from '../ui/marks.tsx';
import { InScenario, NotASource, WhenItLoads } from './Loading.tsx';
import { Levels, SourceFindings, RelatedSources, Unknowns } from './parts.tsx';
import { SourceText } from './SourceText.tsx';
import styles from './Inspector.module.css';

function Header({ inspection: { id, row } }: { readonly inspection: Inspection }): ReactElement {
  const isPartOfFile = row?.line !== undefined;
  return (
    <>
      <p className="label-line">
        {row && <Swatch category={row.category} />}
        <span className="eyebrow">{row ? KIND_LABELS[row.kind] : 'Not an instruction source'}</span>
        {row && row.scope !== 'project' && <Badge>{row.scope}</Badge>}
      </p>
      <h2>
        <PathLabel path={row ? sourceTitle(row) : id} />
        {row?.detail && <code className="faint truncate">{row.detail}</code>}
      </h2>
      {row?.path && row.path !== row.name && (
        <p className={styles.path}>
          {isPartOfFile ? (
            <button type="button" className={styles.link} onClick={() => select({ source: row.path, line: row.line })}>
              <PathLabel path={`${row.path}:${row.line}`} />
            </button>
          ) : (
            <PathLabel path={row.path} />
          )}
        </p>
      )}
      <div className={styles.actions}>
        <SourceActions source={id} />
      </div>
    </>
  );
}

function Body({
  inspection,
  selection,
}: {
  readonly inspection: Inspection;
  readonly selection: Selection;
}): ReactElement {
  const { id, row } = inspection;
  const session = useAnswer('overview').data?.session;
  // Where the user has gone in the text holds until the next selection, even one of the same source.
  const [visited, setVisited] = useState<{ place: TextPosition; from: Selection }>();
  const asked = selection.source === id && selection.line !== undefined ? selection : undefined;
  const place = visited?.from === selection ? visited.place : asked;
  const goTo = (next: TextPosition): void => setVisited({ place: next, from: selection });
  return (
    <div role="region" aria-label="Details" tabIndex={0} className={styles.body}>
      {row ? <WhenItLoads row={row} /> : <NotASource inspection={inspection} />}
      <SourceFindings id={id} onGo={goTo} />
      <Unknowns unknowns={inspection.unknowns} />
      {row?.levels && <Levels row={row} levels={row.levels} files={inspection.files} onGo={goTo} />}
      {session && <InScenario session={session} id={id} row={row} />}
      <RelatedSources inspection={inspection} />
      <SourceText inspection={inspection} place={place} onGo={goTo} />
    </div>
  );
}

export function Inspector({ selection }: { readonly selection: Selection }): ReactElement {
  const inspection = useAnswer('inspection', selection.source).data;
  const aside = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const [opener, panel] = [document.activeElement, aside.current];
    return () => {
      if (panel?.contains(document.activeElement) && opener instanceof HTMLElement)
        queueMicrotask(() => opener.focus());
    };
  }, []);
  return (
    <aside ref={aside} aria-label="Inspector" className={styles.inspector}>
      <header className={styles.header}>
        <IconButton
          className={styles.close}
          icon={X}
          label="Close the inspector"
          shortcut="Esc"
          onClick={() => select(undefined)}
        />
        {inspection && <Header inspection={inspection} />}
      </header>
      {inspection && <Body key={inspection.id} inspection={inspection} selection={selection} />}
    </aside>
  );
}
