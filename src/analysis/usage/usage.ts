// Holds a digest against the repository as it is now: a row for each source, whether or not it was ever used.
import { groupBy } from '../../common/collections.ts';
import { plural } from '../../common/format.ts';
import { countOutcome } from '../../model/categories.ts';
import type { Project } from '../../model/client.ts';
import type { Options } from '../../model/scenario.ts';
import type { Category, Source } from '../../model/source.ts';
import type { Digest, Idle, SkillFate, TokenTotals, Used, UsedKind, UsedTotals } from '../../model/usage.ts';
import { isInRepository } from '../../repo/locations.ts';
import { type SourceRow, sourceRows } from '../sources/source-rows.ts';
import { addTokens, describeUnused, NO_TOKENS, periodOf, sumBy } from './totals.ts';

export interface UsageRow extends UsedTotals {
  readonly category: Category;
  readonly label: string;
  /** Absent for what these files do not have: the client's own, someone's personal one, or one deleted since. */
  readonly source?: string;
  /** What it adds to the start of a session today. */
  readonly startTokens: number;
  /** It was listed in every session that shows its lists, and never used. */
  readonly isIdle: boolean;
}

export interface SkillLoss {
  readonly name: string;
  readonly source?: string;
  /** Numbers of compactions. */
  readonly whole: number;
  readonly cut: number;
  readonly dropped: number;
  readonly lostTokens: number;
}

export interface UsageReport {
  readonly from: number;
  readonly to: number;
  readonly people: number;
  readonly checkouts: number;
  readonly tokens: TokenTotals;
  /** With the sessions of other repositories. */
  readonly folderTokens: TokenTotals;
  readonly inputDollars: number;
  /** The part of that which the sources of these files cost. */
  readonly sourceDollars: number;
  /** The most costly first. */
  readonly rows: readonly UsageRow[];
  readonly compactions: number;
  /** The skills that a compaction cut or dropped, the greatest loss first. */
  readonly losses: readonly SkillLoss[];
  readonly sessions: Digest['sessions'];
  readonly notes: readonly string[];
}

const CATEGORY_OF: Readonly<Record<UsedKind, Category>> = {
  file: 'memory',
  skill: 'skill',
  agent: 'agent',
  server: 'mcp',
  hook: 'hook',
  style: 'style',
};

const UNNAMED: Readonly<Record<UsedKind, string>> = {
  file: 'Personal and other files',
  skill: 'Other skills',
  agent: 'Other subagents',
  server: 'Other servers',
  hook: 'Other hooks',
  style: 'Other styles',
};

const keyOf = ({ kind, name }: Used): string => `${kind} ${name}`;

/** What transcripts call a source. */
function usedAs({ category, path, name, answerId, link }: Source): [Used, ...Used[]] {
  if (category === 'memory' || category === 'rule')
    return [{ kind: 'file', name: path }, ...(link ? [{ kind: 'file' as const, name: link }] : [])];
  return [{ kind: category === 'mcp' ? 'server' : category, name: answerId ?? name }];
}

/** Finds the source that a transcript means. Of several with one name, it is the first. */
export function sourceFinder(sources: readonly Source[]): (used: Used) => Source | undefined {
  const byKey = new Map(sources.toReversed().flatMap((source) => usedAs(source).map((used) => [keyOf(used), source])));
  return (used) => byKey.get(keyOf(used));
}

/** The ids of the sources that are idle, each with a sentence that says how that is known. */
export function idleSources({ sources }: Project, idle: Idle | undefined): Map<string, string> {
  const keys = new Set(idle?.listed.map(keyOf));
  const sessions = idle?.sessions === 1 ? 'the one session' : `all ${plural(idle?.sessions ?? 0, 'session')}`;
  const reason = `The transcripts show no use, though ${sessions} paid for the listing.`;
  return new Map(sources.filter((source) => keys.has(keyOf(usedAs(source)[0]))).map(({ id }) => [id, reason]));
}

/** Several as one. A session that used two of them is not known to be one, so the larger count stands. */
function mergeUsed(used: Used, all: readonly UsedTotals[]): UsedTotals {
  const sum = (key: 'uses' | 'sentTokens' | 'dollars' | 'listedDollars' | 'runDollars'): number =>
    sumBy(all, (each) => each[key]);
  const most = (key: 'usedIn' | 'listedIn' | 'lastUsedAt'): number =>
    all.reduce((top, each) => Math.max(top, each[key] ?? 0), 0);
  const usesByDay: Record<number, number> = {};
  for (const [day, uses] of all.flatMap((each) => Object.entries(each.usesByDay)))
    usesByDay[Number(day)] = (usesByDay[Number(day)] ?? 0) + uses;
  return {
    ...used,
    uses: sum('uses'),
    usedIn: most('usedIn'),
    listedIn: most('listedIn'),
    lastUsedAt: most('lastUsedAt') || undefined,
    usesByDay,
    sentTokens: sum('sentTokens'),
    dollars: sum('dollars'),
    listedDollars: sum('listedDollars'),
    runDollars: sum('runDollars'),
  };
}

