import { asData, asString } from '../../../../formats/values.ts';
import { MANAGED_SERVERS, type McpSource } from '../../discovery/mcp.ts';
import { type Config, firstOfEachName, inReach, managedSettings, type Resolving } from '../config.ts';
import { matchesWildcard } from '../permissions.ts';
import { isFromContext, mcpToolsId, serverOfToolsId } from './mcp-tools.ts';

/** A server has no id and no path where only a pasted answer tells of it. */
export type McpServer = Pick<McpSource, 'name' | 'alwaysLoad' | 'command' | 'url'> &
  Partial<Pick<McpSource, 'id' | 'path'>>;

/** The servers that a session starts with. */
export function resolveServers(config: Resolving): McpServer[] {
  const { inventory, settings, log } = config;
  const rejected = new Set([...(settings.disabledMcpjsonServers ?? []), ...inventory.serverChoices.rejected]);
  // A rejected server leaves its name to one of another scope.
  const approved = inReach(config, inventory.mcpServers, ['managed', 'local', 'project', 'user', 'plugin']).filter(
    (server) => {
      if (server.scope !== 'managed' && config.disk.kind(MANAGED_SERVERS))
        return log.never(server, 'switched-off', '`managed-mcp.json` lists the only servers that may start.');
      if (server.scope === 'project' && rejected.has(server.name))
        return log.never(server, 'switched-off', 'The settings switch this server off.');
      return true;
    },
  );
  const declared = [...firstOfEachName(config, approved).values()].filter((server) => {
    const why = whyBlocked(config, server);
    if (why) return log.never(server, 'switched-off', why);
    const tools = server.alwaysLoad ? 'whole definitions' : 'names';
    log.loads(server, {
      when: 'start',
      reason: [`Its instructions and the ${tools} of its tools are sent from the start.`],
    });
    return true;
  });
  return [...declared, ...pastedServers(config)];
}

export function whyBlocked(config: Config, server: McpServer): string | undefined {
  const { inventory, settings } = config;
  if (inventory.serverChoices.disabled.includes(server.name)) return 'It is switched off in `/mcp`.';
  if (settings.deniedMcpServers?.some((entry) => isListed(server, entry))) return '`deniedMcpServers` lists it.';
  const managed = managedSettings(config.settingsFiles);
  const allowed = (managed.allowManagedMcpServersOnly ? managed : settings).allowedMcpServers;
  if (!allowed) return undefined;
  // Once the list holds a command, or a URL, a name no longer lets in a server of that kind.
  const key = server.command ? 'serverCommand' : server.url === undefined ? undefined : 'serverUrl';
  const specific = allowed.filter((entry) => key !== undefined && key in asData(entry));
  const isAllowed = (specific.length > 0 ? specific : allowed).some((entry) => isListed(server, entry));
  return isAllowed ? undefined : '`allowedMcpServers` does not list it.';
}

function isListed({ name, command, url }: McpServer, entry: unknown): boolean {
  const { serverName, serverCommand, serverUrl } = asData(entry);
  if (serverCommand) return JSON.stringify(serverCommand) === JSON.stringify(command);
  return serverUrl ? url !== undefined && matchesWildcard(asString(serverUrl) ?? '', url) : serverName === name;
}

/** Pasted `/context` output also names servers that no file here declares, such as the user's own. */
function pastedServers({ options, inventory }: Config): McpServer[] {
  const known = new Set(inventory.mcpServers.flatMap(({ name, flaw }) => (flaw ? [] : [mcpToolsId(name)])));
  return Object.entries(options.given ?? {})
    .filter(([id, given]) => isFromContext(given) && !known.has(id))
    .map(([id]) => ({ name: serverOfToolsId(id) }));
}
