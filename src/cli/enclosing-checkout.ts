import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { printError } from './terminal.ts';

const INSTRUCTIONS = ['CLAUDE.md', 'AGENTS.md', '.claude'];

/** A session in one package of a monorepo also loads what lies above it, which opening that folder alone leaves out. */
export function warnOfInstructionsAbove(source: string): void {
  if (!existsSync(`${source}/.`)) return;
  let [root, found] = [resolve(source), false];
  while (!existsSync(join(root, '.git'))) {
    if (dirname(root) === root) return;
    root = dirname(root);
    found ||= INSTRUCTIONS.some((name) => existsSync(join(root, name)));
  }
  const cwd = relative(root, source).replaceAll(sep, '/');
  if (found && cwd !== '.claude')
    printError(
      `Instructions above this folder are not counted. For a session that starts here, open ${relative('.', root) || '.'} with --cwd ${cwd}.`,
    );
}
