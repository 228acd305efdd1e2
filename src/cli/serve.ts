import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError } from '../repo/input-error.ts';
import { systemCause } from '../repo/node/system-error.ts';
import { print } from './terminal.ts';

const HOST = '127.0.0.1';

/** This module is built into dist/cli. */
const APP_FOLDER = join(import.meta.dirname, '..', 'app');

/** Serves the built app to this machine alone, until the process is stopped. */
export async function serve(port: number): Promise<void> {
  if (!existsSync(join(APP_FOLDER, 'index.html'))) {
    throw new InputError('The app is not built. Run "npm run build" and try again.');
  }
  // `dev` looks on disk for each request, so a rebuild needs no restart.
  const files = sirv(APP_FOLDER, { dev: true, etag: true });
  const server = createServer((request, response) => {
    // The app asks for no ranges, and sirv throws on a backward one.
    delete request.headers.range;
    response.setHeader('X-Content-Type-Options', 'nosniff');
    files(request, response);
  });

  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    throw new InputError(`Cannot serve on port ${port}: ${systemCause(error)}. Choose another with --port.`);
  }
  print(`Context Budget is at http://${HOST}:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it)`);
}
