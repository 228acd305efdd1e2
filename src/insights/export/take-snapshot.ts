import { withEdits } from '../../repo/overlay.ts';
import type { Edits, FileTree } from '../../repo/tree.ts';
import { openProject, type Project, runScenario } from '../../session/project.ts';
import type { Scenario, Step } from '../../session/scenario.ts';
import { setupFor } from '../../session/setup.ts';
import { redactFile } from '../../sources/secrets.ts';
import { compare } from '../compare/compare.ts';
import { findFindings } from '../findings/index.ts';
import { PRESET_LABELS } from '../scenarios/preset-labels.ts';
import { presetSteps } from '../scenarios/presets.ts';
import { sourceRows } from '../source-table/source-rows.ts';
import { personalPaths } from './personal.ts';
import { shareableScenario } from './shareable-scenario.ts';
import { type Snapshot, SNAPSHOT_VERSION } from './snapshot.ts';
import { TreeRecorder } from './tree-recorder.ts';

export interface ExportInput {
  /** Without the edits. */
  readonly project: Project;
  readonly edits?: Edits;
  readonly before?: Project;
  readonly scenario: Scenario;
}

export interface TakenSnapshot {
  readonly snapshot: Snapshot;
  /** The personal files that there are, whether or not they were included. */
  readonly personal: readonly string[];
}

function without(tree: FileTree, paths: ReadonlySet<string>): FileTree {
  return withEdits(tree, Object.fromEntries([...paths].filter((path) => tree.kind(path)).map((path) => [path, null])));
}

function shareableEdits(edits: Edits, leftOut: ReadonlySet<string>): Edits {
  return Object.fromEntries(
    Object.entries(edits)
      .filter(([path, edit]) => !leftOut.has(path) && !(edit instanceof Object && leftOut.has(edit.copyOf)))
      .map(([path, edit]) => [path, typeof edit === 'string' ? redactFile(path, edit) : edit]),
  );
}

/** Has the engine read every instruction, of each plugin too, and none of the files that the steps touch. */
async function readInstructions(project: Project, scenario: Scenario): Promise<void> {
  const steps = scenario.steps.map((step): Step => ('prompt' in step ? { prompt: '' } : { ...step, resultTokens: 0 }));
  const plugins = project.inventory.plugins.map(({ folder }) => folder);
  await runScenario(project, { ...scenario, steps });
  await sourceRows(project, scenario);
  await findFindings(project, scenario);
  if (plugins.length > 0) await sourceRows(project, { ...scenario, plugins });
}

/** The files whose difference Compare shows. Among them are the ordinary ones that instructions moved to or from. */
async function comparedPaths(before: Project, after: Project, scenario: Scenario): Promise<string[]> {
  const { sources } = await compare(before, after, scenario);
  return sources.flatMap((change) => [change.before?.path ?? [], change.after?.path ?? []].flat());
}

/** Has the engine read the files of which the views show only a size. */
async function readOtherFiles(project: Project, scenario: Scenario): Promise<void> {
  await runScenario(project, scenario);
  for (const { preset } of PRESET_LABELS)
    await runScenario(project, { ...scenario, steps: await presetSteps(project, scenario, preset) });
  for (const { files } of project.inventory.skills)
    await Promise.all(files.map((path) => project.reader.disk.read(path)));
}

/** Opens everything afresh through recorders, so that the snapshot holds exactly what the engine asked for. */
export async function takeSnapshot(input: ExportInput, withPersonal: boolean): Promise<TakenSnapshot> {
  const { project } = input;
  const edited = await openProject(
    { ...project, tree: withEdits(project.tree, input.edits ?? {}) },
    { previous: project, changed: Object.keys(input.edits ?? {}) },
  );
  const personal = new Set([project, edited, input.before ?? []].flat().flatMap((side) => [...personalPaths(side)]));
  const leftOut = withPersonal ? new Set<string>() : personal;
  const edits = shareableEdits(input.edits ?? {}, leftOut);
  // Personal files are found by the real folders, as auto memory is.
  const { homePath, checkoutPath } = input.scenario;
  const scenario = {
    ...(await shareableScenario(edited, input.scenario)),
    ...(withPersonal && { homePath, checkoutPath }),
  };

  const repo = new TreeRecorder(without(project.tree, leftOut));
  const before = input.before && new TreeRecorder(without(input.before.tree, leftOut));
  const home = withPersonal && project.home ? new TreeRecorder(project.home) : undefined;
  const managed = project.managed && new TreeRecorder(project.managed);
  const around = { home: home?.tree, managed: managed?.tree, hints: project.hints };
  const open = (tree: FileTree): Promise<Project> =>
    openProject(
      { ...around, homePath: scenario.homePath, checkoutPath: scenario.checkoutPath, tree },
      { previous: project },
    );
  const original = await open(repo.tree);
  const current = Object.keys(edits).length > 0 ? await open(withEdits(repo.tree, edits)) : original;
  const older = before ? await open(before.tree) : original;
  const sides = new Set([original, current, older]);

  for (const side of sides) await readInstructions(side, scenario);
  for (const recorder of [repo, before, home, managed]) recorder?.keepText();
  const movedInto = older === current ? [] : await comparedPaths(older, current, scenario);
  for (const recorder of [repo, before]) recorder?.keepText(movedInto);
  for (const side of sides) await readOtherFiles(side, scenario);

  const { tokenizer } = setupFor(edited, input.scenario).model;
  return {
    personal: [...(project.home ? ['~/.claude'] : []), ...personal],
    snapshot: {
      version: SNAPSHOT_VERSION,
      repo: repo.snapshot(tokenizer, true),
      before: before?.snapshot(tokenizer, true),
      home: home?.snapshot(tokenizer, false),
      managed: managed?.snapshot(tokenizer, false),
      edits,
      scenario,
    },
  };
}
