import { InputError } from '../repo/input-error.ts';
import type { FileTree } from '../repo/tree.ts';
import { countTokens } from '../tokens/count.ts';
import type { Tokenizer } from '../tokens/tokenizer.ts';
import type { Scenario } from './scenario.ts';
import { locateCheckout } from './transcript/checkout.ts';
import { eventsOf } from './transcript/events.ts';
import { mainThread } from './transcript/main-thread.ts';
import { chooseModel } from './transcript/model.ts';
import { readRows, textOf, type Row, type Skipped } from './transcript/rows.ts';
import { stepsOf } from './transcript/steps.ts';

export { isTranscript } from './transcript/rows.ts';

export interface Replay {
  readonly scenario: Scenario;
  readonly skipped: Skipped;
  /** What the user should be told about the replay, in sentences. */
  readonly notes: readonly string[];
}

/** Turns a Claude Code transcript into a scenario for `tree`. Of what was said, only sizes are kept. */
export function scenarioFromTranscript(text: string, tree: FileTree): Replay {
  const { rows, skipped } = readRows(text);
  const thread = mainThread(rows);
  const events = eventsOf(thread);
  const { model, note } = chooseModel(thread);
  const checkout = locateCheckout(thread, events, tree);
  const steps = stepsOf(events, checkout, model.tokenizer);
  if (steps.length === 0) {
    throw new InputError(
      rows.some((row) => row.isSidechain)
        ? "This is a subagent's transcript. Choose the session's own, which is named by the session's id."
        : 'This transcript holds no conversation to replay.',
    );
  }
  const notes = [skippedNote(skipped), note].filter((sentence) => sentence !== undefined);
  return {
    scenario: { model: model.id, ...checkout.folders, ...summarySize(thread, model.tokenizer), steps },
    skipped,
    notes,
  };
}

/** A scenario has one size for every compaction's summary, so it gets the mean of the real ones. */
function summarySize(rows: readonly Row[], tokenizer: Tokenizer): Pick<Scenario, 'given'> {
  const summaries = rows.flatMap((row) =>
    row.type === 'user' && row.isCompactSummary ? textOf(row.message.content) : [],
  );
  if (summaries.length === 0) return {};
  return { given: { summary: { tokens: Math.round(countTokens(summaries.join(''), tokenizer) / summaries.length) } } };
}

function skippedNote({ broken, unknown }: Skipped): string | undefined {
  const total = broken + unknown;
  if (total === 0) return undefined;
  return `Skipped ${total} ${total === 1 ? 'line' : 'lines'} of the transcript: ${broken} broken, ${unknown} of an unknown kind.`;
}
