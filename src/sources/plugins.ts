import { childPath, lastName, parentPath } from '../repo/path.ts';
import { parseJsonFile, type JsonFile } from './json-file.ts';
import { below, resolvePath, USER_FOLDER } from './place.ts';
import type { Reader } from './reader.ts';
import { subfolders } from './skills.ts';
import { asData, asString, asStrings, type Data } from './values.ts';

export interface Plugin {
  readonly name: string;
  /** What `Scenario.plugins` names. Where a marketplace cuts several plugins from one folder, `folder#name`. */
  readonly folder: string;
  readonly description: string;
  /** Its key in the `enabledPlugins` setting, as `name@marketplace`. */
  readonly key?: string;
  /** For a plugin in the home folder: `installed` ones need their key set, `personal` ones are on by themselves. */
  readonly home?: 'installed' | 'personal';
  /** The name of the marketplace in the repository that offers it. */
  readonly marketplace?: string;
  /** Why the client loads none of it. */
  readonly error?: string;
}

/** A plugin with what says where its parts are: its own manifest, or else its entry in a marketplace. */
export interface FoundPlugin {
  readonly plugin: Plugin;
  readonly root: string;
  readonly manifest: JsonFile;
  readonly hasOwnManifest: boolean;
}

/** One way in which a plugin was come across. */
interface Lead extends Pick<Plugin, 'key' | 'home' | 'marketplace'> {
  readonly root: string;
  readonly entry?: Data;
}

const INSTALLED = `${USER_FOLDER}/plugins`;

const manifestPath = (folder: string): string => childPath(folder, '.claude-plugin/plugin.json');

export async function readJson(path: string, { disk }: Reader): Promise<JsonFile | undefined> {
  const raw = await disk.read(path);
  return raw === undefined ? undefined : parseJsonFile(path, raw);
}

/** `holders` are the folders with a `.claude-plugin`; `named` are plugins even without one. */
export async function findPlugins(
  holders: readonly string[],
  named: readonly string[],
  reader: Reader,
): Promise<FoundPlugin[]> {
  const hasManifest = (folder: string): boolean => reader.disk.kind(manifestPath(folder)) === 'file';
  const leads: Lead[] = [
    ...(await Promise.all(holders.map((folder) => marketplaceLeads(folder, reader)))).flat(),
    ...(await installedLeads(reader)),
    ...subfolders(`${USER_FOLDER}/skills`, reader)
      .filter(hasManifest)
      .map((root): Lead => ({ root, home: 'personal', key: `${lastName(root)}@skills-dir` })),
    ...[...holders.filter(hasManifest), ...named, ...(isSkillCollection(reader) ? [''] : [])].map((root) => ({ root })),
  ];
  const byFolder = new Map<string, Lead>();
  for (const lead of leads.filter(({ root }) => reader.disk.kind(root) === 'folder')) {
    const isAnotherCut = byFolder.has(lead.root) && lead.entry !== undefined && !hasManifest(lead.root);
    const folder = isAnotherCut ? `${lead.root}#${asString(lead.entry?.name)}` : lead.root;
    if (!byFolder.has(folder)) byFolder.set(folder, lead);
  }
  return Promise.all(
    [...byFolder].sort(([a], [b]) => (a < b ? -1 : 1)).map(([folder, lead]) => openPlugin(folder, lead, reader)),
  );
}

/** A repository that only publishes skills loads as a plugin, which needs no manifest. */
function isSkillCollection(reader: Reader): boolean {
  return (
    !['.claude', '.claude-plugin', '.mcp.json'].some((name) => reader.disk.kind(name)) &&
    subfolders('skills', reader).some((folder) => reader.disk.kind(`${folder}/SKILL.md`))
  );
}

async function openPlugin(folder: string, { root, entry = {}, ...lead }: Lead, reader: Reader): Promise<FoundPlugin> {
  const own = await readJson(manifestPath(root), reader);
  const manifest = own ?? { path: manifestPath(root), raw: '', data: entry, lines: new Map() };
  const name = asString(manifest.data.name) ?? lead.key?.split('@')[0] ?? lastName(root || reader.place.checkoutPath);
  const description = asString(manifest.data.description ?? entry.description) ?? '';
  const plugin = { ...lead, name, folder, description, error: own && manifestError(own) };
  return { plugin, root, manifest, hasOwnManifest: own !== undefined };
}

function manifestError({ error, data }: JsonFile): string | undefined {
  if (error) return error.message;
  if (!/^[^ ]+$/.test(asString(data.name) ?? '')) return 'It needs a `name` without spaces.';
  const paths = ['skills', 'commands', 'agents', 'outputStyles', 'hooks'].flatMap((key) => asStrings(data[key]));
  if (paths.some((path) => path !== '.' && !path.startsWith('./'))) return 'Each path in it must start with `./`.';
  return asStrings(data.agents).every((path) => path.endsWith('.md')) ? undefined : '`agents` must name `.md` files.';
}

async function marketplaceLeads(folder: string, reader: Reader): Promise<Lead[]> {
  const { data = {} } = (await readJson(childPath(folder, '.claude-plugin/marketplace.json'), reader)) ?? {};
  const marketplace = asString(data.name) ?? '';
  const pluginRoot = asString(asData(data.metadata).pluginRoot) ?? '.';
  return [data.plugins]
    .flat()
    .map(asData)
    .flatMap((entry) => {
      const source = asString(entry.source);
      if (source === undefined) return [];
      const root = resolvePath(reader.place, folder, source.startsWith('.') ? source : `${pluginRoot}/${source}`);
      return below(folder, root) === undefined
        ? []
        : [{ root, entry, marketplace, key: `${asString(entry.name)}@${marketplace}` }];
    });
}

/** The list names absolute paths on the user's machine, so only their ends are of use. */
async function installedLeads(reader: Reader): Promise<Lead[]> {
  const list = await readJson(`${INSTALLED}/installed_plugins.json`, reader);
  return Object.entries(asData(list?.data.plugins)).flatMap(([key, installs]): Lead[] => {
    const installPath = asString(asData([installs].flat()[0]).installPath)?.replaceAll('\\', '/');
    const [, inner] = /\/plugins\/((?:cache|marketplaces)\/.+)/.exec(installPath ?? '') ?? [];
    const root = resolvePath(reader.place, INSTALLED, inner ?? '..');
    return below(INSTALLED, parentPath(root)) ? [{ root, key, home: 'installed' }] : [];
  });
}
