import { offeredClients, withClient } from '../analysis/clients.ts';
import { openProject } from '../analysis/project.ts';
import { defaultScenario } from '../analysis/scenarios/presets.ts';
import { checkAnswerIds, readScenarioFiles } from '../analysis/scenarios/scenario-input.ts';
import { describeUnused, withAnswers } from '../analysis/usage/totals.ts';
import { CLIENT_IDS, clientInfo, loadTranscriptReader } from '../clients/registry.ts';
import { listOf } from '../common/format.ts';
import type { ClientInfo, Project } from '../model/client.ts';
import { type Scenario, withPathChanged } from '../model/scenario.ts';
import { type Digest, isTranscriptName } from '../model/usage.ts';
import { InputError } from '../repo/input-error.ts';
import { below } from '../repo/locations.ts';
import { archiveOnDisk, openHome, openManaged } from '../repo/node/open.ts';
import { isFolder } from '../repo/node/read-file.ts';
import { streamFilesIn, streamUserFile } from '../repo/node/stream-file.ts';
import { cleanPath } from '../repo/path.ts';
import type { AsyncFile } from '../repo/streamed-file.ts';
import type { FileTree } from '../repo/tree.ts';
import { readPath } from '../repo/typed-path.ts';
import type { SharedOptions } from './shared-options.ts';
import { printError } from './terminal.ts';

const OPTION_FEATURES = [
  ['plugin', 'plugins'],
  ['managed', 'managed'],
  ['transcripts', 'transcripts'],
] as const;

/**
 * Opens a tree as the shared options say. Without `--scenario` the scenario has no steps. `folder` is the one that
 * the user named: the session starts there, and `--cwd` and `--plugin` run from it.
 */
export async function loadSession(
  tree: FileTree,
  options: SharedOptions,
  folder = '',
): Promise<{ project: Project; scenario: Scenario; digest?: Digest }> {
  const read: Scenario =
    options.scenario === undefined ? { steps: [] } : fromRoot(await readScenario(options.scenario, tree), tree, folder);
  const client = clientInfo(options.client ?? read.client);
  const saved = withClient(read, client.id);
  for (const [option, feature] of OPTION_FEATURES)
    if (options[option] && client.lacks.includes(feature))
      throw new InputError(`--${option} does not apply to ${client.label}.`);
  if (options.model !== undefined) refuseOthersModel(client, options.model);
  const folderFor = (flag: string, typed: string): string =>
    readFolder(flag, inFolder(tree, folder, typed), tree, saved.checkoutPath);
  const added = options.plugin?.map((typed) => folderFor('--plugin', typed));
  const scenario: Scenario = {
    ...saved,
    model: options.model ?? saved.model,
    cwd: options.cwd === undefined ? saved.cwd || folder || undefined : folderFor('--cwd', options.cwd),
    plugins: added ? [...(saved.plugins ?? []), ...added] : saved.plugins,
  };
  const { homePath, checkoutPath, plugins = [] } = scenario;
  const project = await openProject({
    client,
    tree,
    home: options.home === undefined ? undefined : await openHome(options.home, client.layout),
    managed: options.managed === undefined ? undefined : await openManaged(options.managed, client.layout),
    homePath,
    checkoutPath,
    hints: { plugins: plugins.map(cleanPath) },
  });
  const notes = [...(await checkAnswerIds(project, scenario)), ...project.configure(scenario).caveats];
  if (options.client === undefined) notes.push(...offerOf(project));
  for (const note of notes) printError(note);
  if (options.transcripts === undefined) return { project, scenario };
  const digest = await readTranscripts(options.transcripts, project, scenario);
  return { project, scenario: withAnswers(scenario, digest), digest };
}

function refuseOthersModel(client: ClientInfo, model: string): void {
  const flags = CLIENT_IDS.filter((id) => clientInfo(id).findModel(model)).map((id) => `--client ${id}`);
  if (flags.length > 0 && !client.findModel(model))
    throw new InputError(
      `${client.label} has no model "${model}". Use it with ${flags.join(' or ')}, or choose one of: ${client.modelNames}.`,
    );
}

async function transcriptsAt(path: string): Promise<AsyncFile[]> {
  if (!/\.zip$/i.test(path) || isFolder(path)) return streamFilesIn(path, isTranscriptName);
  const { streamedEntries } = await import('../repo/zip/streamed-entries.ts');
  return (await streamedEntries(archiveOnDisk(path, path))).filter((file) => isTranscriptName(file.path));
}

async function readTranscripts(paths: readonly string[], project: Project, scenario: Scenario): Promise<Digest> {
  const { readDigest } = await import('../analysis/usage/digest.ts');
  const files = (await Promise.all(paths.map(transcriptsAt))).flat();
  const digest = await readDigest(files, project, scenario).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`Cannot use ${paths.join(', ')}. ${error.message}`) : error;
  });
  for (const note of describeUnused(digest.unused)) printError(note);
  return digest;
}

function offerOf(project: Project): string[] {
  const offers = offeredClients(project).map(({ id, label }) => `${label} (--client ${id})`);
  return offers.length === 0
    ? []
    : [`These figures are for ${project.client.label}. The repository has files for ${listOf(offers)}.`];
}

/** The same, with the default tour where no `--scenario` is given. */
export async function loadSessionWithSteps(
  tree: FileTree,
  options: SharedOptions,
  folder = '',
): ReturnType<typeof loadSession> {
  const { project, scenario, digest } = await loadSession(tree, options, folder);
  return {
    project,
    digest,
    scenario: options.scenario === undefined ? await defaultScenario(project, scenario) : scenario,
  };
}

/** A path is taken from the folder that the user named if it is there, and otherwise from the root. */
function inFolder(tree: FileTree, folder: string, path: string): string {
  const inner = cleanPath(`${folder}/${path}`);
  return folder !== '' && tree.kind(inner) ? inner : path;
}

/** A scenario that was saved for a package by itself names its files from that package. */
function fromRoot(scenario: Scenario, tree: FileTree, folder: string): Scenario {
  // One that starts in the package was made on the whole checkout.
  if (folder === '' || below(folder, scenario.cwd ?? '') !== undefined) return scenario;
  const moved = (path: string): string => inFolder(tree, folder, path);
  const steps = scenario.steps.map((step) => withPathChanged(step, moved));
  return { ...scenario, steps, cwd: moved(scenario.cwd ?? ''), plugins: scenario.plugins?.map(moved) };
}

function readFolder(flag: string, typed: string, tree: FileTree, checkoutPath: string | undefined): string {
  const { value, problem } = readPath(typed, tree, checkoutPath);
  if (problem !== undefined) throw new InputError(`For ${flag}, ${problem}`);
  if (tree.kind(value) !== 'folder') throw new InputError(`For ${flag}, "${typed}" is not a folder in ${tree.name}.`);
  return value;
}

async function readScenario(paths: readonly string[], tree: FileTree): Promise<Scenario> {
  const { scenario, notes } = readScenarioFiles(
    paths.map(streamUserFile),
    tree,
    await loadTranscriptReader(clientInfo()),
  );
  for (const note of notes) printError(note);
  return scenario;
}
