import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import type { Case } from '../case.ts';
import { type Playback, SANDBOX } from './protocol.ts';

export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'context-budget');
const CLIENT_PACKAGE = '@anthropic-ai/claude-code-linux-x64';

export type Player = (testCase: Case) => Playback;

function installClient(version: string): string {
  const folder = join(CACHE, `client-${version}`);
  const client = join(folder, 'node_modules', CLIENT_PACKAGE, 'claude');
  if (!existsSync(client)) {
    const install = ['install', '--ignore-scripts', '--prefix', folder, `${CLIENT_PACKAGE}@${version}`];
    execFileSync('npm', install, { stdio: ['ignore', 'ignore', 'inherit'] });
  }
  return client;
}

/** The sandbox sees neither the project nor its libraries, so its two programs go in as plain JavaScript. */
async function bundlePrograms(): Promise<string> {
  const outDir = join(CACHE, 'programs');
  const input = ['play.ts', 'mock-mcp.ts'].map((name) => fileURLToPath(new URL(name, import.meta.url)));
  const output = { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' };
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { ssr: true, outDir, emptyOutDir: false, rolldownOptions: { input, output } },
  });
  return outDir;
}

/** Plays cases on one client release, each in a fresh sandbox with no network, no environment and an empty home. */
export async function createPlayer(version: string): Promise<Player> {
  const sandbox = [
    ['--unshare-all', '--die-with-parent', '--clearenv', '--setenv', 'PATH', '/usr/bin:/bin'],
    ['--ro-bind', '/usr', '/usr'],
    ['bin', 'lib', 'lib64'].flatMap((folder) => ['--symlink', `usr/${folder}`, `/${folder}`]),
    ['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--tmpfs', '/home', '--tmpfs', '/etc', '--chdir', '/tmp'],
    ['--ro-bind', realpathSync(process.execPath), SANDBOX.node],
    ['--ro-bind', installClient(version), SANDBOX.client],
    ['--ro-bind', await bundlePrograms(), SANDBOX.programs],
  ].flat();
  return (testCase) => {
    const zip = testCase.zip ? ['--ro-bind', testCase.zip, SANDBOX.zip] : [];
    const printed = execFileSync('bwrap', [...sandbox, ...zip, SANDBOX.node, `${SANDBOX.programs}/play.mjs`], {
      input: JSON.stringify(testCase),
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: Infinity,
    });
    return JSON.parse(printed) as Playback;
  };
}
