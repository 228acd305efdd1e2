import { childPath } from '../repo/path.ts';
import { readAgents, type AgentSource } from './agents.ts';
import { readHooks, type HookSource } from './hooks.ts';
import { lineOf, type JsonFile } from './json-file.ts';
import { mcpSources, type McpSource } from './mcp.ts';
import { below, HOME, MANAGED_FOLDER, resolvePath } from './place.ts';
import { readJson, type FoundPlugin } from './plugins.ts';
import type { Reader } from './reader.ts';
import { parseSettings, type SettingsFile } from './settings.ts';
import { readCommands, readSkills, SKILL_FILE, subfolders, type SkillSource } from './skills.ts';
import type { Flaw, SourceOrigin, Scope } from './source.ts';
import { readStyles, type StyleSource } from './styles.ts';
import { asData, asStrings, isData } from './values.ts';

/** Everything but memory that one `.claude` folder or one plugin holds. */
export interface Parts {
  readonly skills: readonly SkillSource[];
  readonly agents: readonly AgentSource[];
  readonly outputStyles: readonly StyleSource[];
  readonly hooks: readonly HookSource[];
  readonly mcpServers: readonly McpSource[];
  readonly settingsFiles: readonly SettingsFile[];
}

const MISPLACED_SERVERS: Flaw = {
  cause: 'wrong-place',
  reason: "MCP servers are read from `.mcp.json` beside a project's `.claude` folder, and not from this file.",
};

const all = async <Item>(lists: readonly Promise<readonly Item[]>[]): Promise<Item[]> =>
  (await Promise.all(lists)).flat();

export async function readFolderParts(folder: string, scope: Scope, reader: Reader): Promise<Parts> {
  const origin = { scope, folder };
  const inside = (name: string): string => childPath(folder, `.claude/${name}`);
  const [skills, agents, outputStyles, settingsFiles, servers, misplaced] = await Promise.all([
    all([
      readSkills(subfolders(inside('skills'), reader), origin, reader),
      readCommands(inside('commands'), origin, reader),
    ]),
    readAgents(inside('agents'), origin, reader),
    readStyles(inside('output-styles'), origin, reader),
    readSettingsFiles(origin, reader),
    folder === HOME ? undefined : readJson(childPath(folder, '.mcp.json'), reader),
    Promise.all(['.mcp.json', 'mcp.json'].map((name) => readJson(inside(name), reader))),
  ]);
  const hooks = await all([
    ...settingsFiles.map((file) => hooksIn(file, file, reader)),
    ...[...skills, ...agents].map((owner) => frontmatterHooks(owner, reader)),
  ]);
  const mcpServers = [
    ...(servers ? projectServers(servers, origin) : []),
    ...[...misplaced, ...settingsFiles].flatMap((file) =>
      file ? mcpSources(file, file.data.mcpServers, origin, '', MISPLACED_SERVERS) : [],
    ),
  ];
  return { skills, agents, outputStyles, hooks, mcpServers, settingsFiles };
}

function projectServers(file: JsonFile, origin: SourceOrigin): McpSource[] {
  if (file.data.mcpServers) return mcpSources(file, file.data.mcpServers, origin);
  const flaw: Flaw = { cause: 'bad-shape', reason: "A project's servers must be listed under `mcpServers`." };
  return mcpSources(file, file.data.servers ?? file.data, origin, '', flaw);
}

function readSettingsFiles({ scope, folder }: SourceOrigin, { disk }: Reader): Promise<SettingsFile[]> {
  const dropIns = disk.children(`${MANAGED_FOLDER}/managed-settings.d`).filter((name) => name.endsWith('.json'));
  const names =
    scope === 'managed'
      ? ['managed-settings.json', ...dropIns.map((name) => `managed-settings.d/${name}`)]
      : ['.claude/settings.json'];
  const files = names.map((name): [string, Scope] => [name, scope]);
  if (scope === 'project') files.push(['.claude/settings.local.json', 'local']);
  return all(
    files.map(async ([name, fileScope]) => {
      const path = childPath(folder, name);
      const raw = await disk.read(path);
      return raw === undefined ? [] : [parseSettings(path, raw, { scope: fileScope, folder })];
    }),
  );
}

