import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../repo/input-error.ts';

/** The folder of the built app. This module is built into dist/cli. */
export function builtApp(): string {
  const folder = join(import.meta.dirname, '..', 'app');
  if (existsSync(join(folder, 'index.html'))) return folder;
  throw new InputError('The app is not built. Run "npm run build" and try again.');
}
