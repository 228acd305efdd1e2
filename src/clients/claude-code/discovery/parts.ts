import { keyLine } from '../../../formats/frontmatter.ts';
import { type JsonFile, type JsonPath, lineOf } from '../../../formats/json.ts';
import type { Reader } from '../../../formats/reader.ts';
import { asFlag, asScalar } from '../../../formats/values.ts';
import type { DocumentSource, Flaw, Scope, SourceOrigin } from '../../../model/source.ts';
import { HOME } from '../../../repo/locations.ts';
import { childPath, stemOf } from '../../../repo/path.ts';
import { MANAGED_FOLDER } from '../layout.ts';
import { type AgentSource, readAgents } from './agents.ts';
import { type HookSource, readHooks } from './hooks.ts';
import { MANAGED_SERVERS, type McpSource, mcpSources } from './mcp.ts';
import { readJson } from './plugins.ts';
import { parseSettings, type SettingsFile } from './settings.ts';
import { readCommands, readSkills, type SkillSource, subfolders } from './skills.ts';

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

export const all = async <Item>(lists: readonly Promise<readonly Item[]>[]): Promise<Item[]> =>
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
    folder === HOME
      ? undefined
      : readJson(scope === 'managed' ? MANAGED_SERVERS : childPath(folder, '.mcp.json'), reader),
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
  const read = async (name: string, fileScope = scope): Promise<SettingsFile[]> => {
    const path = childPath(folder, name);
    const raw = await disk.read(path);
    return raw === undefined ? [] : [parseSettings(path, raw, { scope: fileScope, folder })];
  };
  const files = names.map((name) => read(name));
  return all(scope === 'project' ? [...files, read('.claude/settings.local.json', 'local')] : files);
}

export function hooksIn(
  file: JsonFile,
  origin: SourceOrigin,
  reader: Reader,
  hooks = file.data.hooks,
  place: JsonPath = ['hooks'],
): Promise<HookSource[]> {
  return readHooks({ ...origin, path: file.path, hooks, lineOf: (at) => lineOf(file, [...place, ...at]) }, reader);
}

export async function frontmatterHooks(owner: SkillSource | AgentSource, reader: Reader): Promise<HookSource[]> {
  const { data } = owner.frontmatter;
  const line = keyLine(owner, 'hooks');
  return data.hooks ? readHooks({ ...owner, owner: owner.id, hooks: data.hooks, lineOf: () => line }, reader) : [];
}

export interface StyleSource extends DocumentSource, SourceOrigin {
  readonly kind: 'output-style';
  readonly keepsCodingInstructions: boolean;
  /** A plugin's style that applies whenever the plugin is on. */
  readonly forced: boolean;
}

/** The output styles at or beneath a path. */
export async function readStyles(
  root: string,
  origin: SourceOrigin,
  reader: Reader,
  prefix = '',
): Promise<StyleSource[]> {
  const documents = await reader.documentsAt(reader.markdownIn(root));
  return documents.map((document) => {
    const { data } = document.frontmatter;
    return {
      ...document,
      ...origin,
      id: document.path,
      kind: 'output-style',
      category: 'style',
      name: prefix + (asScalar(data.name) || stemOf(document.path)),
      keepsCodingInstructions: asFlag(data['keep-coding-instructions']) === true,
      forced: origin.plugin !== undefined && asFlag(data['force-for-plugin']) === true,
    };
  });
}
