import { InputError } from './input-error.ts';

export const MEBIBYTE = 1024 * 1024;

/** Four times what Claude Code reads of an instruction file. */
export const MAX_FILE_BYTES = 16 * MEBIBYTE;

/** Linux's own limit. */
export const MAX_PATH_LENGTH = 4096;

export function refuseLargeFile(path: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const size = Math.ceil(bytes / MEBIBYTE).toLocaleString('en');
  throw new InputError(`${path} is ${size} MB. Files over ${MAX_FILE_BYTES / MEBIBYTE} MB are not read.`);
}
