import type { FileDiff } from '../file-changes.ts';

type ChangeKind =
  | 'page'
  | 'import-to-pointer'
  | 'scoped'
  | 'skill'
  | 'repeat'
  | 'restated'
  | 'delete-section'
  | 'delete-generated'
  | 'delete-stale'
  | 'manual-skill'
  | 'switch-off'
  | 'shorten-description';

/** Least first. `low` loses nothing, `medium` changes when guidance is seen, and `high` deletes text. */
export const RISKS = ['low', 'medium', 'high'] as const;

export type Risk = (typeof RISKS)[number];

/** One thing that the plan can do. In its sentences, backticks mark paths and names. */
export interface Change {
  /** Made of its kind, file and heading, so it stays the same when lines shift. */
  readonly id: string;
  readonly kind: ChangeKind;
  readonly title: string;
  readonly reason: string;
  /** The file that gets lighter, and where in it. */
  readonly path: string;
  readonly line: number;
  /** The file that holds the text afterwards. */
  readonly target?: string;
  /** Start tokens that it saves beyond the changes that it replaces, counted from the text that goes and comes. */
  readonly saving: number;
  readonly risk: Risk;
  /** Whether it belongs to the default plan. */
  readonly ticked: boolean;
  /** How many standing rules stay at the start from the text that it moves. */
  readonly keptRules: number;
  /** The changes to the same text, which have no effect while this one is ticked. */
  readonly replaces: readonly string[];
  /** What it does alone, without the links that other files have to the text. */
  readonly diffs: readonly FileDiff[];
}

/** Text that stays at the start, and that only its author can make shorter. */
export interface Rewording {
  readonly path: string;
  readonly line: number;
  readonly heading: string;
  readonly tokens: number;
  readonly advice: string;
}

export const CUT_SHORT =
  'The agent cuts a long file short, so part of the room that is saved goes to text that did not load before.';

export interface Plan {
  /** Start tokens from the user's own files. */
  readonly before: number;
  /** The client loads only the beginning of a file, so what moves out makes room for text that did not load. */
  readonly isCutShort: boolean;
  /** The default plan first, then the rest by risk; within each, the largest saving first. */
  readonly changes: readonly Change[];
  readonly rewordings: readonly Rewording[];
}
