import { lastName } from './path.ts';

/** Git's own data holds no instructions and may hold credentials, so no tree shows it at all. */
export const GIT_DATA = '.git';

/** Folders that can be huge and are not the project's own text. No adapter walks them unasked. */
export function isSkippedFolder(path: string): boolean {
  const name = lastName(path);
  if (name === 'worktrees') return `/${path}`.endsWith('/.claude/worktrees');
  return name === 'node_modules' || name === GIT_DATA;
}

/** A Python environment or a build cache, such as Cargo's `target`, by the file with which each marks itself. */
export function isToolOutput(names: { has(name: string): boolean }): boolean {
  return names.has('pyvenv.cfg') || names.has('CACHEDIR.TAG');
}
