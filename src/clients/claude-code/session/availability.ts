import { memoizeWeakly } from '../../../common/memoize.ts';
import { followedBy } from '../../../model/reason.ts';
import type { Availability, NeverCause } from '../../../model/source.ts';
import { below } from '../../../repo/locations.ts';
import { lastName, parentPath } from '../../../repo/path.ts';
import type { AnySource } from '../discovery/inventory.ts';
import { AvailabilityLog } from '../../common/availability.ts';
import { scopeIsOn, SIMPLE_MODE } from './config.ts';
import type { ClaudeSetup } from './setup.ts';

/** Stands in where an id is not that of a source. */
export const NEVER: Omit<Availability, 'source'> = { when: 'never', reason: [] };

/** When each source loads and why, by id, in the order of `inventory.sources`. */
export const availabilityOf = memoizeWeakly((setup: ClaudeSetup): ReadonlyMap<string, Availability> => {
  const log = new AvailabilityLog();
  for (const decided of [...setup.decided.values(), ...setup.nestedMemory.availability()]) log.add(decided);
  const { sources, plugins } = setup.inventory;
  const pluginsByFolder = new Map(plugins.map((plugin) => [plugin.folder, plugin]));
  const loadedAs = new Map(
    sources.flatMap((source) => {
      const when = log.byId.get(source.id)?.when ?? 'never';
      return when !== 'never' && 'realPath' in source ? [[source.realPath, source.path] as const] : [];
    }),
  );

  /** For a source that the engine never came to. */
  function passedBy(source: AnySource): [NeverCause, ...string[]] {
    const twin = 'realPath' in source ? loadedAs.get(source.realPath) : undefined;
    if (twin !== undefined) return ['duplicate', `It is the same file as \`${twin}\`, which counts once.`];
    if (source.flaw) return [source.flaw.cause, source.flaw.reason];
    const plugin = source.plugin === undefined ? undefined : pluginsByFolder.get(source.plugin);
    if (plugin?.error) return ['plugin-broken', `The client rejects the manifest of \`${plugin.name}\`.`, plugin.error];
    return plugin ? ['plugin-off', `The plugin \`${plugin.name}\` is not switched on.`] : outOfReach(setup, source);
  }

  function of(source: AnySource): Availability {
    const decided = log.byId.get(source.id);
    if (!decided) {
      const [cause, ...reason] = passedBy(source);
      return { source: source.id, when: 'never', cause, reason };
    }
    const isPluginMemory =
      decided.when === 'path' && lastName(source.path) === 'CLAUDE.md' && pluginsByFolder.has(parentPath(source.path));
    if (!isPluginMemory) return decided;
    return {
      ...decided,
      cause: 'plugin-memory',
      ...followedBy(decided, 'Those who install the plugin never get it.'),
    };
  }

  return new Map(sources.map((source) => [source.id, of(source)]));
});

function outOfReach(setup: ClaudeSetup, source: AnySource): [NeverCause, string] {
  const { options, cwd } = setup;
  const { agentsMd } = setup.startMemory;
  if (setup.isSimple) return ['switched-off', SIMPLE_MODE];
  if (source.kind === 'import') return ['importer-never-loads', 'No file that loads imports it.'];
  if (source.kind === 'auto-memory') return ['importer-never-loads', 'No subagent in reach keeps its notes here.'];
  if (!scopeIsOn(options, source.scope)) return ['scope-off', `\`settingSources\` leaves out \`${source.scope}\`.`];
  if (lastName(source.path) === 'AGENTS.md' && typeof agentsMd === 'object') return ['shadowed', agentsMd.off];
  const folder = 'folder' in source ? source.folder : undefined;
  const start = folder ? `\`${folder}/\`` : "the repository's root";
  if (source.kind === 'hook')
    return ['outside-start-folder', `\`${source.path}\` is read only by a session that starts in ${start}.`];
  if (folder !== undefined && below(cwd, folder))
    return ['outside-start-folder', `It is found only by a session that starts in ${start} or below.`];
  return ['outside-start-folder', 'It is neither above nor below the start folder.'];
}
