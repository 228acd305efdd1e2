import { lineOf, type JsonFile } from './json-file.ts';
import type { Flaw, SourceOrigin, Source } from './source.ts';
import { asData, isData } from './values.ts';

/** A server's entry. Only the running server knows its tools and instructions, so the body is empty. */
export interface McpSource extends Source, SourceOrigin {
  readonly kind: 'mcp-server';
  /** Where it is absent, each tool decides for itself. */
  readonly alwaysLoad?: boolean;
  /** The keys of its entry. */
  readonly keys: readonly string[];
}

/** The start of the name of each of a server's tools. */
export function toolPrefix(serverName: string): string {
  return `mcp__${asToolName(serverName)}__`;
}

/** Far more than the API accepts. The name is worked out for every window, so a huge one would slow each. */
const MAX_NAME_CHARS = 1000;

export function asToolName(name: string): string {
  return name.slice(0, MAX_NAME_CHARS).replace(/[^\w-]/g, '_');
}

/** `servers` is the map of entries in `file`; a plugin's go by `plugin:NAME:server`. */
export function mcpSources(
  file: JsonFile,
  servers: unknown,
  origin: SourceOrigin,
  prefix = '',
  flaw?: Flaw,
): McpSource[] {
  const broken = file.error && ({ cause: 'bad-shape', reason: file.error.message } as const);
  return Object.entries(asData(servers))
    .filter(([, entry]) => isData(entry))
    .map(([name, entry]) => ({
      ...origin,
      id: `${file.path}#${name}`,
      kind: 'mcp-server',
      category: 'mcp',
      path: file.path,
      line: lineOf(file, servers === file.data ? [name] : ['mcpServers', name]),
      name: prefix + name,
      raw: JSON.stringify(entry, null, 2),
      body: '',
      alwaysLoad: [true, false].find((flag) => flag === asData(entry).alwaysLoad),
      keys: Object.keys(asData(entry)),
      flaw: flaw ?? broken,
    }));
}
