import { groupBy } from '../../common/collections.ts';
import type { FindingCode } from '../../model/finding-codes.ts';
import { type Finding, SEVERITIES, type Severity, type Stake } from '../../model/finding.ts';

/** The findings of one code, most pressing first. */
export interface FindingGroup {
  readonly code: FindingCode;
  /** That of its gravest finding. */
  readonly severity: Severity;
  /** The sum of the stakes that have the same effect as the first. */
  readonly stake?: Stake;
  readonly findings: readonly [Finding, ...Finding[]];
}

/** How much a token counts in the ranking: roughly, how often it is paid for or missed. */
const WEIGHTS: Readonly<Record<Stake['effect'], number>> = {
  'every-prompt': 10,
  'every-session': 1,
  'never-loads': 1,
  lost: 0.2,
  'on-load': 0.1,
};

/** An error without a size, such as a hook that never runs, counts as a page of instructions that never loads. */
const UNSIZED_ERROR_WEIGHT = 500;

type Ranked = Pick<Finding, 'code' | 'severity' | 'stake'>;

function weightOf({ code, severity, stake }: Ranked): number {
  // A voided settings file takes every permission rule and hook with it.
  if (code === 'settings-invalid') return Number.MAX_SAFE_INTEGER;
  if (stake) return stake.tokens * WEIGHTS[stake.effect];
  return severity === 'error' ? UNSIZED_ERROR_WEIGHT : 0;
}

const byUrgency = (a: Ranked, b: Ranked): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || weightOf(b) - weightOf(a);

/** Gravest first, and among equals the one with most at stake. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  const byCode = groupBy(findings.toSorted(byUrgency), ({ code }) => code);
  const groups = [...byCode].map(([code, members]): FindingGroup => {
    const stakes = members.flatMap(({ stake }) => stake ?? []);
    const effect = stakes[0]?.effect;
    const tokens = stakes.reduce((sum, stake) => sum + (stake.effect === effect ? stake.tokens : 0), 0);
    return { code, severity: members[0].severity, stake: effect && { effect, tokens }, findings: members };
  });
  return groups.sort(byUrgency);
}
