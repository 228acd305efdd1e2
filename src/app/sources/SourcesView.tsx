import { type KeyboardEvent, type ReactElement, useMemo, useState } from 'react';
import { WHENS } from '../../analysis/sources/source-labels.ts';
import type { SourceRow } from '../../analysis/sources/source-rows.ts';
import { DEFAULT_CLIENT } from '../../clients/registry.ts';
import { matcherFor } from '../../common/collections.ts';
import { code, formatNumber, listOf, plural } from '../../common/format.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { useClient, select, useChoice, useStore } from '../state/store.ts';
import { EmptyState, Segments, Spacer, Switch, Toolbar } from '../ui/controls.tsx';
import { Sentence } from '../ui/marks.tsx';
import { AgentMatrix } from './AgentMatrix.tsx';
import {
  FOCUS_LABELS,
  isAt,
  listKey,
  listLabelOf,
  type Matcher,
  momentKey,
  searchTextOf,
  type TableItem,
  tableItems,
} from './table-items.ts';
import { SourceTable } from './SourceTable.tsx';
import type { Tile } from './treemap-layout.ts';
import { Treemap } from './Treemap.tsx';
import styles from './SourcesView.module.css';

function NoSources(): ReactElement {
  const client = useClient();
  return (
    <EmptyState title="No instruction files found">
      <Sentence as="p" text={`These places were searched, in every folder: ${listOf(client.searchedFor.map(code))}.`} />
      <Sentence
        as="p"
        text={`If you expected some, check that the zip includes hidden folders such as \`${client.layout.folder}\`.`}
      />
    </EmptyState>
  );
}

function matcherOf(search: string): Matcher | undefined {
  const matches = matcherFor(search);
  return search.trim() === '' ? undefined : (row) => matches(searchTextOf(row));
}

function Sources({ all }: { readonly all: readonly SourceRow[] }): ReactElement {
  const selected = useStore((state) => state.selection?.source);
  const [search, setSearch] = useChoice('sourcesSearch');
  const [wanted, setFocus] = useChoice('sourcesFocus');
  const [sort, setSort] = useChoice('sourcesSort');
  const [isSideBySide, setSideBySide] = useChoice('sourcesSideBySide');
  const agents = [useClient().id, ...(useAnswer('overview').data?.agents.signed ?? [])];
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
  // The keyboard's row gives way to a new selection and to a new search.
  const [moved, setMoved] = useState<{ key: string; selected?: string; search: string }>();

  const focuses = (['all', ...WHENS] as const).filter((when) => all.some((row) => isAt(row, when)));
  const focus = focuses.includes(wanted) ? wanted : 'all';
  const rows = useMemo(() => all.filter((row) => isAt(row, focus)), [all, focus]);
  const matcher = useMemo(() => matcherOf(search), [search]);
  const items = useMemo(
    () => tableItems(rows, { focus, sort, matcher, folds, revealed: selected }),
    [rows, focus, sort, matcher, folds, selected],
  );
  const found = items.filter(({ role, matches }) => role === 'source' && matches).map(({ key }) => key);
  const isCurrent = moved?.search === search && (selected === undefined || moved.selected === selected);
  const active = isCurrent ? moved.key : moved?.search !== search && matcher ? found[0] : selected;

  function open(source: string): void {
    setMoved({ key: source, selected: source, search });
    select({ source });
  }

  function moveTo({ key, role }: TableItem): void {
    if (selected !== undefined && role === 'source') open(key);
    else setMoved({ key, selected, search });
  }

  function pick({ key, rows: [first] }: Tile): void {
    if (!first) return;
    setFolds(
      new Map(folds)
        .set(momentKey(key === listKey(listLabelOf(first) ?? '') ? 'start' : first.when), true)
        .set(key, true),
    );
    if (key === first.id) open(key);
    else setMoved({ key, selected, search });
  }

  function openNextMatch({ key }: KeyboardEvent): void {
    const next = found[(found.indexOf(selected ?? '') + 1) % found.length];
    if (key === 'Enter' && next !== undefined) open(next);
  }

  return (
    <>
      <Toolbar>
        {!isSideBySide && (
          <Segments
            label="When it loads"
            value={focus}
            options={focuses.map((value) => ({ value, label: FOCUS_LABELS[value] }))}
            onChange={setFocus}
          />
        )}
        <Spacer />
        {!isSideBySide && (
          <output className={`${styles.tally} faint figure`}>
            {matcher && `${formatNumber(rows.filter(matcher).length)} of `}
            {plural(rows.length, 'source')}
          </output>
        )}
        {(isSideBySide || agents.some((id) => id !== DEFAULT_CLIENT)) && (
          <Switch checked={isSideBySide} onChange={setSideBySide}>
            Agents side by side
          </Switch>
        )}
        <input
          type="search"
          className={styles.search}
          aria-label="Search sources"
          placeholder="Search sources"
          spellCheck={false}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={isSideBySide ? undefined : openNextMatch}
        />
      </Toolbar>
      {isSideBySide ? (
        <AgentMatrix search={search} />
      ) : (
        <>
          <Treemap rows={rows} focus={focus} matcher={matcher} selected={selected} onPick={pick} />
          <SourceTable
            items={items}
            active={active}
            selected={selected}
            sort={sort}
            onSort={setSort}
            onActive={moveTo}
            onToggle={({ key, expanded }) => setFolds(new Map(folds).set(key, !expanded))}
            onOpen={({ key, role, rows: [row] }) =>
              role === 'source' ? open(key) : role === 'entry' && row && select({ source: row.id })
            }
          />
        </>
      )}
    </>
  );
}

export function SourcesView(): ReactElement | null {
  const all = useAnswer('sources').data;
  if (!all) return null;
  return all.length === 0 ? <NoSources /> : <Sources all={all} />;
}
