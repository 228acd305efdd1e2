import { type JsonFile, lineOf } from '../../../formats/json.ts';
import { type Reader, splitFile } from '../../../formats/reader.ts';
import { asData, asString, asStrings, isData } from '../../../formats/values.ts';
import type { Flaw, SourceOrigin } from '../../../model/source.ts';
import { below, resolvePath } from '../../../repo/locations.ts';
import { childPath } from '../../../repo/path.ts';
import { readAgents } from './agents.ts';
import type { HookSource } from './hooks.ts';
import { mcpSources } from './mcp.ts';
import { all, frontmatterHooks, hooksIn, type Parts, readStyles } from './parts.ts';
import { type FoundPlugin, readJson } from './plugins.ts';
import { readCommands, readSkills, SKILL_FILE, skillSource, type SkillSource, subfolders } from './skills.ts';

/** A plugin, with the ways to find the paths that it declares. */
interface PluginLayout extends FoundPlugin {
  readonly origin: SourceOrigin;
  readonly prefix: string;
  /** Those of the written paths that lie in the plugin's folder. */
  readonly inside: (paths: unknown) => string[];
  /** The usual path and all that are declared. */
  readonly besides: (key: string, usual: string) => string[];
  /** The same, but a manifest's path replaces the usual one. */
  readonly instead: (key: string, usual: string) => string[];
  readonly jsonFiles: (paths: string[]) => Promise<JsonFile[]>;
}

const BYTE_ORDER_MARK: Flaw = {
  cause: 'bad-shape',
  reason: 'The file starts with a byte order mark, so the client ignores it. Save it as UTF-8 without one.',
};

function pluginLayout(found: FoundPlugin, reader: Reader): PluginLayout {
  const { plugin, root: folder, manifest, entry } = found;
  const inside = (paths: unknown): string[] =>
    asStrings(paths)
      .map((path) => resolvePath(reader.locations, folder, path))
      .filter((path) => below(folder, path) !== undefined);
  const besides = (key: string, usual: string): string[] => [
    ...new Set([childPath(folder, usual), ...inside(manifest?.data[key]), ...inside(entry?.data[key])]),
  ];
  return {
    ...found,
    origin: { scope: 'plugin', folder, plugin: plugin.folder },
    prefix: `${plugin.name}:`,
    inside,
    besides,
    instead: (key, usual) =>
      manifest?.data[key]
        ? [...new Set([manifest.data, entry?.data].flatMap((data) => inside(data?.[key])))]
        : besides(key, usual),
    jsonFiles: async (paths) =>
      (await Promise.all(paths.map((path) => readJson(path, reader)))).filter((file) => file !== undefined),
  };
}

export async function readPluginParts(found: FoundPlugin, reader: Reader): Promise<Parts> {
  const layout = pluginLayout(found, reader);
  const { plugin, manifest, entry, origin, prefix, besides, instead, jsonFiles } = layout;
  const [skills, agents, outputStyles, ownHooks, serverFiles] = await Promise.all([
    all([
      ...instead('commands', 'commands').map((root) => readCommands(root, origin, reader, prefix)),
      mappedCommands(layout, reader),
      pluginSkills(layout, reader),
    ]),
    all(instead('agents', 'agents').map((root) => readAgents(root, origin, reader, plugin.name))),
    all(instead('outputStyles', 'output-styles').map((root) => readStyles(root, origin, reader, prefix))),
    pluginHooks(layout, reader),
    jsonFiles(besides('mcpServers', '.mcp.json')),
  ]);
  const hooks = [...ownHooks, ...(await all(skills.map((skill) => frontmatterHooks(skill, reader))))];
  const declaring = manifest ?? (entry && { ...entry.file, data: entry.data });
  const mcpServers = [
    ...serverFiles.flatMap((file) => mcpSources(file, file.data.mcpServers ?? file.data, origin, `plugin:${prefix}`)),
    ...(declaring ? mcpSources(declaring, asData(declaring.data.mcpServers), origin, `plugin:${prefix}`) : []),
  ];
  return { skills, agents, outputStyles, hooks, mcpServers, settingsFiles: [] };
}

function pluginSkills(layout: PluginLayout, reader: Reader): Promise<SkillSource[]> {
  const { plugin, root: folder, entry, origin, prefix, inside, besides } = layout;
  const isFolder = (path: string): boolean => reader.disk.kind(path) === 'folder';
  // Entries that share the marketplace's own folder each choose their skills from it.
  const chosen = /^\.\/?$/.test(asString(entry?.data.source) ?? '') ? inside(entry?.data.skills).filter(isFolder) : [];
  const roots = chosen.length > 0 ? chosen : besides('skills', 'skills').filter(isFolder);
  // Under `.claude/skills`, the SKILL.md at the root is an ordinary skill already.
  const fallback = plugin.skillsFolderOf === undefined ? [folder] : [];
  return all(
    (roots.length > 0 ? roots : fallback).map((root) =>
      roots.length === 0 || reader.disk.kind(childPath(root, SKILL_FILE)) === 'file'
        ? readSkills([root], origin, reader, { prefix, namedByFrontmatter: true })
        : readSkills(subfolders(root, reader), origin, reader, { prefix }),
    ),
  );
}

/** A manifest's `commands` can also map each name to a file or to its text. */
function mappedCommands({ manifest, origin, prefix, inside }: PluginLayout, reader: Reader): Promise<SkillSource[]> {
  if (!manifest) return Promise.resolve([]);
  return all(
    Object.entries(asData(manifest.data.commands)).map(async ([name, command]) => {
      const { source, content, description } = asData(command);
      const [file] = await reader.documentsAt(inside(source));
      const raw = asString(content);
      if (!file && raw === undefined) return [];
      const document = file ?? { path: manifest.path, ...splitFile(raw ?? ''), stripped: [] };
      const { frontmatter } = document;
      const data = { ...frontmatter.data, description: description ?? frontmatter.data.description };
      const skill = skillSource(
        { ...document, frontmatter: { ...frontmatter, data } },
        'command',
        prefix + name,
        origin,
      );
      return [file ? skill : { ...skill, id: `${manifest.path}#${name}`, line: lineOf(manifest, ['commands', name]) }];
    }),
  );
}

async function pluginHooks(layout: PluginLayout, reader: Reader): Promise<HookSource[]> {
  const { manifest, entry, origin, besides, jsonFiles } = layout;
  const files = (await jsonFiles(besides('hooks', 'hooks/hooks.json'))).filter(({ error }) => !error);
  const own = await all([
    ...files.map(async (file) => {
      const hooks = await hooksIn(file, origin, reader);
      return file.raw.startsWith('\uFEFF') ? hooks.map((hook) => ({ ...hook, flaw: BYTE_ORDER_MARK })) : hooks;
    }),
    ...(manifest
      ? [manifest.data.hooks]
          .flat()
          .filter(isData)
          .map((hooks) => hooksIn(manifest, origin, reader, hooks))
      : []),
  ]);
  if (!entry) return own;
  // An event that the marketplace entry names loses the plugin's own hooks.
  const listed = await hooksIn(entry.file, origin, reader, asData(entry.data.hooks), ['plugins', entry.index, 'hooks']);
  const replaced: Flaw = {
    cause: 'wrong-place',
    reason: "The plugin's marketplace entry has hooks for this event, which replace it.",
  };
  return [
    ...own.map((hook) => (listed.some(({ name }) => name === hook.name) ? { ...hook, flaw: replaced } : hook)),
    ...listed,
  ];
}
