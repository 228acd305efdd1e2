import { writeFileSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { idleSources } from '../../analysis/usage/usage.ts';
import { sameItems } from '../../common/collections.ts';
import { formatNumber, plural } from '../../common/format.ts';
import { changesOf } from '../../edit/file-changes.ts';
import { patchOf } from '../../edit/patch.ts';
import type { Change } from '../../edit/plan/change.ts';
import { type Outcome, type Planner, plannerOf } from '../../edit/plan/plan.ts';
import { readSavedText } from '../../formats/saved-text.ts';
import { orCannotWrite } from '../../repo/node/read-file.ts';
import { writeFiles } from '../../repo/node/write-files.ts';
import type { FileTree } from '../../repo/tree.ts';
import { passGate } from '../../share/gate/gate.ts';
import { personalFiles } from '../../share/gate/personal.ts';
import { describePlan, planJson, planMarkdown, type PlanReport, splitChanges } from '../../share/plan.ts';
import { folderOnDisk, openInCheckout } from '../enclosing-checkout.ts';
import { loadSession } from '../load-session.ts';
import { addSharedOptions, audienceOf, numberParser, type SharedOptions, SOURCE_HELP } from '../shared-options.ts';
import { plain, print, printError, printJson } from '../terminal.ts';

interface Options extends SharedOptions {
  readonly target?: number;
  readonly patch?: string;
  readonly write?: boolean;
}

export function define(command: Command): void {
  addSharedOptions(command)
    .argument('<source>', SOURCE_HELP)
    .option(
      '--target <tokens>',
      'pick the least risky changes that bring the start down to this',
      numberParser('tokens'),
    )
    .addOption(new Option('--json', 'print the plan as JSON').conflicts('markdown'))
    .option('--markdown', 'print a brief for a person or their coding agent')
    .option('--patch <file>', 'write the ticked changes as a patch for git apply')
    .option('--write', 'make the ticked changes in the folder');

  command.action(async (source: string, options: Options) => {
    const { target, patch } = options;
    const { tree, folder } = await openInCheckout(source);
    const root = options.write ? folderOnDisk(source) : undefined;
    const owned = await loadSession(tree, options, folder);
    async function planned({ project, scenario }: typeof owned): Promise<[Planner, Outcome]> {
      const unused = idleSources(project, owned.digest?.idle);
      const planner = await plannerOf(project, scenario, {
        isPersonal: await personalFiles(project),
        manifests: tree,
        unused,
      });
      return [planner, await (target === undefined ? planner.measure() : planner.pick(target))];
    }

    // What is printed comes from beyond the gate. A patch has to hold the files as they are.
    const shared = await passGate(owned, audienceOf(options));
    const [{ plan }, shown] = await planned(shared);
    const needsFiles = patch !== undefined || options.write;
    const touched = [...Object.keys(shown.edits), ...plan.changes.flatMap((change) => change.target ?? [])];
    const real = !needsFiles
      ? undefined
      : (await areAlike(tree, shared.project.tree, touched))
        ? shown
        : (await planned(owned))[1];
    const changes = await changesOf(tree, real?.edits ?? {});
    if (patch !== undefined) orCannotWrite(patch, () => writeFileSync(patch, patchOf(changes)));
    if (root !== undefined) writeFiles(root, changes);

    const setup = shared.project.configure(shared.scenario);
    const outcome = { ...shown, after: real?.after ?? shown.after };
    const report = { name: tree.name, model: setup.model.label, plan, outcome, target, gaps: setup.gaps() };
    if (options.json) printJson(planJson(report));
    else if (options.markdown)
      print(planMarkdown(report, new TextDecoder().decode(patchOf(await changesOf(shared.project.tree, shown.edits)))));
    else print(planText(report, real === undefined));
    if (patch !== undefined) printError(`Wrote ${patch}, which changes ${plural(changes.length, 'file')}.`);
    if (options.write) printError(`Wrote ${plural(changes.length, 'file')}.`);
  });
}

/** Where the gate withheld nothing of these files, the plan need not be made again. */
async function areAlike(owned: FileTree, shared: FileTree, paths: readonly string[]): Promise<boolean> {
  const textsOf = (tree: FileTree): Promise<unknown[]> =>
    Promise.all(paths.map(async (path) => (await readSavedText(tree, path))?.text));
  return sameItems(await textsOf(owned), await textsOf(shared));
}

function planText(report: PlanReport, withNextStep: boolean): string {
  const { ticked, offered } = splitChanges(report);
  const rows = (heading: string, changes: readonly Change[], withReason: boolean): string[] => [
    ...(changes.length > 0 ? [heading] : []),
    ...changes.flatMap(({ saving, title, path, line, target, reason }) => [
      `${formatNumber(saving).padStart(8)}  ${plain(title)}`,
      `${' '.repeat(10)}${plain(`${path}:${line}${target === undefined ? '' : ` → ${target}`}`)}`,
      ...(withReason ? [`${' '.repeat(10)}${plain(reason)}`] : []),
    ]),
  ];
  return [
    [...describePlan(report), ...report.outcome.harms.map(({ message }) => `- ${message}`)].map(plain),
    rows('Ticked, with the tokens that each saves', ticked, false),
    rows('Not ticked', offered, true),
    withNextStep && ticked.length > 0
      ? ['Add --write to make the ticked changes, or --patch FILE to read them first.']
      : [],
  ]
    .flatMap((lines) => (lines.length > 0 ? lines.join('\n') : []))
    .join('\n\n');
}
