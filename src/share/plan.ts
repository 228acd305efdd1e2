// A plan for scripts, and as a brief that a person or their coding agent can carry out.
import { formatNumber, formatShare, plural } from '../common/format.ts';
import { type Change, CUT_SHORT, type Plan } from '../edit/plan/change.ts';
import type { Outcome } from '../edit/plan/plan.ts';
import type { Gap } from '../model/gap.ts';
import { longestBacktickRun, markdownCode, markdownSentence, markdownText } from './markdown.ts';

const VERSION = 1;

export interface PlanReport {
  readonly name: string;
  readonly model: string;
  readonly plan: Plan;
  readonly outcome: Outcome;
  readonly target?: number;
  readonly gaps: readonly Gap[];
}

export function splitChanges({ plan, outcome }: PlanReport): { ticked: Change[]; offered: Change[] } {
  const isTicked = ({ id }: Change): boolean => outcome.ids.includes(id);
  return { ticked: plan.changes.filter(isTicked), offered: plan.changes.filter((change) => !isTicked(change)) };
}

/** The result in a sentence, then those that qualify it. */
export function describePlan({ plan, outcome: { ids, before, after, harms }, target, gaps }: PlanReport): string[] {
  const [from, to] = [formatNumber(before), formatNumber(after)];
  const result =
    ids.length > 0
      ? `${plural(ids.length, 'change')} ${ids.length === 1 ? 'takes' : 'take'} the start from ${from} to ${to} tokens, which saves ${formatShare((before - after) / before)}.`
      : before === 0
        ? 'This agent loads nothing of the repository at the start.'
        : `The start stays at ${from} tokens${plan.changes.length === 0 ? ', as nothing in it can usefully move' : ''}.`;
  const sentences = [result];
  if (plan.isCutShort && ids.length > 0) sentences.push(CUT_SHORT);
  if (target !== undefined)
    sentences.push(
      after <= target
        ? `That meets the target of ${formatNumber(target)}.`
        : `That is ${formatNumber(after - target)} over the target of ${formatNumber(target)}, and the rest takes rewording or deleting.`,
    );
  if (ids.length === 0 && plan.rewordings.length > 0)
    sentences.push(
      `Only rewording would shorten ${plural(plan.rewordings.length, 'long section')}, which \`--markdown\` lists.`,
    );
  if (harms.length > 0) sentences.push(`The safety check finds ${plural(harms.length, 'problem')}.`);
  else if (ids.length > 0) sentences.push('The safety check finds no standing rule lost and no reference broken.');
  if (gaps.some(({ affects }) => affects === 'start'))
    sentences.push('Some files could not be read, so both figures may be too low.');
  return sentences;
}

export function planJson({ name, model, plan, outcome, target, gaps }: PlanReport): object {
  const { before, after, harms, ids, edits } = outcome;
  return {
    version: VERSION,
    name,
    model,
    before,
    after,
    ...(target === undefined ? {} : { target, reached: after <= target }),
    changes: plan.changes.map((change) => ({ ...change, diffs: undefined, ticked: ids.includes(change.id) })),
    files: Object.keys(edits).sort(),
    harms,
    rewordings: plan.rewordings,
    gaps,
  };
}

const placeOf = ({ path, line }: { path: string; line: number }): string => markdownCode(`${path}:${line}`);

function itemOf(change: Change): string {
  const { title, reason, saving, target } = change;
  const where = placeOf(change) + (target === undefined ? '' : ` → ${markdownCode(target)}`);
  return `**${markdownSentence(title)}** (${where}, ${plural(saving, 'token')}). ${markdownSentence(reason)}`;
}

export function planMarkdown(report: PlanReport, patch: string): string {
  const { ticked, offered } = splitChanges(report);
  const { name, model, plan, outcome } = report;
  const section = (title: string, lead: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [`## ${title}`, lead, items.join('\n')];
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(patch) + 1));
  return [
    `# A lighter start for ${markdownText(name)}`,
    describePlan(report).join(' '),
    ...section(
      'Problems',
      'Settle these before you apply the changes.',
      outcome.harms.map(({ message }) => `- ${markdownSentence(message)}`),
    ),
    ...section(
      'Make these changes',
      'Run `context-budget plan . --write` with the same options, or apply the patch at the end with `git apply`, unless a secret in it was withheld. Then read each new pointer, and sharpen it where you know better when its page is needed.',
      ticked.map((change, index) => `${index + 1}. ${itemOf(change)}`),
    ),
    ...section(
      'Reword these yourself',
      'They stay at the start, and are long. Keep the meaning of every "never", "must" and "always", and keep each in its file. Line numbers are those before the changes.',
      plan.rewordings.map(
        (one) =>
          `- **${markdownText(one.heading)}** (${placeOf(one)}, ${plural(one.tokens, 'token')}). ${markdownSentence(one.advice)}`,
      ),
    ),
    ...section(
      'Ask the owner about these',
      'They are not in the patch.',
      offered.map((change) => `- ${itemOf(change)}`),
    ),
    ...(ticked.length + plan.rewordings.length === 0
      ? []
      : [
          '## Check the result',
          'Run `context-budget compare git:HEAD .` before you commit. It names any standing rule that no longer loads at the start.',
        ]),
    ...(patch === ''
      ? []
      : [`<details>\n<summary>The patch</summary>\n\n${fence}diff\n${patch}${fence}\n\n</details>`]),
    `<sub>Context Budget, on ${markdownText(model)}. Tokens are estimates.</sub>`,
  ].join('\n\n');
}
