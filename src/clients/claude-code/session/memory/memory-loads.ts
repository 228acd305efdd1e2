import { formatNumber } from '../../../../common/format.ts';
import { followedBy } from '../../../../model/reason.ts';
import type { LoadDraft } from '../../../../model/session.ts';
import type { AutoMemorySource } from '../../discovery/auto-memory.ts';
import { RELEASE } from '../../release.ts';
import type { Config } from '../config.ts';
import { cutAtLineEnd, framing, pathTokens, sourceLoad } from '../loads.ts';
import type { ClaudeSetup } from '../setup.ts';
import type { Covering } from './nested-memory.ts';

/** The memory files that open a window, auto memory included. */
export function startMemoryLoads(setup: ClaudeSetup, cause: readonly string[]): LoadDraft[] {
  const files = setup.startMemory.files.map(({ source, reason, brief }) =>
    sourceLoad(setup, source, {
      kind: 'memory',
      text: source.body,
      framingTokens: framing(setup, 'startFile') + pathTokens(setup, source.path),
      reason: [...cause, ...reason],
      brief,
    }),
  );
  const { autoMemory } = setup;
  if (!autoMemory || autoMemory.body.trim() === '') return files;
  return [
    ...files,
    autoMemoryLoad(setup, autoMemory, autoMemory.body, [...cause, ...(setup.decided.get(autoMemory.id)?.reason ?? [])]),
  ];
}

/** Text that the client sends inside a reminder may not open or close one. */
function escapeReminderTags(text: string): string {
  return text.replace(/<(?=\s*(?:\/\s*)?system[-_]reminder\b)/gi, '<\\');
}

export function autoMemoryLoad(
  setup: ClaudeSetup,
  source: AutoMemorySource,
  whole: string,
  reason: readonly string[],
): LoadDraft {
  const { lines, chars } = RELEASE.autoMemory;
  const firstLines = whole.trim().split('\n', lines).join('\n');
  const text = firstLines.length > chars ? cutAtLineEnd(firstLines, chars) : firstLines;
  const isCut = text.length < whole.trim().length;
  const quoteMarks = text.split('\n').length;
  return sourceLoad(setup, source, {
    kind: 'auto-memory',
    // The client quotes each line, and one that is a quote already gets no second mark.
    text: escapeReminderTags(text).replace(/\r\n?/g, '\n').replace(/^> /gm, ''),
    framingTokens: framing(setup, 'autoMemory', isCut && 'autoMemoryCut') + pathTokens(setup, source.path) + quoteMarks,
    reason: isCut
      ? [...reason, `Only its first ${lines} lines or ${formatNumber(chars)} characters are sent.`]
      : reason,
    ...(isCut && { truncated: true }),
  });
}

/** The most characters that a file loaded on demand may have. */
export function onDemandLimit({ window, tokenizer }: Config['model']): number {
  const { onDemandMinChars, onDemandWindowShare } = RELEASE.memory;
  return Math.max(onDemandMinChars, Math.round(window * onDemandWindowShare * RELEASE.charsPerToken[tokenizer]));
}

export function onDemandLoad(
  config: Config,
  { source, path, reason, brief }: Covering,
  cause: readonly string[],
): LoadDraft {
  const limit = onDemandLimit(config.model);
  const isCut = source.body.length > limit;
  return sourceLoad(config, source, {
    kind: 'memory',
    id: path,
    text: escapeReminderTags(isCut ? cutAtLineEnd(source.body, limit) : source.body),
    framingTokens: framing(config, 'onDemandFile', isCut && 'cutFile') + pathTokens(config, path),
    ...followedBy(
      { reason: [...cause, ...reason], brief },
      ...(isCut ? [`A file that loads on demand is cut at ${formatNumber(limit)} characters.`] : []),
    ),
    ...(isCut && { truncated: true }),
  });
}
