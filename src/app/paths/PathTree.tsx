import { clsx } from 'clsx';
import { File } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { PathRow } from '../../analysis/paths/path-tree.ts';
import { formatChange, formatNumber } from '../../common/format.ts';
import { foldersDownTo } from '../../repo/locations.ts';
import { lastName, parentPath } from '../../repo/path.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { StackedBar } from '../ui/marks.tsx';
import type { TreeItem } from '../ui/tree-keys.ts';
import { TreeCell, TreeGrid } from '../ui/TreeGrid.tsx';
import styles from './PathsView.module.css';

const FIRST_ENTRIES = 50;
/** A folder that opens only to show the chosen path lists few, so that the ranking above it stays in sight. */
const ENTRIES_ON_THE_WAY = 4;
const MORE_FACTOR = 5;

type Item = PathRow & TreeItem;

function Cells({ item, scale }: { readonly item: Item; readonly scale: number }): ReactElement {
  const { kind, label, count, least, most, totals } = item;
  return (
    <>
      <TreeCell item={item}>
        {kind === 'file' && <File aria-hidden className={styles.fileIcon} />}
        <span className={clsx('truncate', styles[kind])}>{label}</span>
      </TreeCell>
      <div role="gridcell" className="figure faint">
        {kind === 'folder' && formatNumber(count)}
      </div>
      <div role="gridcell" className={clsx('figure', most === 0 && 'faint')}>
        {least < most && <span className={styles.upTo}>up to </span>}
        {formatChange(most)}
      </div>
      <div role="gridcell">{kind !== 'rest' && <StackedBar totals={totals} scale={scale} />}</div>
    </>
  );
}

const HEADER = (
  <>
    <div role="columnheader">Path</div>
    <div role="columnheader" className="figure">
      Files
    </div>
    <div role="columnheader" className="figure">
      A read pulls in
    </div>
    <div role="columnheader">
      <span className="visually-hidden">By kind</span>
    </div>
  </>
);

interface PathTreeProps {
  /** It need not exist: the tree then marks the nearest folder that does. */
  readonly chosen: string;
  readonly onChoose: (path: string) => void;
}

export function PathTree({ chosen, onChoose }: PathTreeProps): ReactElement {
  /** How many entries each folder lists; 0 when the user has closed it. */
  const [limits, setLimits] = useState<ReadonlyMap<string, number>>(new Map([['', FIRST_ENTRIES]]));
  /** A row that the keyboard is on, though its path is not the chosen one. */
  const [parked, setParked] = useState<{ key: string; chosen: string }>();
  const fromRoot = useAnswer('pathFromRoot', chosen);
  const path = (fromRoot.isPlaceholderData ? undefined : fromRoot.data) ?? chosen.replace(/\/$/, '');
  const above = foldersDownTo(parentPath(path)).slice(1).reverse();
  const open = new Map([
    ...limits,
    ...above.map((folder) => [folder, limits.get(folder) || ENTRIES_ON_THE_WAY] as const),
  ]);
  const answer = useAnswer('pathRows', [...open], path).data;

  const items = (answer ?? []).map((row, index, rows): Item => {
    if (row.kind === 'rest')
      return { ...row, key: `${row.path}/`, label: `Show more (${formatNumber(row.count)} left)` };
    const expanded = row.kind === 'folder' ? (rows[index + 1]?.level ?? 0) > row.level : undefined;
    return { ...row, key: row.path, label: lastName(row.path), expanded };
  });
  const listed = new Set(items.map(({ key }) => key));
  const selected = [path, ...above].find((candidate) => listed.has(candidate));

  function moveTo({ kind, key }: Item): void {
    // Folders that opened for the chosen path stay open when the user moves on from there.
    setLimits(
      (current) => new Map([...open].filter(([folder]) => folder === '' || listed.has(folder) || current.has(folder))),
    );
    setParked(kind === 'rest' ? { key, chosen } : undefined);
    if (kind !== 'rest') onChoose(key);
  }

  function setLimit(folder: string, entries: number): void {
    setLimits((current) => new Map(current).set(folder, entries));
  }

  function toggle(item: Item): void {
    moveTo(item);
    setLimit(item.path, open.get(item.path) ? 0 : FIRST_ENTRIES);
  }

  function showMore(item: Item): void {
    if (item.kind !== 'rest') return;
    setLimit(item.path, (open.get(item.path) ?? 0) * MORE_FACTOR);
    setParked({ key: items[items.indexOf(item) - 1]?.key ?? item.key, chosen });
  }

  return (
    <TreeGrid
      label="Folders and files"
      className={styles.tree}
      header={HEADER}
      items={items}
      active={parked?.chosen === chosen ? parked.key : selected}
      selected={selected}
      onActive={moveTo}
      onToggle={toggle}
      onOpen={showMore}
    >
      {(item) => <Cells item={item} scale={items[0]?.most || 1} />}
    </TreeGrid>
  );
}
