import { type Matrix, matrixOf } from '../../analysis/agents/matrix.ts';
import { reachOfEach } from '../../analysis/agents/reach.ts';
import { allFindings, findFindings } from '../../analysis/findings/findings.ts';
import { inspect, type Inspection } from '../../analysis/inspect/inspection.ts';
import { pageOf, type TextPage, type TextPosition } from '../../analysis/inspect/page.ts';
import { pathCosts } from '../../analysis/paths/path-costs.ts';
import { type PathTouch, pathTouch, type Touch } from '../../analysis/paths/path-touch.ts';
import { completions, type OpenFolders, type PathRow, pathTree, visibleRows } from '../../analysis/paths/path-tree.ts';
import { type SourceRow, sourceRows } from '../../analysis/sources/source-rows.ts';
import { CLIENT_IDS, clientInfo } from '../../clients/registry.ts';
import { isCostly } from '../../model/finding-codes.ts';
import type { Finding } from '../../model/finding.ts';
import { readPath } from '../../repo/typed-path.ts';
import { forScreen } from '../../share/screen.ts';
import type { QueryContext } from './query.ts';
import { ignoringOf } from '../../analysis/budget/ignored-findings.ts';
import { costBasis } from '../../analysis/cost/cost-basis.ts';
import type { CostBasis } from '../../analysis/cost/cost.ts';

const MOST_COMPLETIONS = 12;

/** A row of the table has room for the brief form of a reason only. */
export async function sources({ project, scenario }: QueryContext): Promise<readonly SourceRow[]> {
  const availability = project.configure(scenario).availability();
  const rows = await sourceRows(project, scenario);
  return rows.map((row) => {
    const brief = availability.get(row.id)?.brief;
    return brief ? { ...row, reason: [brief] } : row;
  });
}

/** Null in an exported page. */
export async function agentMatrix({ project, scenario }: QueryContext): Promise<Matrix | null> {
  const reaches = await reachOfEach(project, scenario, CLIENT_IDS.map(clientInfo));
  return reaches ? matrixOf(reaches) : null;
}

export function pathRows({ project, scenario }: QueryContext, open: OpenFolders, chosen: string): PathRow[] {
  return visibleRows(pathTree(pathCosts(project, scenario)), open, chosen);
}

/** Null for a path outside the repository. */
export function pathFromRoot({ project, scenario }: QueryContext, typed: string): string | null {
  return readPath(typed, project.tree, scenario.checkoutPath).value ?? null;
}

export function pathCompletions({ project, scenario }: QueryContext, typed: string): string[] {
  return completions(pathTree(pathCosts(project, scenario)), typed, MOST_COMPLETIONS);
}

/** Null for a path outside the repository. */
export async function pathDetail(
  { project, scenario }: QueryContext,
  typed: string,
  touch: Touch | undefined,
): Promise<PathTouch | null> {
  const found = await pathTouch(project, scenario, typed, touch);
  return found ? { ...found, loads: found.loads.map((load) => ({ ...load, text: '' })) } : null;
}

export function inspection({ project, scenario }: QueryContext, id: string): Promise<Inspection> {
  return inspect(project, scenario, id);
}

/** Null where there is no text to show. */
export async function sourceText(
  { project, scenario }: QueryContext,
  id: string,
  position: TextPosition,
): Promise<TextPage | null> {
  return pageOf(forScreen(project, await project.configure(scenario).panes(id, scenario.steps)), position) ?? null;
}

/** Those of a source, or of any file by its path. */
export async function findingsAbout({ project, scenario }: QueryContext, id: string): Promise<Finding[]> {
  return (await findFindings(project, scenario)).filter(({ source, path }) => source === id || path === id);
}

export async function findings({ project, scenario }: QueryContext): Promise<readonly Finding[]> {
  return (await findFindings(project, scenario)).filter((finding) => !isCostly(finding));
}

export async function costlyFindings({ project, scenario }: QueryContext): Promise<readonly Finding[]> {
  return (await findFindings(project, scenario)).filter(isCostly);
}

/** The findings that the budget file ignores, each with its reason, or why that file cannot be used. */
export async function ignoredFindings({
  project,
  scenario,
}: QueryContext): Promise<{ ignored: { finding: Finding; reason: string }[]; problem?: string }> {
  const { reasonFor, problem } = await ignoringOf(project, scenario);
  const ignored = (await allFindings(project, scenario)).flatMap((finding) => {
    const reason = reasonFor(finding);
    return reason === undefined ? [] : { finding, reason };
  });
  return { ignored, problem };
}

/** The page does the arithmetic, so that a changed assumption shows as it is typed. */
export function cost({ project, scenario }: QueryContext): Promise<CostBasis> {
  return costBasis(project, scenario);
}
