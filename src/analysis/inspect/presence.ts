import { rowIdOf } from '../../model/categories.ts';
import type { Load, LoadKind, Session } from '../../model/session.ts';
import { isListEntry } from '../timeline/pieces.ts';
import { lossesAt } from '../timeline/window.ts';

/** How much of a source the main window holds after a step; `aside` where only a subagent's window got it. */
export type Presence = 'absent' | 'aside' | 'listed' | 'cut' | 'whole';

/** A time when a source enters or leaves a window. */
interface WindowEvent {
  readonly step: number;
  readonly what: string;
  /** Negative where it leaves. */
  readonly tokens: number;
  readonly unknown: boolean;
  readonly reason: readonly string[];
}

const VERBS: Partial<Record<LoadKind, string>> = {
  'skill-entry': 'listed',
  'agent-entry': 'listed',
  'skill-reinjected': 'comes back',
  'attached-file': 'attaches a file',
  'mcp-tools': 'tools',
  'mcp-instructions': 'instructions',
  reminder: 'reminder',
};
const LOSS_VERBS = { dropped: 'dropped', cut: 'cut', left: 'leaves' };

const isOf = (id: string) => (load: Load) => rowIdOf(load) === id && load.category !== 'conversation';

/** One for each step of the session. */
export function presenceOf({ steps }: Session, id: string): Presence[] {
  let held: Presence = 'absent';
  return steps.map(({ reset, loads, sideWindow }) => {
    if (reset) held = 'absent';
    for (const { kind, truncated, text, certainty } of loads.filter(isOf(id))) {
      if (isListEntry({ kind })) held = held === 'absent' ? 'listed' : held;
      else if (kind !== 'attached-file' && (text !== '' || certainty)) held = truncated ? 'cut' : 'whole';
    }
    const isAside = sideWindow?.loads.filter(isOf(id)).some((load) => !isListEntry(load));
    return isAside && (held === 'absent' || held === 'listed') ? 'aside' : held;
  });
}

export function windowEventsOf(session: Session, id: string): WindowEvent[] {
  const presence = presenceOf(session, id);
  return session.steps.flatMap(({ loads, sideWindow }, step) => {
    const entering = (load: Load, what = VERBS[load.kind] ?? 'loads'): WindowEvent => {
      const { tokens, reason, certainty, truncated } = load;
      return { step, what: truncated ? `${what}, cut` : what, tokens, reason, unknown: certainty === 'unknown' };
    };
    const wasThere = (presence[step - 1] ?? 'absent') !== 'absent';
    const losses = wasThere
      ? lossesAt(session, step).filter(({ piece, outcome }) => piece.source === id && outcome !== 'cut')
      : [];
    const aside = sideWindow?.loads.filter(isOf(id)).filter((load) => !isListEntry(load)) ?? [];
    return [
      ...loads.filter(isOf(id)).map((load) => entering(load)),
      ...aside.map((load) => entering(load, 'own window')),
      ...losses.map(({ outcome, tokens, reason }) => ({
        step,
        what: LOSS_VERBS[outcome],
        tokens: -tokens,
        unknown: false,
        reason: [reason],
      })),
    ];
  });
}
