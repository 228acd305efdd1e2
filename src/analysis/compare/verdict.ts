import { groupBy } from '../../common/collections.ts';
import { code, formatChange, formatNumber, formatShare, listOf, plural } from '../../common/format.ts';
import { totalTokens } from '../../model/categories.ts';
import { describeGaps, type Gap } from '../../model/gap.ts';
import { describeHarms, type Harm, isLostRule, quoted } from '../safety/harm.ts';
import {
  type Both,
  changeOf,
  type Differences,
  mapBoth,
  otherSide,
  type Moment,
  SIDES,
  type Verdict,
} from './comparison.ts';
import { realChanges } from './waterfall.ts';
import { describePaths, savesNothing, skillTokens } from './wording.ts';

const DESTINATIONS: Partial<Record<Moment, string>> = {
  path: 'to files that load on a read',
  invoke: 'to skills',
  event: 'to hooks',
  subagent: 'to subagents',
  opened: 'to files that the model may or may not open',
};

const HEADLINE_QUOTE = 70;

const tokens = (count: number): string => plural(count, 'token');
const weightOf = (change: number): string => (change < 0 ? 'lighter' : 'heavier');

function startClause(differences: Differences): string {
  const { start, passages, lost, unknownAtStart } = differences;
  const change = changeOf(start);
  if (realChanges(start).length === 0 && !passages.some(savesNothing)) {
    const subject = changeOf(unknownAtStart) === 0 ? 'Session start' : 'The part of session start that can be counted';
    return `${subject} does not change${lost.length > 0 || revived(differences) ? '' : laterClause(differences)}`;
  }
  if (change >= 0 && passages.some(savesNothing)) {
    return `Nothing is saved at start${change > 0 ? `, which grows by ${tokens(change)}` : ''}`;
  }
  if (change === 0) return 'Session start costs the same';
  const share = start.before > 0 ? ` (${formatShare(Math.abs(change) / start.before)})` : '';
  return `Every session starts ${tokens(Math.abs(change))}${share} ${weightOf(change)}`;
}

/** Where the text that left the start has gone. */
function whereItWent({ passages }: Differences): string | false {
  const left = passages.filter(({ kind, before }) => kind === 'moved' && before?.moment === 'start');
  const parts = [...groupBy(left, ({ after }) => after && DESTINATIONS[after.moment])]
    .flatMap(([where, moved]) => (where ? { where, tokens: totalTokens(moved) } : []))
    .sort((a, b) => b.tokens - a.tokens)
    .map((part, index) => `${index === 0 ? `${tokens(part.tokens)} moved` : formatNumber(part.tokens)} ${part.where}`);
  return parts.length > 0 && `${listOf(parts)}.`;
}

function falseSaving({ passages }: Differences): string | false {
  const moved = passages.filter(savesNothing);
  const targets = [...new Set(moved.map(({ after }) => code(after?.path ?? '')))];
  return (
    moved.length > 0 &&
    `Moving ${tokens(totalTokens(moved))} to ${listOf(targets, 2)} saves nothing: that loads at start too.`
  );
}

function deletedTokens({ passages }: Differences): { all: number; atStart: number } {
  const deleted = passages.filter(({ kind }) => kind === 'deleted');
  return {
    all: totalTokens(deleted),
    atStart: totalTokens(deleted.filter(({ before }) => before?.moment === 'start')),
  };
}

function deletions(differences: Differences): string | false {
  const { all, atStart } = deletedTokens(differences);
  if (!all) return false;
  const where =
    atStart === all ? ' from the start' : atStart ? `, ${formatNumber(atStart)} of them from the start` : '';
  return `${tokens(all)} of text ${all === 1 ? 'was' : 'were'} deleted${where}.`;
}

/** Servers and hooks have no text to follow, and break as quietly as any file. */
function silenced({ sources, lost }: Differences): string | false {
  const told = new Set(lost.map(({ source }) => source));
  const labels = sources
    .filter(
      ({ before, after }) =>
        before && before.moment !== 'never' && after?.moment === 'never' && !told.has(after.source),
    )
    .filter(({ category }) => category === 'mcp' || category === 'hook')
    .map(({ label }) => `the ${label}`);
  return labels.length > 0 && `Nothing reaches the model any more from ${listOf([...new Set(labels)], 3)}.`;
}

/** Mending a skill makes it cost something, which is the point and no cause for doubt. */
function revivedSkills({ sources }: Differences): Set<string> {
  return new Set(
    sources.flatMap(({ category, before, after }) =>
      category === 'skill' && before?.moment === 'never' && after?.moment === 'invoke' ? after.source : [],
    ),
  );
}

