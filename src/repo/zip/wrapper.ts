import { CLAUDE_FOLDER } from '../claude-folder.ts';
import { childPath } from '../path.ts';

/** Folders that belong inside a repository, even when they hold a CLAUDE.md and are alone in the archive. */
const INNER_FOLDER =
  /^(\.(agents|claude-plugin|cursor|github)|agents|apps|commands|docs|lib|packages|plugins|rules|skills|src)$/;
/** How GitHub and GitLab end the name: with a branch, a version or a commit. */
const DOWNLOAD_NAME = /-(main|master|develop|v?\d+\.\d.*|[\da-f]{7,40})$/;
const GIT_ROOT = /^\.git(\/|ignore$|attributes$|modules$|hub\/)/;
const LIKELY_ROOT = /^(\.|(claude|agents)(\.local)?\.md$|readme|licen[cs]e|(package|settings)\.json$)/i;

/** The folder that an archive has put around a repository, or `''`. */
export function findWrapper(archiveName: string, paths: readonly string[]): string {
  let wrapper = '';
  let outerName = archiveName;
  let folder = '';
  const holds = (mark: RegExp): boolean => paths.some((path) => mark.test(path.slice(folder.length + 1)));

  for (const name of sharedFolders(paths)) {
    if (name === CLAUDE_FOLDER) break;
    const isOutermost = folder === '';
    folder = childPath(folder, name);
    if (holds(GIT_ROOT)) return folder;
    // Zipping a folder names the archive after it, and unpacking and zipping again doubles the folder.
    const isNamedSo = name === outerName || (isOutermost && DOWNLOAD_NAME.test(name));
    if (isNamedSo || (isOutermost && !INNER_FOLDER.test(name) && holds(LIKELY_ROOT))) wrapper = folder;
    outerName = name;
  }
  return wrapper;
}

/** The names of the folders that every path starts with. */
function sharedFolders(paths: readonly string[]): string[] {
  const names = paths[0]?.split('/').slice(0, -1) ?? [];
  let prefix = '';
  const end = names.findIndex((name) => {
    prefix += `${name}/`;
    return !paths.every((path) => path.startsWith(prefix));
  });
  return end < 0 ? names : names.slice(0, end);
}
