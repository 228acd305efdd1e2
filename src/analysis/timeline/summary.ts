import { clientInfo } from '../../clients/registry.ts';
import { groupBy } from '../../common/collections.ts';
import { code, formatNumber, formatShare, listOf, plural } from '../../common/format.ts';
import { countOutcome, isOwn, totalTokens } from '../../model/categories.ts';
import type { ClientInfo, Project } from '../../model/client.ts';
import type { Gap } from '../../model/gap.ts';
import type { Scenario } from '../../model/scenario.ts';
import type { Session } from '../../model/session.ts';
import { expectedError, type TokenError } from '../../tokens/expected-error.ts';
import { worstRead } from '../paths/path-costs.ts';
import { perSetup } from '../project.ts';
import { countPieces, type Piece, piecesOf } from './pieces.ts';
import { lossesAt } from './window.ts';

export interface CompactionLoss {
  /** The index in the session of the compaction that loses most. */
  readonly step: number;
  readonly tokens: number;
  readonly cut: number;
  readonly dropped: number;
}

/** The few figures that answer "what does this set-up cost?". */
export interface Summary {
  readonly sourceCount: number;
  /** From the user's own files. */
  readonly startTokens: number;
  /** How many sources add to that by an amount that files cannot tell. */
  readonly unknownAtStart: number;
  /** What could not be read. Every figure here may be short of it. */
  readonly gaps: readonly Gap[];
  /** For the scripts that the session's instructions are written in. */
  readonly tokenError: TokenError;
  readonly baselineTokens: number;
  /** The baseline has a part whose size nobody has given. */
  readonly isBaselineUnknown?: true;
  readonly window: number;
  readonly largest?: { readonly label: string; readonly tokens: number };
  /** The heaviest kind of source, such as "19 rules", unless the largest source is most of it. */
  readonly bulk?: Summary['largest'];
  readonly worstRead?: { readonly path: string; readonly tokens: number };
  readonly compactionLoss?: CompactionLoss;
}

/** The part of a summary that needs no path to be priced. */
export type SessionSummary = Omit<Summary, 'worstRead'>;

function worstCompaction(session: Session): CompactionLoss | undefined {
  const all = session.steps.flatMap(({ compaction }, step) => {
    if (!compaction) return [];
    const { skills } = compaction;
    return {
      step,
      tokens: totalTokens(lossesAt(session, step)),
      cut: countOutcome(skills, 'cut'),
      dropped: countOutcome(skills, 'dropped'),
    };
  });
  return all.sort((a, b) => b.tokens - a.tokens)[0];
}

function bulkOf(largestFirst: readonly Piece[]): Summary['bulk'] {
  const known = largestFirst.filter(({ tokens }) => tokens > 0);
  const [heaviest] = [...groupBy(known, ({ category }) => category).values()].sort(
    (a, b) => totalTokens(b) - totalTokens(a),
  );
  if (!heaviest) return undefined;
  const [[first], tokens] = [heaviest, totalTokens(heaviest)];
  const isMostlyLargest = first === known[0] && tokens <= 2 * first.tokens;
  return isMostlyLargest ? undefined : { label: countPieces(heaviest), tokens };
}

export function summariseSession(project: Project, scenario: Scenario, session: Session): SessionSummary {
  const setup = project.configure(scenario);
  const start = session.steps[0]?.loads ?? [];
  const own = piecesOf(start.filter(isOwn)).sort((a, b) => b.tokens - a.tokens);
  const texts = session.steps.flatMap(({ loads }) => loads.filter(isOwn).flatMap(({ text }) => text ?? []));
  return {
    sourceCount: project.sources.length,
    startTokens: totalTokens(own),
    unknownAtStart: new Set(own.filter(({ unknown }) => unknown).map(({ source, id }) => source ?? id)).size,
    gaps: setup.gaps(),
    tokenError: expectedError([...new Set(texts)], setup.model.tokenizer),
    baselineTokens: totalTokens(start.filter((load) => load.category === 'baseline')),
    ...(start.some((load) => load.category === 'baseline' && load.certainty === 'unknown') && {
      isBaselineUnknown: true,
    }),
    window: session.window,
    largest: own[0] && { label: own[0].label, tokens: own[0].tokens },
    bulk: bulkOf(own),
    compactionLoss: worstCompaction(session),
  };
}

export function summariseWorstRead(project: Project, scenario: Scenario): Summary['worstRead'] {
  const read = worstRead(project, scenario);
  return read && { path: read.path, tokens: read.tokens };
}

export function summarise(project: Project, scenario: Scenario, session: Session): Summary {
  const { compactionLoss, ...start } = summariseSession(project, scenario, session);
  return { ...start, worstRead: summariseWorstRead(project, scenario), compactionLoss };
}

/** What a compaction makes of the skills when each is invoked alone, so that no scenario decides it. */
export interface SkillsCut {
  readonly skills: number;
  /** Those of them that do not come back whole, and the tokens that they lose. */
  readonly cut: number;
  readonly tokens: number;
}

export const skillsCutIn = perSetup(async (_project, setup): Promise<SkillsCut> => {
  const fates = (await setup.trySkills()).flatMap(({ reinjection }) => reinjection ?? []);
  const tokens = fates.reduce((sum, { lostTokens }) => sum + lostTokens, 0);
  return { skills: fates.length, cut: fates.length - countOutcome(fates, 'whole'), tokens };
});

/** The user's part of the first request. A share of the window would make any start look small. */
export function startShare({ startTokens, baselineTokens }: SessionSummary): number {
  return startTokens / (startTokens + baselineTokens) || 0;
}

/** In tokens, since baselines differ threefold between clients. 200 lines of instructions make about 3,000. */
export const [MODERATE_FROM, HEAVY_FROM] = [3000, 10_000];

export function weightOf({ startTokens }: SessionSummary): 'light' | 'moderate' | 'heavy' {
  return startTokens >= HEAVY_FROM ? 'heavy' : startTokens >= MODERATE_FROM ? 'moderate' : 'light';
}

/** The answer in a sentence, and a second one that qualifies it. */
export function describeSummary(
  summary: SessionSummary,
  { searchedFor }: ClientInfo = clientInfo(),
): readonly [string, string] {
  const { sourceCount, startTokens, unknownAtStart, largest, bulk, gaps } = summary;
  const isShort = gaps[0]?.affects === 'start';
  if (isShort && startTokens === 0) return ['What a session starts with could not be read.', ''];
  if (sourceCount === 0 && !largest && gaps[0]?.affects !== 'later')
    return ['No instruction files found.', `Every folder was searched for ${listOf(searchedFor.map(code))}.`];
  if (!largest) return ['Nothing from your files loads at session start.', ''];
  const unknown = `${plural(unknownAtStart, 'source')} of unknown size`;
  if (startTokens === 0) return [`Every session starts with ${unknown}.`, ''];
  const onTop = unknownAtStart > 0 ? ` On top of that: ${unknown}.` : '';
  const part =
    largest.tokens === startTokens
      ? `All ${isShort ? 'that was read' : 'of it'} is \`${largest.label}\`.`
      : `The largest part is ${bulk?.label ?? `\`${largest.label}\``}, at ${formatShare((bulk ?? largest).tokens / startTokens)}.`;
  return [
    `Every session starts with ${isShort ? 'at least ' : ''}${formatNumber(startTokens)} tokens from your files.`,
    (isShort ? '' : `That is a ${weightOf(summary)} start. `) + part + onTop,
  ];
}
