import { parentPath } from '../../repo/path.ts';
import type { MemorySource } from '../../sources/memory.ts';

/** The folder whose files a memory file covers: the one that holds it, or its `.claude`. */
export function coveredFolder({ path }: Pick<MemorySource, 'path'>): string {
  const at = `/${path}`.lastIndexOf('/.claude/');
  return at < 0 ? parentPath(path) : path.slice(0, Math.max(0, at - 1));
}
