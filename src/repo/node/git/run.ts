import { spawn, spawnSync, type ChildProcessByStdio } from 'node:child_process';
import { dirname, resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { InputError } from '../../input-error.ts';
import { MEGABYTE } from '../../limits.ts';
import { systemCause } from '../system-error.ts';

// A repository's configuration can name programs. The plumbing commands used here would start one in two ways only:
// as a file system monitor, and as the transport that fetches what a partial clone lacks. Both are shut.
const SAFE_ARGS = ['-c', 'core.fsmonitor=false'];
const SAFE_ENV = { GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };

/** Room for a listing of about two million files. */
const MAX_OUTPUT_BYTES = 256 * MEGABYTE;

function invocation(folder: string, args: readonly string[]): [string[], { cwd: string; env: NodeJS.ProcessEnv }] {
  // Windows looks for a program in the working folder first, so that must not be the repository.
  const options = { cwd: dirname(process.execPath), env: { ...process.env, ...SAFE_ENV } };
  return [['-C', resolve(folder), ...SAFE_ARGS, ...args], options];
}

export interface GitResult {
  readonly ok: boolean;
  readonly output: string;
  /** The first line of what git complained of. */
  readonly complaint: string;
}

export function runGit(folder: string, ...args: string[]): GitResult {
  const [allArgs, options] = invocation(folder, args);
  const { status, stdout, stderr, error } = spawnSync('git', allArgs, {
    ...options,
    encoding: 'utf8',
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  if (error) throw new InputError(`Cannot run git: ${systemCause(error)}. Give a folder or a zip instead of git:REF.`);
  return { ok: status === 0, output: stdout, complaint: stderr.replace(/^fatal: |\n.*/gs, '') };
}

export function startGit(folder: string, ...args: string[]): ChildProcessByStdio<Writable, Readable, null> {
  const [allArgs, options] = invocation(folder, args);
  return spawn('git', allArgs, { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
}