function revived(differences: Differences): string {
  const ids = revivedSkills(differences);
  const names = differences.skills.flatMap(({ after }) => (after && ids.has(after.source) ? code(after.name) : []));
  if (names.length === 0) return '';
  return names.length === 1
    ? `, and the skill ${names[0]}, which never loaded, now does`
    : `, and the skills ${listOf(names, 3)}, which never loaded, now do`;
}

function newErrors({ findings }: Differences): string | false {
  const count = findings.added.filter(({ severity }) => severity === 'error').length;
  return count > 0 && `The findings have ${plural(count, 'new error')}.`;
}

function dearerReads({ start, paths }: Differences): string | false {
  const dearer = paths.filter(({ change }) => change > 0 && change + changeOf(start) > 0);
  const files = dearer.reduce((sum, group) => sum + group.paths.length, 0);
  const [worst] = dearer;
  if (!worst) return false;
  const what = files === 1 ? describePaths(worst.paths) : `one of ${plural(files, 'file')}`;
  return `A session that reads ${what} pays ${dearer.length > 1 ? 'up to ' : ''}${tokens(worst.change + changeOf(start))} more in all.`;
}

function caveats({ unknownAtStart, baseline }: Differences): (string | false)[] {
  const unknown = changeOf(unknownAtStart);
  return [
    unknown > 0 && `The start gains ${plural(unknown, 'source')} of unknown size.`,
    unknown < 0 && `The start loses ${plural(-unknown, 'source')} of unknown size.`,
    changeOf(baseline) !== 0 && `The client's own baseline changes by ${formatChange(changeOf(baseline))}.`,
  ];
}

/** What is left to say where the start stays as it was. */
function laterClause({ paths, skills }: Differences): string {
  const invoked = skills.reduce((sum, skill) => sum + changeOf(skillTokens(skill).invoke), 0);
  if (invoked !== 0) {
    const [only] = skills.length === 1 ? skills : [];
    if (only && !(only.before && only.after))
      return `; a skill of ${tokens(Math.abs(invoked))} is ${only.after ? 'added' : 'removed'}`;
    const [subject, inAll] =
      skills.length > 1 ? [`${formatNumber(skills.length)} skills get`, ' in all'] : ['1 skill gets', ''];
    return `; ${subject} ${tokens(Math.abs(invoked))} ${weightOf(invoked)}${inAll}`;
  }
  const reads = [
    ...groupBy(
      paths.filter(({ change }) => change !== 0),
      ({ change }) => weightOf(change),
    ),
  ].map(([weight, groups]) => {
    const files = groups.reduce((sum, group) => sum + group.paths.length, 0);
    const sizes = [...new Set(groups.map(({ change }) => Math.abs(change)))].sort((a, b) => b - a);
    return `${plural(files, 'file')} gets ${sizes.length > 1 ? 'up to ' : ''}${tokens(sizes[0] ?? 0)} ${weight}`;
  });
  return reads.length > 0 ? `; reading ${reads.join(', and reading ')}` : '';
}

function quietVerdict({ sources, start, findings }: Differences): Verdict {
  const renamed = sources.length > 0;
  const headline = renamed ? `Nothing changes but the name of ${plural(sources.length, 'file')}.` : 'Nothing changes.';
  const remarks = [
    findings.added.length + findings.fixed.length > 0
      ? 'Only the findings differ.'
      : 'The same text loads at the same moments.',
    ...(changeOf(start) === 0 ? [] : [`Names are sent too, which makes ${formatChange(changeOf(start))} at start.`]),
  ];
  return { tone: 'plain', headline, remarks };
}

