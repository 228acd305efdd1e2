import type { Project } from '../../session/project.ts';
import type { Scenario } from '../../session/scenario.ts';
import type { Finding } from './finding.ts';

/** What to change in a project, most pressing first. The scenario's set-up matters; its steps do not. */
export async function findFindings(_project: Project, _scenario: Scenario): Promise<readonly Finding[]> {
  return [];
}