function hooksIn(file: JsonFile, { scope, folder, plugin }: SourceOrigin, reader: Reader): Promise<HookSource[]> {
  const { path, data } = file;
  return readHooks(
    { scope, folder, plugin, path, hooks: data.hooks, lineOf: (at) => lineOf(file, ['hooks', ...at]) },
    reader,
  );
}

async function frontmatterHooks(owner: SkillSource | AgentSource, reader: Reader): Promise<HookSource[]> {
  const { id, path, scope, folder, plugin, frontmatter } = owner;
  if (!frontmatter.data.hooks) return [];
  const line = frontmatter.keys.find(({ name }) => name === 'hooks')?.line;
  return readHooks(
    { scope, folder, plugin, path, owner: id, hooks: frontmatter.data.hooks, lineOf: () => line },
    reader,
  );
}

export async function readPluginParts(
  { plugin, root: folder, manifest, hasOwnManifest }: FoundPlugin,
  reader: Reader,
): Promise<Parts> {
  const { name } = plugin;
  const origin = { scope: 'plugin', folder, plugin: plugin.folder } as const;
  const prefix = `${name}:`;
  const declared = (key: string): string[] =>
    asStrings(manifest.data[key])
      .map((path) => resolvePath(reader.place, folder, path))
      .filter((path) => below(folder, path) !== undefined);
  // A declared path replaces the usual one, except for skills, hooks and servers, where it adds to it.
  const instead = (key: string, usual: string): string[] =>
    manifest.data[key] ? declared(key) : [childPath(folder, usual)];
  const besides = (key: string, usual: string): string[] => [...new Set([childPath(folder, usual), ...declared(key)])];
  const jsonFiles = async (paths: string[]): Promise<JsonFile[]> =>
    (await Promise.all(paths.map((path) => readJson(path, reader)))).filter((file) => file !== undefined);

  const isSkill = (path: string): boolean => reader.disk.kind(childPath(path, SKILL_FILE)) === 'file';
  const skillRoots = (hasOwnManifest ? besides : instead)('skills', 'skills').filter(
    (root) => reader.disk.kind(root) === 'folder',
  );
  const skillFolders =
    skillRoots.length === 0
      ? [[folder]]
      : skillRoots.map((root) => (isSkill(root) ? [root] : subfolders(root, reader)));

  const [skills, agents, outputStyles, hookFiles, serverFiles] = await Promise.all([
    all([
      ...instead('commands', 'commands').map((root) => readCommands(root, origin, reader, prefix)),
      ...skillFolders.map((folders) => readSkills(folders, origin, reader, prefix)),
    ]),
    all(instead('agents', 'agents').map((root) => readAgents(root, origin, reader, name))),
    all(instead('outputStyles', 'output-styles').map((root) => readStyles(root, origin, reader, prefix))),
    jsonFiles(besides('hooks', 'hooks/hooks.json')),
    jsonFiles(besides('mcpServers', '.mcp.json')),
  ]);
  const hooks = await all([
    ...hookFiles.filter((file) => !file.error).map((file) => hooksIn(file, origin, reader)),
    ...(isData(manifest.data.hooks) ? [hooksIn(manifest, origin, reader)] : []),
    ...skills.map((skill) => frontmatterHooks(skill, reader)),
  ]);
  const mcpServers = [
    ...serverFiles.flatMap((file) => mcpSources(file, file.data.mcpServers ?? file.data, origin, `plugin:${prefix}`)),
    ...mcpSources(manifest, asData(manifest.data.mcpServers), origin, `plugin:${prefix}`),
  ];
  return { skills, agents, outputStyles, hooks, mcpServers, settingsFiles: [] };
}
