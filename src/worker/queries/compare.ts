import { compare } from '../../analysis/compare/compare.ts';
import { type Comparison, mapBoth } from '../../analysis/compare/comparison.ts';
import { unedited } from '../projects.ts';
import { type QueryContext, withoutTexts } from './query.ts';

/** Compares the origin `other`, unedited, with the open project. `swapped` makes the open one the before. */
export async function comparison(
  { project, scenario, ref }: QueryContext,
  other: string,
  swapped: boolean,
): Promise<Comparison> {
  const base = await unedited(ref, other);
  const result = await (swapped ? compare(project, base, scenario) : compare(base, project, scenario));
  return { ...result, sessions: mapBoth(result.sessions, withoutTexts) };
}
