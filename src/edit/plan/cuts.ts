// What each part of a file gives up to a page: all that need not stay of reference text, the rarer entries of a long
// list of commands, and the long examples of guidance.
import { introduces, type Passage } from '../../formats/passages.ts';
import { everydayBlock, everydayPassages, isShellBlock, type Job, jobsOf } from './commands.ts';
import { dropping, type LineEdits, savingOf } from './draft.ts';
import { topicFor, type Verdict, verdictOn } from './judge.ts';
import { isLabel, LABEL_LEVEL, type Part, partsIn, textAt } from './outline.ts';
import { closingOf, hasOwnLabel, hasRuleAsHeading, keptOf, leavingOnly } from './remainder.ts';
import type { StartFile, Survey } from './start-files.ts';
import { topicOf } from './topics.ts';

const LONG_COMMAND_LIST = 600;
const LONG_EXAMPLE = 150;
const LONG_SUMMARY_CHARS = 250;

/** What one part gives up. */
export interface Cut {
  readonly part: Part;
  readonly edits: LineEdits;
  readonly saving: number;
  /** Nothing of it stays. */
  readonly isWhole: boolean;
  /** What stays of it does without the bold line, or the heading of an example, above it. */
  readonly isUnlabelled?: boolean;
  /** Where only its long examples leave. */
  readonly examples?: readonly Passage[];
}

export function cutOf(
  survey: Survey,
  file: StartFile,
  part: Part,
  verdict: Verdict,
  also: readonly Passage[],
): Cut | undefined {
  const finish = (edits: LineEdits, rest: Pick<Cut, 'isWhole' | 'isUnlabelled' | 'examples'>): Cut => ({
    part,
    edits,
    saving: savingOf(file, edits, survey.tokensOf),
    ...rest,
  });
  if (verdict === 'reference' || (verdict === 'commands' && part.tokens > LONG_COMMAND_LIST)) {
    const everyday = verdict === 'commands' ? everydayPassages(file, part) : [];
    const blocks = everyday.filter((one) => isShellBlock(file, one));
    if (verdict === 'commands' && !everyday.some((one) => jobsOf(file, one).length > 0)) return undefined;
    const closing = closingOf(file, part);
    const kept = keptOf(file, part, [...also, ...everyday, ...closing]);
    const edits = leavingOnly(file, part, kept);
    for (const block of blocks) dropping([block], edits).set(block.startLine, everydayBlock(file, block));
    const isPlain = !hasRuleAsHeading(file, part);
    const first = [...kept.keys()].find((one) => !closing.includes(one));
    const isMinor = part.level === LABEL_LEVEL || (topicOf(part.title) === 'examples' && part.children.length === 0);
    const cut = finish(edits, {
      isWhole: !first && isPlain,
      isUnlabelled: isMinor && isPlain && first && hasOwnLabel(first) && first !== part.passages[0],
    });
    // A part that would mostly stay reads better whole.
    return cut.isWhole || cut.saving >= part.tokens * 0.35 ? cut : undefined;
  }
  if (verdict === 'commands' || topicFor(part) === 'urgent') return undefined;
  const kept = keptOf(file, part);
  const examples = part.passages.filter(
    (one) =>
      one.kind === 'code' &&
      /^(?:```|~~~)/.test(file.lines[one.startLine - 1] ?? '') &&
      !kept.has(one) &&
      !one.text.includes('[ ] ') &&
      jobsOf(file, one).length === 0 &&
      survey.tokensOf(textAt(file.lines, one)) >= LONG_EXAMPLE,
  );
  // A heading with nothing but an example under it goes with the example.
  if (examples.length > 0 && examples.length === part.passages.length && verdict === 'guidance')
    return cutOf(survey, file, part, 'reference', also);
  return examples.length > 0 ? finish(dropping(examples), { isWhole: false, examples }) : undefined;
}

/** A section's opening sentence tells the reader what the page is about. */
export function summaryOf(part: Part): Passage[] {
  const {
    passages: [first],
    level,
    parent,
  } = part;
  // A file without a heading for its overview has it in its first sections.
  const isEarly = parent?.children.slice(0, 2).includes(part);
  const isSummary = first?.block === 'paragraph' && !isLabel(first) && !introduces(first);
  return isSummary && level <= 2 && first.text.length <= LONG_SUMMARY_CHARS * (isEarly ? 3 : 1) ? [first] : [];
}

/** The passages of reference text that hold the only command for an everyday job. */
export function lastCommands(files: readonly StartFile[]): Set<Passage> {
  const parts = files.flatMap((file) =>
    partsIn(file.root).map((part) => ({ file, part, verdict: verdictOn(file, part) })),
  );
  const known = new Set<Job>();
  const last = new Set<Passage>();
  const rank = ({ part, verdict }: (typeof parts)[number]): number =>
    verdict !== 'reference' ? 0 : ['history', 'troubleshooting'].includes(topicFor(part) ?? '') ? 2 : 1;
  for (const { file, part, verdict } of parts.toSorted((a, b) => rank(a) - rank(b))) {
    for (const passage of part.passages) {
      const fresh = jobsOf(file, passage).filter((one) => !known.has(one));
      for (const one of fresh) known.add(one);
      if (fresh.length > 0 && verdict === 'reference') last.add(passage);
    }
  }
  return last;
}
