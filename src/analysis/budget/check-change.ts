// The limits that need a base: what a change adds, and which rules it loses.
import { code, formatChange, plural } from '../../common/format.ts';
import { changeOf, type Comparison } from '../compare/comparison.ts';
import { type Harm, HARM_TITLES, harmLine, isLostRule } from '../safety/harm.ts';
import { against, type Annotation, type BudgetResult, noneOf, resultOf, SUBJECTS } from './result.ts';

export function checkGrowth({ start }: Comparison, limit: number): BudgetResult {
  const actual = changeOf(start);
  const grown = start.bySource.filter((part) => changeOf(part) > 0).sort((a, b) => changeOf(b) - changeOf(a));
  return resultOf({
    budget: 'maxGrowth',
    actual,
    limit,
    summary: `${SUBJECTS.maxGrowth}: ${actual > 0 ? '+' : actual < 0 ? '−' : ''}${plural(Math.abs(actual), 'token')}, ${against(actual, limit)}.`,
    causes: grown.map((part) => `${code(part.label)}: ${formatChange(changeOf(part))}`),
    advice: 'Put what only some tasks need where it loads on demand, or take as much out of the start.',
  });
}

/** A rule that has moved is marked where it is now, and a deleted one where it was. */
export function annotationOfHarm(harm: Harm): Annotation {
  const { path, line } = harm.now ?? harm;
  const severity = isLostRule(harm) ? 'error' : 'warning';
  return { code: harm.code, title: HARM_TITLES[harm.code], severity, path, line, message: harm.message };
}

export function checkLost({ harms }: Comparison): BudgetResult {
  const lost = harms.filter(isLostRule);
  const advice =
    'Keep each one in a file that loads at start, or on reads of the files that it is about, for every agent that got it.';
  return { ...noneOf('forbidLost', lost.map(harmLine), advice), annotations: lost.map(annotationOfHarm) };
}
