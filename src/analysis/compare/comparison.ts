import type { Finding } from '../../model/finding.ts';
import type { Gap } from '../../model/gap.ts';
import type { ListingEntry, LoadCategory, Session } from '../../model/session.ts';
import type { When } from '../../model/source.ts';
import type { Harm } from '../safety/harm.ts';

// In the sentences here, backticks mark paths and names.

export type SideName = 'before' | 'after';

export type Both<Value> = Readonly<Record<SideName, Value>>;

/** When text reaches the model. `opened` is an ordinary file that the instructions point to. */
export type Moment = When | 'opened';

export interface Verdict {
  readonly tone: 'plain' | 'good' | 'warn' | 'bad';
  readonly headline: string;
  readonly remarks: readonly string[];
}

/** One source's part in a change of tokens. */
export interface Contribution extends Both<number> {
  /** Its id after, or before if it is gone. */
  readonly source: string;
  readonly label: string;
  readonly category: LoadCategory;
  /** Only its name differs. The client sends that too, so the tokens can differ by a few. */
  readonly onlyRenamed: boolean;
}

/** Tokens from the user's own files. `before` plus the changes of `bySource` is `after`. */
export interface Waterfall extends Both<number> {
  /** Savings first, largest first. */
  readonly bySource: readonly Contribution[];
}

/** The paths whose first read changes in the same way. */
export interface PathGroup {
  readonly paths: readonly string[];
  readonly change: number;
  readonly bySource: readonly Contribution[];
}

export interface SkillState {
  readonly name: string;
  readonly source: string;
  /** How it is listed at start. `later` is after a matching read, and `manual` is never. */
  readonly listed: ListingEntry['outcome'] | 'later' | 'manual';
  readonly entryTokens: number;
  /** What invoking it adds, attached files included. */
  readonly invokeTokens: number;
  /** Whether it is too long to come back whole after a compaction. */
  readonly cut: boolean;
}

/** A side is absent where the skill does not exist or cannot load. */
export type SkillChange = Partial<Both<SkillState>>;

export interface CompactionState {
  /** From the user's files, in the new window. */
  readonly tokens: number;
  /** Names of skills. */
  readonly cut: readonly string[];
  readonly dropped: readonly string[];
}

export interface QuotedPassage {
  readonly source: string;
  readonly path: string;
  readonly line: number;
  readonly moment: Moment;
  readonly text: string;
}

/** A stretch of text that had one fate. A `deduplicated` one was deleted, and `after` is the copy that remains. */
export interface PassageChange extends Partial<Both<QuotedPassage>> {
  readonly kind: 'moved' | 'edited' | 'added' | 'deleted' | 'deduplicated';
  /** Its heading, or its first words. */
  readonly title: string;
  /** Of its text before, or after if it is new. */
  readonly tokens: number;
  /** It was edited as it moved. */
  readonly reworded: boolean;
}

/** Text that used to load, and is now in a file that never does. */
export interface LostGuidance {
  readonly source: string;
  readonly path: string;
  readonly reason: string;
  readonly tokens: number;
  readonly titles: readonly string[];
}

export interface SourceState {
  readonly source: string;
  readonly path: string;
  readonly moment: Moment;
  readonly text: string;
}

export interface SourceChange extends Partial<Both<SourceState>> {
  readonly label: string;
  readonly category: LoadCategory;
  /** `retimed` has the same text and name, and loads at another moment. */
  readonly status: 'added' | 'removed' | 'edited' | 'renamed' | 'retimed';
}

/** A step of the scenario that finds its file, skill or subagent on one side only. */
export interface OneSidedStep {
  /** Its index in the sessions. */
  readonly step: number;
  readonly title: string;
  readonly only: SideName;
  readonly reason: string;
}

export interface Differences {
  readonly start: Waterfall;
  /** How many sources add to the start by an amount that files cannot tell. */
  readonly unknownAtStart: Both<number>;
  readonly gaps: Both<readonly Gap[]>;
  readonly baseline: Both<number>;
  /** The label of each side's model, which its own settings can choose. */
  readonly models: Both<string>;
  readonly worstRead: Partial<Both<{ readonly path: string; readonly tokens: number }>>;
  /** Dearer reads first. */
  readonly paths: readonly PathGroup[];
  readonly unchangedPaths: number;
  readonly skills: readonly SkillChange[];
  /** After the scenario's last compaction. */
  readonly compaction?: Both<CompactionState> & { readonly step: number };
  readonly passages: readonly PassageChange[];
  readonly lost: readonly LostGuidance[];
  /** What the safety check found, gravest first. */
  readonly harms: readonly Harm[];
  readonly findings: { readonly fixed: readonly Finding[]; readonly added: readonly Finding[] };
  readonly oneSidedSteps: readonly OneSidedStep[];
  readonly sources: readonly SourceChange[];
}

/** Two projects on one scenario, as plain data. The view, the Markdown and the terminal all draw this. */
export interface Comparison extends Differences {
  readonly names: Both<string>;
  readonly model: string;
  readonly verdict: Verdict;
  readonly sessions: Both<Session>;
  /** The new id of each source that has one, by its old id. */
  readonly renames: ReadonlyMap<string, string>;
}

export const SIDES: readonly SideName[] = ['before', 'after'];

export function mapBoth<From, To>(both: Both<From>, map: (value: From, side: SideName) => To): Both<To> {
  return { before: map(both.before, 'before'), after: map(both.after, 'after') };
}

export function changeOf({ before, after }: Both<number>): number {
  return after - before;
}

/** Savings and costs alike. */
export function largestChangeFirst(parts: readonly Contribution[]): Contribution[] {
  return parts.toSorted((a, b) => Math.abs(changeOf(b)) - Math.abs(changeOf(a)));
}

export function otherSide(side: SideName): SideName {
  return side === 'before' ? 'after' : 'before';
}
