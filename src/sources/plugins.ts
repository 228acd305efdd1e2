import { childPath, lastName, parentPath } from '../repo/path.ts';
import { parseJsonFile, type JsonFile } from './json-file.ts';
import { below, resolvePath, USER_FOLDER } from './place.ts';
import type { Reader } from './reader.ts';
import { asData, asString, asStrings, type Data } from './values.ts';

export interface Plugin {
  readonly name: string;
  readonly folder: string;
  readonly description: string;
  /** For a plugin installed in the home folder, its key in the `enabledPlugins` setting. */
  readonly installedAs?: string;
  /** Why the client loads none of it. */
  readonly error?: string;
}

/** A plugin with what says where its parts are: its own manifest, or else its entry in a marketplace. */
export interface FoundPlugin {
  readonly plugin: Plugin;
  readonly manifest: JsonFile;
}

export const MANIFEST_FOLDER = '.claude-plugin';
const INSTALLED = `${USER_FOLDER}/plugins`;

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
  const entries = new Map((await Promise.all(holders.map((folder) => marketplaceEntries(folder, reader)))).flat());
  const installed = await installedPlugins(reader);
  const hasManifest = (folder: string): boolean => reader.disk.kind(manifestPath(folder)) === 'file';
  const folders = new Set([...holders.filter(hasManifest), ...entries.keys(), ...named, ...installed.keys()]);

  return Promise.all(
    [...folders]
      .filter((folder) => reader.disk.kind(folder) === 'folder')
      .sort()
      .map(async (folder) => {
        const own = await readJson(manifestPath(folder), reader);
        const manifest = own ?? {
          path: manifestPath(folder),
          raw: '',
          data: entries.get(folder) ?? {},
          lines: new Map(),
        };
        const installedAs = installed.get(folder);
        const name =
          asString(manifest.data.name) ?? installedAs?.split('@')[0] ?? lastName(folder || reader.place.checkoutPath);
        const description = asString(manifest.data.description ?? entries.get(folder)?.description) ?? '';
        return { manifest, plugin: { name, folder, description, installedAs, error: own && manifestError(own) } };
      }),
  );
}

function manifestPath(folder: string): string {
  return childPath(folder, `${MANIFEST_FOLDER}/plugin.json`);
}

function manifestError({ error, data }: JsonFile): string | undefined {
  if (error) return error.message;
  if (!/^[^ ]+$/.test(asString(data.name) ?? '')) return 'It needs a `name` without spaces.';
  const paths = ['skills', 'commands', 'agents', 'outputStyles', 'hooks'].flatMap((key) => asStrings(data[key]));
  if (paths.some((path) => path !== '.' && !path.startsWith('./'))) return 'Each path in it must start with `./`.';
  return asStrings(data.agents).every((path) => path.endsWith('.md')) ? undefined : '`agents` must name `.md` files.';
}

async function marketplaceEntries(folder: string, reader: Reader): Promise<[string, Data][]> {
  const { data } = (await readJson(childPath(folder, `${MANIFEST_FOLDER}/marketplace.json`), reader)) ?? {};
  const root = asString(asData(data?.metadata).pluginRoot) ?? '.';
  return [data?.plugins]
    .flat()
    .map(asData)
    .flatMap((entry) => {
      const source = asString(entry.source);
      if (source === undefined) return [];
      const path = resolvePath(reader.place, folder, source.startsWith('.') ? source : `${root}/${source}`);
      return below(folder, path) === undefined ? [] : [[path, entry]];
    });
}

/** Folder to key. The list names absolute paths on the user's machine, so only their ends are of use. */
async function installedPlugins(reader: Reader): Promise<Map<string, string>> {
  const list = await readJson(`${INSTALLED}/installed_plugins.json`, reader);
  return new Map(
    Object.entries(asData(list?.data.plugins)).flatMap(([key, installs]) => {
      const installPath = asString(asData([installs].flat()[0]).installPath)?.replaceAll('\\', '/');
      const [, inner] = /\/plugins\/((?:cache|marketplaces)\/.+)/.exec(installPath ?? '') ?? [];
      const folder = resolvePath(reader.place, INSTALLED, inner ?? '..');
      return below(INSTALLED, parentPath(folder)) ? [[folder, key]] : [];
    }),
  );
}
