import { asData, asFlag, asStrings } from '../../../formats/values.ts';
import type { Options } from '../../../model/scenario.ts';
import type { ModelChoice } from '../../../model/session.ts';
import type { Category, Scope, Source, SourceOrigin } from '../../../model/source.ts';
import type { Disk } from '../../../repo/disk.ts';
import { below, HOME, type Locations, locationsOf } from '../../../repo/locations.ts';
import { childPath, cleanPath } from '../../../repo/path.ts';
import { AvailabilityLog } from '../../common/availability.ts';
import { startFolder } from '../../common/places.ts';
import type { AgentSource } from '../discovery/agents.ts';
import type { Inventory } from '../discovery/inventory.ts';
import type { Plugin } from '../discovery/plugins.ts';
import { type Settings, type SettingsFile, variable } from '../discovery/settings.ts';
import type { NestedCheckout } from '../discovery/survey.ts';
import type { ClaudeModel } from '../release-models.ts';
import { resolveModel } from './model.ts';
import { ruleMatcher, type ToolCall } from './permissions.ts';

/** What holds for a whole session: the model, the start folder, and the settings that apply there. */
export interface Config {
  readonly inventory: Inventory;
  readonly disk: Disk;
  readonly options: Options;
  readonly model: ClaudeModel;
  readonly modelChoice: ModelChoice;
  readonly locations: Locations;
  readonly cwd: string;
  /** The git checkout that holds the start folder. */
  readonly checkout: NestedCheckout;
  /** The files that are read, weakest first. */
  readonly settingsFiles: readonly SettingsFile[];
  readonly settings: Settings;
  /** By folder, in the order in which they load. */
  readonly plugins: ReadonlyMap<string, Plugin>;
  /** The agent that the `agent` setting, or a plugin, makes the main one. */
  readonly mainAgent?: AgentSource;
  /** Whether `CLAUDE_CODE_SIMPLE` is set, which only personal and managed settings can do. */
  readonly isSimple: boolean;
  readonly denyRules: readonly string[];
  /** The deny rule that refuses a call. */
  readonly deniedBy: (call: ToolCall) => string | undefined;
}

/** What the functions that choose among sources are given. A finished set-up has no log, so nothing can add to it. */
export interface Resolving extends Config {
  readonly log: AvailabilityLog;
}

/** What decides which sources are in reach, and so comes before the model, which the main agent can name. */
type Reach = Pick<
  Resolving,
  'inventory' | 'disk' | 'options' | 'cwd' | 'checkout' | 'settingsFiles' | 'plugins' | 'isSimple' | 'log'
>;

export const SIMPLE_MODE = '`CLAUDE_CODE_SIMPLE` is set, so the client loads no instructions and has only three tools.';

const WEAKEST_FIRST: readonly Scope[] = ['user', 'project', 'local', 'managed'];

/** The user's and the organization's settings can do what a repository's cannot. */
export const isTrusted = ({ scope }: Pick<Source, 'scope'>): boolean => scope === 'user' || scope === 'managed';

export function resolveConfig(inventory: Inventory, options: Options): Config {
  const { disk } = inventory.reader;
  const cwd = startFolder(disk, options.cwd);
  const locations = locationsOf(options);
  const checkout = inventory.checkouts.find(({ folder }) => below(folder, cwd) !== undefined) ?? { folder: '' };
  const isRead = ({ scope, folder }: SourceOrigin): boolean =>
    scopeIsOn(options, scope) &&
    (isTrusted({ scope }) || folder === cwd || (scope === 'local' && folder === (checkout.main ?? checkout.folder)));
  // The root's local settings beat those of the start folder.
  const settingsFiles = WEAKEST_FIRST.flatMap((scope) =>
    inventory.settingsFiles
      .filter((file) => file.scope === scope && isRead(file))
      .sort((a, b) => b.folder.length - a.folder.length),
  );
  const settings = mergeSettings(settingsFiles);
  const managed = managedSettings(settingsFiles);
  const denyRules = (managed.allowManagedPermissionRulesOnly ? managed : settings).permissions?.deny ?? [];
  const rules = denyRules.map((rule) => ({ rule, matches: ruleMatcher(rule, locations, cwd) }));
  const plugins = enabledPlugins(inventory.plugins, cwd, options, settingsFiles, settings);
  const trusted = mergeSettings(settingsFiles.filter(isTrusted));
  const isSimple = asFlag(variable(trusted, 'CLAUDE_CODE_SIMPLE')) === true;
  const reach = { inventory, disk, options, cwd, checkout, settingsFiles, plugins, isSimple };
  const agentName = settings.agent ?? [...plugins.values()].findLast((plugin) => plugin.mainAgent)?.mainAgent;
  const mainAgent = agentName
    ? agentsInReach({ ...reach, log: new AvailabilityLog() }).find(({ name }) => name === agentName)
    : undefined;
  return {
    ...reach,
    ...resolveModel(options.model, settingsFiles, settings, mainAgent),
    locations,
    settings,
    mainAgent,
    denyRules,
    deniedBy: (call) => rules.find(({ matches }) => matches(call))?.rule,
  };
}

function mergeSettings(files: readonly SettingsFile[]): Settings {
  return files.reduce<Settings>((merged, file) => merge(merged, file.settings), {});
}

/** Some keys count only where the organization sets them. */
export function managedSettings(files: readonly SettingsFile[]): Settings {
  return mergeSettings(files.filter(({ scope }) => scope === 'managed'));
}

