// The repository's instruction files and skills against the agents that may read them, as plain data.
import { groupBy } from '../../common/collections.ts';
import { code, plural } from '../../common/format.ts';
import { isOwn, ownTokens, totalTokens } from '../../model/categories.ts';
import type { Gap } from '../../model/gap.ts';
import { type Availability, type Category, isSkill, type SourceKind } from '../../model/source.ts';
import { below, foldersDownTo } from '../../repo/locations.ts';
import { lastName, parentPath } from '../../repo/path.ts';
import { clientsWithSigns } from '../clients.ts';
import { loadsAtStart } from '../project.ts';
import { type Guidance, isCutAtStart, type Reach, repeatsOf } from './reach.ts';

export type CellState = 'start' | 'demand' | 'cut' | 'twice' | 'never';

export interface Cell {
  readonly state: CellState;
  readonly reason: string;
  /** In that agent's tokens. A skill's entry in the list is paid at start. */
  readonly startTokens: number;
  readonly onDemandTokens: number;
  /** What to open for that agent: its source's id, or else the path. */
  readonly source: string;
  /** For a file that never loads, another from which the agent gets the same guidance. */
  readonly copy?: string;
  readonly cause?: Availability['cause'];
}

export interface MatrixFile {
  /** With links resolved. */
  readonly path: string;
  readonly kind: SourceKind;
  readonly category: Category;
  /** One for each agent. */
  readonly cells: readonly Cell[];
}

/** The files of one kind that every agent treats alike. */
export interface MatrixRow {
  readonly label: string;
  readonly files: readonly [MatrixFile, ...MatrixFile[]];
}

export interface MatrixAgent {
  readonly id: string;
  readonly model: string;
  readonly isFromDocs: boolean;
  /** The repository has files that are its own. */
  readonly hasSigns: boolean;
  /** All that the repository adds to its first window. */
  readonly startTokens: number;
  /** The part of that which has no row, such as subagents and hooks. */
  readonly otherStartTokens: number;
  /** Files cannot tell all of the start. */
  readonly unknown: boolean;
  readonly onDemandTokens: number;
  /** The files that another agent gets, and this one in no form. */
  readonly missedFiles: number;
  readonly gaps: readonly Gap[];
}

export interface Matrix {
  readonly agents: readonly MatrixAgent[];
  readonly rows: readonly MatrixRow[];
}

/** A file with this share of its sentences in another is a copy. */
const COPY_SHARE = 0.8;
const NOUNS = { memory: 'instruction file', import: 'imported file', rule: 'rule', skill: 'skill', command: 'command' };
const KINDS: readonly string[] = Object.keys(NOUNS);

async function cellOf(reach: Reach, file: Guidance): Promise<Cell> {
  const own = reach.found.get(file.path);
  const source = own?.source.id ?? file.path;
  if (!own || own.when === 'never') {
    const copy = file.when === 'never' && own?.cause !== 'duplicate' ? undefined : reach.copyOf(file, COPY_SHARE);
    const why = own?.reason.join(' ') ?? `${reach.project.client.label} does not look for it here.`;
    const reason = copy === undefined ? why : `${why} It gets ${code(copy)} in its place.`;
    return { state: 'never', reason, startTokens: 0, onDemandTokens: 0, source, copy, cause: own?.cause };
  }
  const later = await reach.setup.onDemand(source);
  const figures = { startTokens: totalTokens(own.atStart), onDemandTokens: totalTokens(later), source };
  const cut = (isCutAtStart(own) ? own.atStart : later).find(
    ({ truncated, kind }) => truncated && kind !== 'skill-entry',
  );
  if (cut) return { state: 'cut', reason: cut.reason.join(' '), ...figures };
  const repeats = await repeatsOf(reach, own);
  if (repeats.length > 0)
    return { state: 'twice', reason: [...new Set(repeats.flatMap(({ reason }) => reason))].join(' '), ...figures };
  return { state: own.when === 'start' ? 'start' : 'demand', reason: own.reason.join(' '), ...figures };
}

function labelOf(files: MatrixRow['files']): string {
  const [{ path, kind }] = files;
  if (files.length === 1) return code(path);
  const folder = foldersDownTo(parentPath(path)).findLast((one) => files.every((file) => below(one, file.path)));
  const isOneName = kind === 'memory' && files.every((file) => lastName(file.path) === lastName(path));
  const noun = isOneName ? `${code(lastName(path))} file` : NOUNS[kind as keyof typeof NOUNS];
  return plural(files.length, noun) + (folder ? ` in ${code(folder)}` : '');
}

const isAtStart = ({ kind, cells }: MatrixFile): boolean =>
  !isSkill({ kind }) && cells.some(({ state, startTokens }) => state !== 'demand' && startTokens > 0);
const isUnused = ({ cells }: MatrixFile): boolean => cells.every(({ state }) => state === 'never');
const rankOf = (file: MatrixFile): number =>
  (isUnused(file) ? 20 : isAtStart(file) ? 0 : 10) + KINDS.indexOf(file.kind);

/** A main file always has its own row. */
function likenessOf(file: MatrixFile): string {
  if (file.kind === 'memory' && isAtStart(file)) return file.path;
  return [file.kind, ...file.cells.map(({ state, copy }) => (copy === undefined ? state : 'copy'))].join(' ');
}

async function agentOf({ project, setup }: Reach, cells: readonly Cell[]): Promise<MatrixAgent> {
  const loads = await loadsAtStart(project, setup.options);
  const startTokens = ownTokens(loads);
  return {
    id: project.client.id,
    model: setup.model.id,
    isFromDocs: project.client.isFromDocs ?? false,
    hasSigns: clientsWithSigns(project.tree).includes(project.client),
    startTokens,
    otherStartTokens: cells.reduce((rest, cell) => rest - cell.startTokens, startTokens),
    unknown: loads.some((load) => isOwn(load) && load.certainty === 'unknown'),
    onDemandTokens: cells.reduce((sum, cell) => sum + cell.onDemandTokens, 0),
    missedFiles: cells.filter(({ state, copy }) => state === 'never' && copy === undefined).length,
    gaps: setup.gaps(),
  };
}

export async function matrixOf(reaches: readonly Reach[]): Promise<Matrix> {
  // An agent that loads a file knows best what it is, and one that only imports it knows least.
  const doubt = ({ when, source }: Guidance): number => 2 * Number(when === 'never') + Number(source.kind === 'import');
  const all = reaches.flatMap(({ found }) => [...found.values()]).sort((a, b) => doubt(a) - doubt(b));
  const files: MatrixFile[] = [];
  for (const [path, [file]] of groupBy(all, (one) => one.path))
    files.push({
      path,
      kind: file.source.kind,
      category: file.source.category,
      cells: await Promise.all(reaches.map((reach) => cellOf(reach, file))),
    });
  files.sort((a, b) => rankOf(a) - rankOf(b) || (a.path < b.path ? -1 : 1));
  const used = files.filter((file) => !isUnused(file));
  return {
    agents: await Promise.all(
      reaches.map((reach, at) =>
        agentOf(
          reach,
          used.flatMap(({ cells }) => cells[at] ?? []),
        ),
      ),
    ),
    rows: [...groupBy(files, likenessOf).values()].map((alike) => ({ label: labelOf(alike), files: alike })),
  };
}
