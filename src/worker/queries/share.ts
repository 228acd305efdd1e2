import { shareableScenario } from '../../insights/export/shareable-scenario.ts';
import { sourcesCsv } from '../../insights/export/sources-csv.ts';
import { type TakenSnapshot, takeSnapshot } from '../../insights/export/take-snapshot.ts';
import { sourceRows } from '../../insights/source-table/source-rows.ts';
import type { Scenario } from '../../session/scenario.ts';
import { projectOf } from '../projects.ts';
import type { QueryContext } from './query.ts';

export function scenarioForLink({ project, scenario }: QueryContext): Promise<Scenario> {
  return shareableScenario(project, scenario);
}

export async function sourcesAsCsv({ project, scenario }: QueryContext): Promise<string> {
  return sourcesCsv(await sourceRows(project, scenario));
}

export async function snapshot(
  { ref, scenario }: QueryContext,
  before: string | undefined,
  withPersonal: boolean,
): Promise<TakenSnapshot> {
  const input = {
    project: await projectOf({ ...ref, edits: {} }),
    before: before === undefined ? undefined : await projectOf({ ...ref, repo: before, edits: {} }),
    edits: ref.edits,
    scenario,
  };
  return takeSnapshot(input, withPersonal);
}
