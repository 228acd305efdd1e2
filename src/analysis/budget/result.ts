import { formatNumber } from '../../common/format.ts';
import type { Severity } from '../../model/finding.ts';
import type { Gap } from '../../model/gap.ts';

export const SUBJECTS = {
  maxStart: 'Session start',
  maxRead: 'Worst read',
  forbidCutSkills: 'Skills that get cut',
  forbidNameOnly: 'Skills listed by name only',
  failOn: 'Findings',
  maxGrowth: 'Growth at start',
  forbidLost: 'Standing rules lost',
} as const;

export type Limit = keyof typeof SUBJECTS;

/** Something to say at a line of a file. */
export interface Annotation {
  /** That of a finding or of a harm, or the key of a limit. */
  readonly code: string;
  readonly title: string;
  readonly severity: Severity;
  readonly path: string;
  readonly line?: number;
  readonly message: string;
  readonly identity?: string;
}

/** One limit of a budget against a project. In its sentences, backticks mark paths and names. */
export interface BudgetResult {
  readonly budget: Limit;
  readonly passed: boolean;
  /** Tokens, or a count of skills or findings. */
  readonly actual: number;
  readonly limit: number;
  readonly summary: string;
  /** What broke it, and what to do. Both are empty where it holds. */
  readonly causes: readonly string[];
  readonly advice: string;
  /** The same causes with their places, where they have any. */
  readonly annotations?: readonly Annotation[];
  /** What `actual` lacks. A limit with any has not passed. */
  readonly gaps: readonly Gap[];
}

export function resultOf(measured: Omit<BudgetResult, 'passed' | 'gaps'>): BudgetResult {
  const passed = measured.actual <= measured.limit;
  return { ...measured, passed, gaps: [], ...(passed && { causes: [], advice: '' }) };
}

/** "200 over the budget of 5,000". */
export function against(actual: number, limit: number): string {
  return `${actual > limit ? `${formatNumber(actual - limit)} over` : 'within'} the budget of ${formatNumber(limit)}`;
}

export function noneOf(
  budget: Limit,
  causes: readonly string[],
  advice: string,
  what: string = SUBJECTS[budget],
): BudgetResult {
  const summary = `${what}: ${causes.length === 0 ? 'none' : formatNumber(causes.length)}.`;
  return resultOf({ budget, actual: causes.length, limit: 0, summary, causes, advice });
}
