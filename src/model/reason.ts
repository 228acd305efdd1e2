import { code } from '../common/format.ts';

/** Why something loads. Backticks mark paths and names. */
export interface Explained {
  /** Short sentences, from the first cause to the last. */
  readonly reason: readonly string[];
  /** For a row that shows its name already, and has no room for the way there. Without one, a row shows `reason`. */
  readonly brief?: string;
}

/** One sentence, such as "`CLAUDE.md` is in the start folder.", whose brief form says "It". */
export function saidOf(name: string, predicate: string): Explained {
  return { reason: [`${code(name)} ${predicate}`], brief: `It ${predicate}` };
}

/** Adds sentences to both forms. */
export function followedBy({ reason, brief }: Explained, ...more: readonly string[]): Explained {
  return { reason: [...reason, ...more], brief: brief && [brief, ...more].join(' ') };
}
