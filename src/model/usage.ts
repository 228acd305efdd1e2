// What really happened in past sessions. A client reads its transcripts into recordings, and analysis sums those into
// a digest. Both hold only sizes, names and paths in the repository. Times are milliseconds since 1970.
import type { Given } from './scenario.ts';

export const isTranscriptName = (name: string): boolean => /\.jsonl$/i.test(name);

/** As the API billed them. */
export interface TokenTotals {
  readonly input: number;
  readonly cacheWrite: number;
  readonly cacheRead: number;
  readonly output: number;
}

export function inputOf({ input, cacheWrite, cacheRead }: TokenTotals): number {
  return input + cacheWrite + cacheRead;
}

export function sumOf(tokens: TokenTotals): number {
  return inputOf(tokens) + tokens.output;
}

/** Something that a transcript holds again when it resumes another, under the same key. */
interface Repeatable {
  readonly key: string | undefined;
  readonly at: number;
}

export interface RecordedRequest extends TokenTotals, Repeatable {
  readonly windowTokens: number;
  /** Dollars for a million tokens that were read from the cache, and for a million that were not. */
  readonly cachedPrice: number;
  readonly freshPrice: number;
}

export type UsedKind = 'file' | 'skill' | 'agent' | 'server' | 'hook' | 'style';

export interface Used {
  readonly kind: UsedKind;
  /** A file's path, which is empty outside the repository. A hook's `answerId`, or its event where it has none. */
  readonly name: string;
}

export interface RecordedLoad extends Repeatable {
  /** `listed` offers something to the model, and `carried` is more text for a use that is counted already. */
  readonly role: 'listed' | 'used' | 'carried';
  /** The index of the window's first request that held it. */
  readonly from: number;
  readonly items: readonly (Used & { readonly tokens: number })[];
  /** It comes with every prompt or request. */
  readonly isRecurring?: boolean;
}

export interface SkillFate {
  readonly name: string;
  readonly outcome: 'whole' | 'cut' | 'dropped';
  readonly lostTokens: number;
}

export interface RecordedCompaction extends Repeatable {
  readonly automatic: boolean;
  readonly skills: readonly SkillFate[];
}

/** From an empty window to the next compaction, or to the end. */
export interface RecordedWindow {
  /** Present for a subagent's window, and empty where the transcript does not name it. */
  readonly agent?: string;
  readonly requests: readonly RecordedRequest[];
  readonly loads: readonly RecordedLoad[];
  readonly prompts: readonly Repeatable[];
  readonly endedBy?: RecordedCompaction;
}

export interface RecordedSession {
  readonly id: string;
  /** The name of its own file, without folders; absent where only its subagents' files were given. */
  readonly file?: string;
  /** Absent for a session in another repository. These only tell one from another, and are never kept. */
  readonly place?: { readonly checkout: string; readonly person: string };
  /** The transcript does not show what loaded at start, so today's files stand in. */
  readonly isStartAssumed: boolean;
  readonly windows: readonly RecordedWindow[];
}

/** What was given and could not be used. */
export interface Unused {
  readonly brokenLines: number;
  readonly unknownLines: number;
  readonly foreignFiles: number;
  readonly unreadableFiles: number;
}

export interface Recordings {
  readonly sessions: readonly RecordedSession[];
  /** For `Scenario.given`: the sizes that files cannot tell. */
  readonly answers: Readonly<Record<string, Given>>;
  readonly unused: Unused;
}

export interface UsedTotals extends Used {
  /** Loads of a file, invocations of a skill or subagent, calls to a server, or outputs of a hook. */
  readonly uses: number;
  /** Numbers of sessions. */
  readonly usedIn: number;
  readonly listedIn: number;
  readonly lastUsedAt?: number;
  /** Uses by days since 1970, in UTC. */
  readonly usesByDay: Readonly<Record<number, number>>;
  /** Its tokens, once for each request that held them. */
  readonly sentTokens: number;
  readonly dollars: number;
  /** The part of `dollars` that being listed cost. */
  readonly listedDollars: number;
  /** For a subagent, all input of its own windows. It is no part of `dollars`. */
  readonly runDollars: number;
}

/** For all input, and for the part of it that instructions were. */
export interface Spending {
  readonly inputDollars: number;
  readonly ownDollars: number;
}

export interface SessionTotals extends Spending {
  readonly id: string;
  readonly file?: string;
  /** From 1, in the order of first sessions. */
  readonly person: number;
  readonly startedAt: number;
  readonly endedAt: number;
  readonly prompts: number;
  /** In the main window. */
  readonly requests: number;
  readonly cacheMisses: number;
  readonly onDemandTokens: number;
  readonly peakTokens: number;
  readonly tokens: TokenTotals;
  /** By days since 1970 in UTC. A stored digest may lack it. */
  readonly dollarsByDay?: Readonly<Record<number, Spending>>;
  readonly compactions: readonly Omit<RecordedCompaction, 'key'>[];
}

/** What was listed in every session that shows its lists, and never used. */
export interface Idle {
  readonly sessions: number;
  readonly listed: readonly Used[];
}

export const DIGEST_VERSION = 1;

/** All that is kept of a folder of transcripts. */
export interface Digest extends Pick<Recordings, 'answers' | 'unused'> {
  readonly version: typeof DIGEST_VERSION;
  /** Newest first. */
  readonly sessions: readonly SessionTotals[];
  readonly used: readonly UsedTotals[];
  readonly checkouts: number;
  readonly idle: Idle;
  /** The number of sessions whose start is assumed. */
  readonly withAssumedStart: number;
  /** Those of other repositories. */
  readonly elsewhere: { readonly sessions: number; readonly tokens: TokenTotals };
}
