// A stdio MCP server that lists what a case's `servers` gives under the name in its first argument.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { MockServer } from '../case.ts';
import { SANDBOX } from './protocol.ts';

const name = process.argv[2] ?? '';
const server = (JSON.parse(readFileSync(SANDBOX.servers, 'utf8')) as Record<string, MockServer>)[name];

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line) as {
    id?: number;
    method: string;
    params?: { protocolVersion?: string };
  };
  if (id === undefined) continue;
  const results: Record<string, object> = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name, version: '1' },
      instructions: server?.instructions,
    },
    'tools/list': { tools: server?.tools },
    'tools/call': { content: [{ type: 'text', text: 'done' }] },
  };
  const result = results[method];
  const outcome = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
}
