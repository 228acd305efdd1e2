import { describeOutcome, LOOSENED, type Outcome, shownCauses } from '../analysis/budget/outcome.ts';
import type { BudgetResult } from '../analysis/budget/result.ts';
import { clientInfo } from '../clients/registry.ts';
import { clip } from '../common/format.ts';
import { comparisonParts } from './comparison.ts';
import { markdownSentence } from './markdown.ts';

/** A repository chooses the length of its names, so each line is bounded and the results always fit. */
const LINE_CHARS = 400;
const LEFT_OUT = 'The rest is left out, because it is too long to show here.';

const line = (sentence: string): string => markdownSentence(clip(sentence, LINE_CHARS));
const items = (sentences: readonly string[], indent = ''): string[] =>
  shownCauses(sentences).map((sentence) => `${indent}- ${line(sentence)}`);

function linesOf({ passed, summary, causes, advice }: BudgetResult): string[] {
  return passed ? [`- ✅ ${line(summary)}`] : [`- ❌ **${line(summary)}** ${line(advice)}`, ...items(causes, '  ')];
}

/** The results and the comparison with the base, for a pull request. Whole parts give way to stay within `mostChars`. */
export function checkMarkdown(outcome: Outcome, mostChars = Infinity, finish = (part: string): string => part): string {
  const { results, skipped, loosened, comparison, clientId } = outcome;
  const listsLostRules = results.some(({ budget }) => budget === 'forbidLost');
  const parts = [
    `## Context Budget: ${describeOutcome(outcome).replace(/^./, (first) => first.toLowerCase())}`,
    ...(loosened.length > 0 ? [['> [!WARNING]', `> ${LOOSENED}`, ...items(loosened, '> ')].join('\n')] : []),
    [...results.flatMap(linesOf), ...items(skipped)].join('\n'),
    ...(comparison ? comparisonParts(comparison, listsLostRules, clientInfo(clientId)) : []),
  ].map(finish);
  const whole = parts.join('\n\n');
  if (whole.length <= mostChars) return whole;
  let room = mostChars - LEFT_OUT.length;
  return [...parts.filter((part) => (room -= part.length + 2) >= 0), LEFT_OUT].join('\n\n');
}
