// A whole run of the guard as plain data, which the terminal, the pull request's comment and SARIF all draw.
import { code, formatNumber, plural } from '../../common/format.ts';
import type { Project } from '../../model/client.ts';
import type { Gap } from '../../model/gap.ts';
import type { Scenario } from '../../model/scenario.ts';
import type { Comparison } from '../compare/comparison.ts';
import { allFindings } from '../findings/findings.ts';
import { isLostRule } from '../safety/harm.ts';
import type { Budget } from './budget-file.ts';
import { annotationOf, checkBudget } from './check-budget.ts';
import { annotationOfHarm } from './check-change.ts';
import { ignoring } from './ignored-findings.ts';
import { type Annotation, type BudgetResult, SUBJECTS } from './result.ts';

export interface Outcome {
  /** The id of the agent that was checked. */
  readonly clientId: string;
  readonly passed: boolean;
  readonly results: readonly BudgetResult[];
  /** A sentence for each limit that needs a base, where there is none. */
  readonly skipped: readonly string[];
  /** A sentence for each way in which the change loosens the budget file. */
  readonly loosened: readonly string[];
  /** What broke a limit, then what is only worth a look: with a base what is new, and without one every finding. */
  readonly annotations: readonly Annotation[];
  readonly gaps: readonly Gap[];
  readonly comparison?: Comparison;
}

interface Guarded {
  readonly project: Project;
  readonly before?: Project;
  readonly scenario: Scenario;
}

/** The budget in force, and the file that it is from. */
export interface Guard {
  readonly budget: Budget;
  readonly path: string;
  /** The folder that the paths of `ignore` run from. */
  readonly folder: string;
  readonly loosened: readonly string[];
}

const CAUSES_SHOWN = 8;
export const LOOSENED = 'This change loosens the budget. Until it is merged, the stricter limits of the base hold.';

export async function outcomeOf({ project, before, scenario }: Guarded, guard: Guard): Promise<Outcome> {
  const { budget, path, loosened } = guard;
  const ignored = ignoring(budget.ignore ?? [], guard.folder);
  const comparison =
    before && (await (await import('../compare/compare.ts')).compare(before, project, scenario, ignored));
  const results = await checkBudget(project, scenario, budget, { comparison, ignored });
  const unchecked = (['maxGrowth', 'forbidLost', 'failOn'] as const).filter(
    (key) => budget[key] !== undefined && budget[key] !== false && !results.some((result) => result.budget === key),
  );

  const broken = results.flatMap(({ passed, annotations, budget: key, summary, advice }): readonly Annotation[] => {
    if (passed) return [];
    return (
      annotations ?? [{ code: key, title: SUBJECTS[key], severity: 'error', path, message: `${summary} ${advice}` }]
    );
  });
  const loosening = loosened.map((message): Annotation => ({
    code: 'budget-loosened',
    title: 'The budget is loosened',
    severity: 'warning',
    path,
    message,
  }));
  const harms = comparison?.harms.filter((harm) => !(budget.forbidLost && isLostRule(harm))) ?? [];
  const told = new Set(broken.map(({ identity }) => identity));
  const others = (comparison?.findings.added ?? (await allFindings(project, scenario))).filter(
    (finding) => !told.has(finding.identity) && ignored.reasonFor(finding) === undefined,
  );
  return {
    clientId: project.client.id,
    passed: results.every(({ passed }) => passed),
    results,
    skipped: unchecked.map((key) => `${SUBJECTS[key]}: not checked, because that needs ${code('--base')}.`),
    loosened,
    annotations: [...broken, ...loosening, ...harms.map(annotationOfHarm), ...others.map(annotationOf)],
    gaps: project.configure(scenario).gaps(),
    comparison,
  };
}

export const isUnread = ({ gaps }: BudgetResult): boolean => gaps.length > 0;

export function describeOutcome({ results, loosened }: Outcome): string {
  const [unread, broken] = [results.filter(isUnread), results.filter(({ passed }) => !passed)];
  if (unread.length > 0) return `${unread.length} of ${plural(results.length, 'budget')} could not be checked in full.`;
  if (broken.length > 0) return `${broken.length} of ${plural(results.length, 'budget')} broken.`;
  return loosened.length > 0 ? 'Within budget, but the budget is loosened.' : 'Within budget.';
}

export function shownCauses(causes: readonly string[]): string[] {
  const rest = causes.length > CAUSES_SHOWN ? [`and ${formatNumber(causes.length - CAUSES_SHOWN)} more`] : [];
  return [...causes.slice(0, CAUSES_SHOWN), ...rest];
}
