import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RecordedCase } from './case.ts';

export const CASES_FOLDER = fileURLToPath(new URL('cases', import.meta.url));

export function caseFiles(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(folder, name));
}

/** A case that was never recorded reads as one that expects nothing. */
export function readCase(file: string): RecordedCase {
  const stored = JSON.parse(readFileSync(file, 'utf8')) as RecordedCase;
  return {
    ...stored,
    ...(stored.zip && { zip: resolve(dirname(file), stored.zip) }),
    client: stored.client ?? '',
    expected: stored.expected ?? [],
  };
}

export function writeCase(file: string, recorded: RecordedCase): void {
  const zip = recorded.zip && relative(dirname(file), recorded.zip);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify({ ...recorded, zip }, null, 1)}\n`);
}