function verdictOnWhatWasRead(differences: Differences): Verdict {
  const { start, lost, passages, paths, skills, sources, baseline, unknownAtStart } = differences;
  const changes = [realChanges(start), passages, paths, skills, sources.filter(({ status }) => status !== 'renamed')];
  if (changes.every(({ length }) => length === 0) && changeOf(baseline) === 0 && !newErrors(differences))
    return quietVerdict(differences);

  const change = realChanges(start).length > 0 ? changeOf(start) : 0;
  const byDeleting = change < 0 && deletedTokens(differences).atStart > -change / 2;
  const lostTokens = totalTokens(lost);
  const loss = `, ${change > 0 ? 'and' : 'but'} ${tokens(lostTokens)} of guidance no longer ${lostTokens === 1 ? 'loads' : 'load'} anywhere`;
  const remarks = [
    ...[whereItWent, falseSaving, deletions, silenced, dearerReads, newErrors].map((remark) => remark(differences)),
    ...caveats(differences),
  ].filter((remark) => remark !== false);
  const mended = revivedSkills(differences);
  const growsByMending =
    mended.size > 0 && realChanges(start).every((part) => mended.has(part.source) || changeOf(part) <= 0);
  const isDoubtful =
    (change > 0 && !growsByMending) ||
    byDeleting ||
    newErrors(differences) !== false ||
    changeOf(unknownAtStart) > 0 ||
    (change === 0 && passages.some(savesNothing));
  return {
    tone: lost.length > 0 ? 'bad' : isDoubtful ? 'warn' : change < 0 || mended.size > 0 ? 'good' : 'plain',
    headline: `${startClause(differences)}${byDeleting ? ', mostly by deleting text' : ''}${lost.length > 0 ? loss : revived(differences)}.`,
    remarks:
      remarks.length > 0
        ? remarks
        : [
            sources.length > 0
              ? `${plural(sources.length, 'source')} changed.`
              : 'No source changed, so a setting or a moved file is the cause.',
          ],
  };
}

const holdsInstructions = ({ affects }: Gap): boolean => affects !== 'unknown';

/** Whether each side has unread instructions that are not unread on the other too. */
export function unreadOnOneSide(gaps: Both<readonly Gap[]>): Both<boolean> {
  const unread = mapBoth(gaps, (all) => all.filter(holdsInstructions).map(({ path }) => path));
  return mapBoth(unread, (paths, side) => paths.some((path) => !unread[otherSide(side)].includes(path)));
}

/** What became of a lost rule, said of one and of several. */
function fateOf({ code: harm, now }: Harm): readonly [one: string, many: string] {
  if (harm === 'rule-on-request') return ['now loads only on request', 'now load only on request'];
  if (harm === 'rule-scoped-away') return ['no longer loads when it is needed', 'no longer load when they are needed'];
  if (harm === 'rule-hidden') return ['no longer reaches every agent', 'no longer reach every agent'];
  return now ? ['no longer holds', 'no longer hold'] : ['was deleted', 'were deleted'];
}

function lostRulesHeadline([first, ...others]: readonly [Harm, ...Harm[]]): string {
  const [one, many] = fateOf(first);
  const example = quoted(first.text, HEADLINE_QUOTE);
  if (others.length === 0) return `1 standing rule ${one}: ${example}`;
  const fate = others.every((rule) => fateOf(rule)[0] === one) ? many : 'are gone or no longer load';
  return `${plural(others.length + 1, 'standing rule')} ${fate}, such as ${example}`;
}

/** No saving makes up for a lost rule, so that leads. Any other harm takes the green away. */
function withHarms(verdict: Verdict, harms: readonly Harm[]): Verdict {
  if (harms.length === 0) return verdict;
  const [rule, ...rules] = harms.filter(isLostRule);
  const remarks = [...describeHarms(harms.filter((harm) => !isLostRule(harm))), ...verdict.remarks];
  return rule
    ? { tone: 'bad', headline: lostRulesHeadline([rule, ...rules]), remarks: [verdict.headline, ...remarks] }
    : { ...verdict, tone: verdict.tone === 'bad' ? 'bad' : 'warn', remarks };
}

/** The answer in a sentence, then what a reviewer must know beside it. */
export function verdictOn(differences: Differences): Verdict {
  const { gaps, models } = differences;
  const verdict = withHarms(verdictOnWhatWasRead(differences), differences.harms);
  const warnings = SIDES.map((side) => describeGaps(gaps[side], `The figures ${side}`)).filter(Boolean);
  if (models.before !== models.after)
    warnings.push(
      `The settings change the model from ${models.before} to ${models.after}, and each side is counted on its own.`,
    );
  const unread = unreadOnOneSide(gaps);
  // A file that only one side could read would pass for a saving, a loss or new text.
  if (unread.before || unread.after) {
    return {
      tone: 'warn',
      headline: 'The two cannot be compared in full: one has instructions that were not read.',
      remarks: [...warnings, 'Text that seems to be missing from that side is not listed, as it may be in them.'],
    };
  }
  const tone = gaps.after.some(holdsInstructions) && verdict.tone !== 'bad' ? 'warn' : verdict.tone;
  return { ...verdict, tone, remarks: [...verdict.remarks, ...warnings] };
}
