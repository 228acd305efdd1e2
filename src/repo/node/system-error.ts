import { getSystemErrorMap } from 'node:util';

/** The operating system's own words for a failure, such as "permission denied". */
export function systemCause(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
