// Files and passages that the first window holds more than once.
import { groupBy } from '../../../common/collections.ts';
import { code } from '../../../common/format.ts';
import type { FindingDraft } from '../../../model/finding.ts';
import { isDocument } from '../../../model/source.ts';
import { describeRepeat, LEAST_REPEAT, PassageIndex, repeatsIn } from '../repeats.ts';
import { findingAt } from './rule-checks.ts';
import type { Sent } from './rules.ts';
import type { Configured } from './setup.ts';

/** Each text with every time that it is sent. */
export function textsAtStart({ start }: Configured): Iterable<readonly [Sent, ...Sent[]]> {
  const bodies = start.filter(({ kind = 'memory', text }) => kind === 'memory' && text.trim() !== '');
  return groupBy(bodies, ({ text }) => text.trim()).values();
}

export function* checkRepeats(setup: Configured): Iterable<FindingDraft> {
  const fix = 'Keep the text in one file. Where another agent needs it under a second name, make that a link.';
  const [{ cache }, earlier] = [setup.disk, new PassageIndex()];
  for (const [{ source }, again] of textsAtStart(setup)) {
    if (again) {
      const message = `${setup.info.label} sends all of ${code(source.path)} twice. ${again.reason.join(' ')}`;
      const advice = 'Keep the text in one file, and reach it in one way.';
      yield {
        ...findingAt(setup, again.source, 'file-sent-twice', 'every-session', message, advice),
        subject: source.path,
      };
    }
    if (!isDocument(source)) continue;
    for (const repeat of repeatsIn(source, cache, [earlier])) {
      const tokens = setup.tokensOf(repeat.texts.join('\n'));
      if (tokens < LEAST_REPEAT.tokens) continue;
      yield {
        ...findingAt(setup, source, 'duplicate-passage', 'every-session', describeRepeat(repeat), fix),
        line: repeat.line,
        subject: repeat.original.source.path,
        stake: { effect: 'every-session', tokens },
      };
    }
    earlier.add(source, cache);
  }
}
