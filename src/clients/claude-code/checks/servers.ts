import { lineOf } from '../../../formats/json.ts';
import { asData } from '../../../formats/values.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { childPath } from '../../../repo/path.ts';
import { readJson } from '../discovery/plugins.ts';
import type { Audit } from './audit.ts';

/** A file that gives no servers leaves no source behind, so it is looked at here. */
async function* checkServerFile({ setup }: Audit, path: string, isPlugin: boolean): AsyncIterable<FindingDraft> {
  const file = await readJson(path, setup.inventory.reader);
  if (!file) return;
  const fault = { path, code: 'mcp-invalid', severity: 'error' } as const;
  if (file.error) {
    yield {
      ...fault,
      line: file.error.line,
      message: `${file.error.message} None of its servers starts.`,
      fix: 'Mend this line. The file must be strict JSON.',
    };
    return;
  }
  const isServer = (entry: unknown): boolean => 'command' in asData(entry) || 'url' in asData(entry);
  const [key] =
    Object.entries(file.data).find(([, value]) => isServer(value) || Object.values(asData(value)).some(isServer)) ?? [];
  if (isPlugin || key === undefined || 'mcpServers' in file.data) return;
  yield {
    ...fault,
    line: lineOf(file, [key]),
    message: 'The client looks for servers under `mcpServers` only, so none of these starts.',
    fix: 'Put the servers in a top-level `mcpServers` object.',
  };
}

export async function* checkServers(audit: Audit): AsyncIterable<FindingDraft> {
  const { setup, sources, isLive } = audit;
  const servers = sources.filter((source) => source.kind === 'mcp-server');
  const sound = new Set(servers.flatMap(({ flaw, name }) => (flaw ? [] : name)));
  for (const server of servers) {
    const { name, flaw, keys, scope, path } = server;
    const about = { ...at(server), subject: name };
    if (flaw?.cause === 'wrong-place' && !sound.has(name)) {
      yield {
        ...about,
        code: 'mcp-misplaced',
        // A file of its own can be handed to the client with `--mcp-config`.
        severity: scope !== 'user' && path.endsWith('mcp.json') ? 'warning' : 'error',
        message: `The client does not look for MCP servers in this file, so \`${name}\` does not start.`,
        fix:
          scope === 'user'
            ? 'Add it with `claude mcp add --scope user`, which writes to `~/.claude.json`.'
            : "Move it to `.mcp.json`, beside the project's `.claude` folder.",
      };
    }
    if (flaw?.cause === 'bad-server') {
      const message = `The client rejects the entry of \`${name}\`, so it does not start.`;
      yield { ...about, code: 'mcp-invalid', severity: 'error', message, fix: flaw.reason };
    }
    if (keys.includes('defer_loading')) {
      const message = `The client does not read \`defer_loading\`, so it changes nothing for \`${name}\`. MCP tools are deferred by default.`;
      yield {
        ...about,
        code: 'mcp-defer-loading',
        severity: 'info',
        message,
        fix: 'Remove it. To send the tools up front instead, set `alwaysLoad: true`.',
      };
    }
  }

  const plugins = new Set(setup.inventory.plugins.map(({ folder }) => folder));
  for (const folder of setup.inventory.memory.folders.keys()) {
    const path = childPath(folder, '.mcp.json');
    if (isLive(path)) yield* checkServerFile(audit, path, plugins.has(folder));
  }
}

export function* checkPlugins({ setup, isLive }: Audit): Iterable<FindingDraft> {
  for (const { folder, name, error, home } of setup.inventory.plugins) {
    const path = childPath(folder, '.claude-plugin/plugin.json');
    if (!error || home === 'installed' || !isLive(path)) continue;
    yield {
      path,
      code: 'plugin-invalid',
      severity: 'error',
      message: `${error} The client rejects the manifest, so nothing of \`${name}\` loads.`,
      fix: 'Mend the manifest, then check it with `claude plugin validate`.',
    };
  }
}
