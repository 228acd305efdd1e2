import { sentPassages } from '../../../formats/passages.ts';
import { lineFinder } from '../../../formats/text.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import type { MemorySource } from '../discovery/memory.ts';
import { type Audit, memoryStake } from './audit.ts';

const ACTIVITY_LOG = 'claude-mem-context';
const MARKER = /\b(start|begin|end)\b/i;
const MAX_MARKER_CHARS = 120;
/** A tool's block is usually put there on purpose, so only a long one is worth a word. */
const MIN_MARKED_TOKENS = 500;

function* activityLog(audit: Audit, source: MemorySource): Iterable<FindingDraft> {
  const [open, close] = [`<${ACTIVITY_LOG}>`, `</${ACTIVITY_LOG}>`];
  const opening =
    source.body.includes(open) &&
    sentPassages(source, audit.setup.disk.cache).find(({ kind, text }) => kind === 'prose' && text.startsWith(open));
  if (!opening) return;
  const end = source.body.lastIndexOf(close);
  const start = source.body.lastIndexOf(open, end < 0 ? undefined : end);
  yield {
    ...at(source, opening.startLine),
    code: 'generated-block',
    severity: 'warning',
    subject: ACTIVITY_LOG,
    stake: memoryStake(audit, source, source.body.slice(start, end < 0 ? undefined : end + close.length)),
    message: `The \`${open}\` block is a tool's log of past work. The client sends it as instructions.`,
    fix: 'Delete the block, and stop the tool from writing to instruction files.',
  };
}

/** Text between two comments such as `BEGIN name` and `END name`. */
function* markedBlocks(audit: Audit, source: MemorySource): Iterable<FindingDraft> {
  const { raw, stripped } = source;
  const lineAt = lineFinder(raw);
  const open = new Map<string, { end: number; line: number }>();
  for (const { start, end } of stripped) {
    const comment = /^\s*<!--(.*?)-->/.exec(raw.slice(start, Math.min(end, start + MAX_MARKER_CHARS)))?.[1] ?? '';
    const word = MARKER.exec(comment)?.[1]?.toLowerCase();
    const name = /[a-z0-9](.*[a-z0-9])?/i.exec(comment.replace(MARKER, ''))?.[0];
    if (!word || !name) continue;
    const opening = open.get(name);
    if (word !== 'end') open.set(name, { end, line: lineAt(start) });
    if (word !== 'end' || !opening) continue;
    open.clear();
    const stake = memoryStake(audit, source, raw.slice(opening.end, start));
    if (stake.tokens < MIN_MARKED_TOKENS) continue;
    yield {
      ...at(source, opening.line),
      code: 'generated-block',
      severity: 'info',
      subject: name,
      stake,
      message: `The \`${name}\` block is marked off as a tool's. The client removes the markers and sends all that is between them.`,
      fix: 'If few tasks need it, have the tool write it to a skill or a rule with `paths`.',
    };
  }
}

export function* checkGeneratedBlocks(audit: Audit): Iterable<FindingDraft> {
  for (const source of audit.memory) {
    yield* activityLog(audit, source);
    yield* markedBlocks(audit, source);
  }
}
