import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../input-error.ts';

/** Runs a file system call, and turns its failure into a message about `path`. */
export function orCannotRead<Result>(path: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${systemCause(error)}.`);
  }
}

export function orCannotWrite(path: string, call: () => void): void {
  try {
    call();
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${systemCause(error)}.`);
  }
}

/** The bytes of a file that the user named. */
export function readUserFile(path: string): Uint8Array {
  if (isFolder(path)) throw new InputError(`Cannot read ${path}: it is a folder, not a file.`);
  return orCannotRead(path, () => readFileSync(path));
}

export function isFolder(path: string): boolean {
  return orCannotRead(path, () => statSync(path)).isDirectory();
}

/** The operating system's own words for a failure, such as "permission denied". */
export function systemCause(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
