import { costBasis } from '../../insights/cost/cost-basis.ts';
import type { CostBasis } from '../../insights/cost/cost.ts';
import type { Finding } from '../../insights/findings/finding.ts';
import { findFindings } from '../../insights/findings/index.ts';
import type { QueryContext } from './query.ts';

export function findings({ project, scenario }: QueryContext): Promise<readonly Finding[]> {
  return findFindings(project, scenario);
}

/** The page does the arithmetic, so that a changed assumption shows as it is typed. */
export function cost({ project, scenario }: QueryContext): Promise<CostBasis> {
  return costBasis(project, scenario);
}
