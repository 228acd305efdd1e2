import type { LoadDraft } from '../../../model/session.ts';

export const isTypedPrompt = ({ id, source }: LoadDraft): boolean => id === 'Prompt' && source === undefined;

export const isSkillBody = ({ kind }: LoadDraft): boolean => kind === 'skill-body' || kind === 'skill-reinjected';

/** The newest steps of a history that fit a number of tokens. A file that a read brought stays or goes with the read. */
export function newestSteps(
  history: readonly LoadDraft[],
  tokens: number,
  sizeOf = (load: LoadDraft): number => load.tokens,
): readonly LoadDraft[] {
  let [start, left] = [history.length, tokens];
  for (const [index, load] of [...history.entries()].reverse()) {
    left -= sizeOf(load);
    if (left < 0 || (load.id === 'Summary' && !load.source)) break;
    if (load.kind !== 'memory') start = index;
  }
  return history.slice(start);
}
