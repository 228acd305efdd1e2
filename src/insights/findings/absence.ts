import { childPath } from '../../repo/path.ts';
import { isSkippedFolder } from '../../repo/skip.ts';
import { patternMatcher } from '../../sources/globs.ts';
import { below, foldersDownTo } from '../../sources/place.ts';
import type { Audit } from './audit.ts';

const INSTRUCTIONS = /(^|\/)(\.claude\/|\.mcp\.json$|(CLAUDE|AGENTS)(\.local)?\.md$)/;
const PERSONAL = /\.local\.\w+$/;

/** False for an archive of the instruction files alone, where a file that is not there proves nothing. */
export function holdsWholeRepository({ project }: Audit): boolean {
  return project.tree.paths.some((path) => !INSTRUCTIONS.test(path));
}

/** Whether a working copy may have a path that an archive lacks: a dependency, a submodule, or one that git ignores. */
export function mayExistLocally({ setup: { disk } }: Audit, path: string): boolean {
  const folders = foldersDownTo(path);
  if (PERSONAL.test(path) || folders.some((folder) => folder !== '' && isSkippedFolder(folder))) return true;
  const submodules = [...(disk.peek('.gitmodules') ?? '').matchAll(/^[ \t]*path *= *(.*\S)/gm)];
  if (submodules.some(([, folder = '']) => below(folder, path) !== undefined)) return true;
  return folders.slice(0, -1).some((folder) => {
    const ignored = disk.peek(childPath(folder, '.gitignore'));
    return ignored !== undefined && patternMatcher(ignored.split(/\r?\n/))(below(folder, path) ?? '');
  });
}