function ownRow(
  source: Source,
  row: SourceRow | undefined,
  all: readonly UsedTotals[],
  idle: ReadonlyMap<string, string>,
): UsageRow {
  const totals = mergeUsed(usedAs(source)[0], all);
  const startTokens = row?.startTokens ?? 0;
  return {
    ...totals,
    category: source.category,
    label: totals.kind === 'file' ? source.path : [source.name, row?.detail].filter(Boolean).join(': '),
    source: source.id,
    startTokens,
    isIdle: idle.has(source.id) && (startTokens > 0 || row?.unknown === true),
  };
}

function otherRow(totals: UsedTotals): UsageRow {
  const label = totals.name || UNNAMED[totals.kind];
  return { ...totals, category: CATEGORY_OF[totals.kind], label, startTokens: 0, isIdle: false };
}

function lossesOf(fates: readonly SkillFate[], find: (used: Used) => Source | undefined): SkillLoss[] {
  return [...groupBy(fates, ({ name }) => name)]
    .map(([name, own]) => {
      const lostTokens = sumBy(own, (fate) => fate.lostTokens);
      const source = find({ kind: 'skill', name })?.id;
      return {
        name: name || UNNAMED.skill,
        source,
        whole: countOutcome(own, 'whole'),
        cut: countOutcome(own, 'cut'),
        dropped: countOutcome(own, 'dropped'),
        lostTokens,
      };
    })
    .filter(({ cut, dropped }) => cut + dropped > 0)
    .sort((a, b) => b.lostTokens - a.lostTokens);
}

function notesOf({ elsewhere, withAssumedStart, answers, unused }: Digest): string[] {
  const filled = Object.keys(answers).length;
  return [
    ...(elsewhere.sessions > 0
      ? [
          `${plural(elsewhere.sessions, 'session of another repository is', 'sessions of other repositories are')} left out.`,
        ]
      : []),
    ...(filled > 0
      ? [
          `${plural(filled, 'unknown size of a hook or server is', 'unknown sizes of hooks and servers are')} now measured.`,
        ]
      : []),
    ...(withAssumedStart > 0
      ? [
          `In ${plural(withAssumedStart, 'session')} the client did not note its instruction files. Today's stand in for the start, and later loads may be missing.`,
        ]
      : []),
    ...describeUnused(unused),
  ];
}

/** Whether a digest that lacks a source means that it never loaded. Files outside the repository are not told apart. */
function wouldShow(source: Source): boolean {
  return usedAs(source)[0].kind !== 'file' || isInRepository(source.path);
}

export async function usageReport(project: Project, options: Options, digest: Digest): Promise<UsageReport> {
  const { sessions, checkouts } = digest;
  const today = new Map((await sourceRows(project, options)).map((row) => [row.id, row]));
  const loading = project.sources.filter(({ id }) => today.get(id)?.when !== 'never');
  const find = sourceFinder([...loading, ...project.sources]);
  const idle = idleSources(project, digest.idle);
  const bySource = groupBy(digest.used, find);
  const others = bySource.get(undefined) ?? [];
  // What was only ever listed is one row for each kind: the client alone has dozens of skills.
  const unnamed = groupBy(others, (used) => (used.uses > 0 && used.name ? keyOf(used) : used.kind));
  const rows = [
    ...[...new Set([...loading.filter(wouldShow), ...bySource.keys()])]
      .filter((source) => source !== undefined)
      .map((source) => ownRow(source, today.get(source.id), bySource.get(source) ?? [], idle))
      .filter(({ kind, uses }) => kind !== 'hook' || uses > 0),
    ...[...unnamed.values()]
      .map((all) =>
        otherRow(mergeUsed({ kind: all[0].kind, name: all[0].uses > 0 && all.length === 1 ? all[0].name : '' }, all)),
      )
      .filter(({ uses, dollars }) => uses + dollars > 0),
  ].sort((a, b) => b.dollars - a.dollars);

  const compactions = sessions.flatMap((session) => session.compactions);
  const tokens = sessions.map((session) => session.tokens).reduce(addTokens, NO_TOKENS);
  return {
    ...periodOf(sessions),
    people: new Set(sessions.map(({ person }) => person)).size,
    checkouts,
    tokens,
    folderTokens: addTokens(tokens, digest.elsewhere.tokens),
    inputDollars: sumBy(sessions, ({ inputDollars }) => inputDollars),
    sourceDollars: sumBy(rows, ({ source, dollars }) => (source ? dollars : 0)),
    rows,
    compactions: compactions.length,
    losses: lossesOf(
      compactions.flatMap(({ skills }) => skills),
      find,
    ),
    sessions,
    notes: notesOf(digest),
  };
}