/** Lists add up, objects merge by key, and anything else is replaced. */
function merge<Value>(weaker: Value, stronger: Value): Value {
  if (Array.isArray(weaker) && Array.isArray(stronger)) return [...weaker, ...stronger] as Value;
  if (!weaker || !stronger || typeof weaker !== 'object' || typeof stronger !== 'object') return stronger ?? weaker;
  const merged = new Map(Object.entries(weaker));
  for (const [key, value] of Object.entries(stronger)) merged.set(key, merge(merged.get(key), value));
  return Object.fromEntries(merged) as Value;
}

function enabledPlugins(
  found: readonly Plugin[],
  cwd: string,
  options: Options,
  files: readonly SettingsFile[],
  settings: Settings,
): Map<string, Plugin> {
  const byFolder = new Map(found.map((plugin) => [plugin.folder, plugin]));
  const chosen = (options.plugins ?? []).flatMap((folder) => byFolder.get(cleanPath(folder)) ?? []);
  // A project can suggest a marketplace, but only the user or the organization makes one known.
  const isKnown = (name: string): boolean =>
    files.some((file) => isTrusted(file) && Object.hasOwn(asData(file.data.extraKnownMarketplaces), name));
  const set = found.filter(({ key = '', skillsFolderOf, marketplace }) => {
    const isEnabled = settings.enabledPlugins?.[key];
    if (skillsFolderOf === undefined) return isEnabled === true && (marketplace === undefined || isKnown(marketplace));
    if (isEnabled === false) return false;
    return skillsFolderOf === HOME
      ? scopeIsOn(options, 'user')
      : skillsFolderOf === cwd && scopeIsOn(options, 'project');
  });
  const sound = [...chosen, ...set].filter(({ error }) => !error);
  const isPersonal = ({ folder }: Plugin): boolean => below(HOME, folder) !== undefined;
  const loading = sound.filter((plugin) => {
    if (chosen.includes(plugin)) return true;
    const isShadowed = !isPersonal(plugin) && sound.some((other) => other.key === plugin.key && isPersonal(other));
    return !isShadowed && plugin.dependencies.every((needed) => sound.some(({ name }) => name === needed));
  });
  return new Map(loading.map((plugin) => [plugin.folder, plugin]));
}

export function scopeIsOn({ settingSources }: Options, scope: Scope): boolean {
  return scope === 'managed' || scope === 'plugin' || (settingSources?.includes(scope) ?? true);
}

/** A variable from the `env` setting. */
export function environment({ settings }: Config, name: string): string | undefined {
  return variable(settings, name);
}

export const isSet = (config: Config, name: string): boolean => asFlag(environment(config, name)) === true;

/** The sources that the client looks at from the start folder, in the order of `scopes`; nearer folders come first. */
export function inReach<Item extends Source & SourceOrigin>(
  config: Reach,
  sources: readonly Item[],
  scopes: readonly Scope[],
): Item[] {
  const locked = pluginOnlyCategories(config);
  const pluginOrder = new Map([...config.plugins.keys()].map((folder, index) => [folder, index]));
  const rank = ({ plugin, folder }: Item): number =>
    plugin === undefined ? -folder.length : (pluginOrder.get(plugin) ?? 0);
  return sources
    .filter((source) => {
      const { flaw, scope, plugin } = source;
      if (flaw || !scopeIsOn(config.options, scope)) return false;
      // The skills of a plugin that is named on the command line can still be typed.
      const isNamedSkill =
        source.category === 'skill' && config.options.plugins?.map(cleanPath).includes(plugin ?? '/');
      if (config.isSimple && !isNamedSkill) return config.log.never(source, 'switched-off', SIMPLE_MODE);
      if (plugin !== undefined) return config.plugins.has(plugin);
      if (scope !== 'managed' && locked.includes(source.category))
        return config.log.never(
          source,
          'switched-off',
          '`strictPluginOnlyCustomization` allows only those of plugins.',
        );
      return scope !== 'project' || isFoundFromStart(config, source);
    })
    .sort((a, b) => scopes.indexOf(a.scope) - scopes.indexOf(b.scope) || rank(a) - rank(b));
}

/** Within one folder, the later file wins. */
export function agentsInReach(config: Reach): AgentSource[] {
  return inReach(config, config.inventory.agents.toReversed(), ['managed', 'project', 'user', 'plugin']);
}

const LOCKABLE = { skills: 'skill', agents: 'agent', hooks: 'hook', mcp: 'mcp' } as const;

/** The kinds of source that the organization takes from plugins and from itself only. */
export function pluginOnlyCategories({ settingsFiles }: Pick<Config, 'settingsFiles'>): Category[] {
  const locked = managedSettings(settingsFiles).strictPluginOnlyCustomization;
  return Object.entries(LOCKABLE).flatMap(([key, category]) =>
    locked === true || asStrings(locked).includes(key) ? category : [],
  );
}

/** The search upwards ends at the checkout's root. A worktree borrows from its main checkout each kind that it lacks. */
function isFoundFromStart({ cwd, checkout, disk }: Reach, { kind, folder, path }: Source & SourceOrigin): boolean {
  if (below(folder, cwd) === undefined) return false;
  if (kind === 'mcp-server' || below(checkout.folder, folder) !== undefined) return true;
  const kindFolder = below(folder, path)?.split('/', 2).join('/') ?? '';
  return folder === checkout.main && !disk.kind(childPath(checkout.folder, kindFolder));
}

/** Of the sources that share a name, the first. */
export function firstOfEachName<Item extends Source>({ log }: Resolving, sources: readonly Item[]): Map<string, Item> {
  const winners = new Map<string, Item>();
  for (const source of sources) {
    const winner = winners.get(source.name);
    if (winner) log.never(source, 'name-collision', `\`${winner.path}\` is also named \`${source.name}\`, and wins.`);
    else winners.set(source.name, source);
  }
  return winners;
}
