import { memoize } from '../../../common/memoize.ts';
import { childPath } from '../../path.ts';
import type { Entry, FileTree, Store } from '../../tree.ts';
import { diskStore } from '../disk-store.ts';
import { SUBMODULE_MODE, submoduleProblem } from './commit.ts';
import { runGit } from './run.ts';

export function isCheckout(folder: string): boolean {
  return runGit(folder, 'rev-parse', '--is-inside-work-tree').output.startsWith('true');
}

/**
 * A working folder as it would be committed, so that only real changes tell it from `commit`: without ignored files,
 * submodules and other checkouts inside it, and without the carriage returns that git adds on Windows.
 */
export function checkoutStore(folder: string, commit: FileTree): Store {
  const disk = diskStore(folder);
  const lines = (...options: string[]): string[] => runGit(folder, 'ls-files', '-z', ...options).output.split('\0');
  const staged = lines('--stage');
  const submodules = staged
    .filter((line) => line.startsWith(SUBMODULE_MODE))
    .map((line) => line.slice(line.indexOf('\t') + 1));
  const ignored = lines('--others', '--ignored', '--exclude-standard', '--directory');
  const leftOut = new Set([...submodules, ...ignored.map((path) => path.replace(/\/$/, ''))]);

  function listCommittable(path: string): Map<string, Entry> {
    const entries = disk.list(path);
    if (path !== '' && entries.has('.git')) return new Map();
    return new Map([...entries].filter(([name]) => !leftOut.has(childPath(path, name))));
  }

  return {
    get problems() {
      return [...submodules.map(submoduleProblem), ...disk.problems];
    },
    list: memoize(listCommittable),
    async read(path) {
      const saved = Buffer.from(await disk.read(path));
      if (!saved.includes('\r\n')) return saved;
      const committed = await commit.read(path).catch(() => undefined);
      if (!committed || Buffer.from(committed).includes('\r\n')) return saved;
      return Buffer.from(saved.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    },
  };
}
