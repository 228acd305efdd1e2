import { memoize } from '../../../common/memoize.ts';
import { buildTree } from '../../build-tree.ts';
import { entryPath, type FlatEntry, flatStore } from '../../flat-store.ts';
import { submoduleProblem } from '../../git/commit-folder.ts';
import { InputError } from '../../input-error.ts';
import type { Layouts } from '../../layout.ts';
import { childPath } from '../../path.ts';
import { entryAt } from '../../resolve.ts';
import type { Entry, FileTree, Store, TreeProblem } from '../../tree.ts';
import { diskStore } from '../disk-store.ts';
import { createBlobReader, runGit } from './run.ts';

const LINK_MODE = '120000';
const SUBMODULE_MODE = '160000';

/** A folder of a git repository, as `ref` has it. `REF:path` names a folder from the repository's top instead. */
export async function commitTree(folder: string, ref: string, layouts: Layouts): Promise<FileTree> {
  const read = createBlobReader(folder);
  const problems: TreeProblem[] = [];
  const files: FlatEntry<string>[] = [];
  const links: Promise<unknown>[] = [];

  // Each line is `MODE TYPE ID`, a tab, and the path.
  for (const line of listTree(folder, ref).split('\0').slice(0, -1)) {
    const tab = line.indexOf('\t');
    const id = line.slice(line.lastIndexOf(' ', tab) + 1, tab);
    const path = entryPath(line.slice(tab + 1));
    if (typeof path !== 'string') problems.push(path);
    else if (line.startsWith(SUBMODULE_MODE)) problems.push(submoduleProblem(path));
    else if (!line.startsWith(LINK_MODE)) files.push({ path, file: id });
    else {
      const link = read(id, path).then(
        (target) => files.push({ path, link: new TextDecoder().decode(target) }),
        ({ message }: InputError) => problems.push({ path, code: 'unreadable', message }),
      );
      links.push(link);
    }
  }
  await Promise.all(links);
  const store = flatStore(files, read, problems);
  return buildTree(`git:${ref}`, store, layouts, undefined, (path) => `blob:${store.fileAt(path) ?? ''}`);
}

function listTree(folder: string, ref: string): string {
  if (ref === '' || ref.startsWith('-')) {
    throw new InputError(`git:${ref} names no commit. Write git:HEAD, git:main or git:HEAD~1, for example.`);
  }
  const prefix = runGit(folder, 'rev-parse', '--show-prefix');
  if (!prefix.ok) throw new InputError(`Cannot open git:${ref}: ${prefix.complaint}.`);
  const object = runGit(folder, 'rev-parse', '--verify', '--quiet', ref);
  if (!object.ok) {
    const isShallow = runGit(folder, 'rev-parse', '--is-shallow-repository').output.startsWith('true');
    const advice = isShallow
      ? 'This clone is shallow: fetch more history first.'
      : 'Check the name, or fetch it first.';
    throw new InputError(`This git repository has no ${ref}. ${advice}`);
  }

  const below = ref.includes(':') ? '' : prefix.output.replace(/\n$/, '');
  const tree = object.output.trim() + (below && `:${below}`);
  const listing = runGit(folder, 'ls-tree', '-r', '-z', '--full-tree', tree);
  if (listing.ok) return listing.output;
  throw new InputError(below ? `git:${ref} has no folder ${below}.` : `Cannot open git:${ref}: ${listing.complaint}.`);
}

/** The commit at which `head` left `ref`. It is `ref` itself where that is the one, or the history does not tell. */
export function mergeBase(folder: string, ref: string, head: string): string {
  const { ok, output } = runGit(folder, 'merge-base', '--end-of-options', ref, head);
  const tip = runGit(folder, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`).output;
  return ok && output !== tip ? output.trim() : ref;
}

export function isCheckout(folder: string): boolean {
  return runGit(folder, 'rev-parse', '--is-inside-work-tree').output.startsWith('true');
}

/**
 * A working folder as it would be committed, so that only real changes tell it from `commit`: without ignored files,
 * submodules and other checkouts inside it, and without the carriage returns that git adds on Windows. What a sparse
 * clone leaves out is put back, and so are the links that a clone without link support saves as plain files.
 */
export async function checkoutStore(folder: string, commit: FileTree): Promise<Store> {
  const disk = diskStore(folder);
  const lines = (...options: string[]): string[] => runGit(folder, 'ls-files', '-z', ...options).output.split('\0');
  // Plain files that are checked out need no second look. Each line is `TAG MODE ID STAGE`, a tab, and the path.
  const staged = lines('--stage', '-t').flatMap((line) => {
    if (line.startsWith('H 100')) return [];
    const [tag, mode, id = ''] = line.split(' ', 3);
    return { isSparse: tag === 'S', mode, id, path: line.slice(line.indexOf('\t') + 1) };
  });
  const submodules = staged.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path }) => path);
  const ignored = lines('--others', '--ignored', '--exclude-standard', '--directory');
  const leftOut = new Set([...submodules, ...ignored.map((path) => path.replace(/\/$/, ''))]);

  const onDisk = (path: string): Entry | undefined => entryAt(disk, path);
  const keepsLinks = !runGit(folder, 'config', '--type=bool', 'core.symlinks').output.startsWith('false');
  const readBlob = createBlobReader(folder);
  const restored: FlatEntry<string>[] = [];
  for (const { isSparse, mode, id, path } of staged) {
    const isAbsent = isSparse && mode !== SUBMODULE_MODE && !onDisk(path);
    if (mode === LINK_MODE && (isAbsent || (!keepsLinks && onDisk(path) === 'file'))) {
      restored.push({ path, link: new TextDecoder().decode(await (isAbsent ? readBlob(id, path) : disk.read(path))) });
    } else if (isAbsent) restored.push({ path, file: id });
  }
  const index = flatStore(restored, readBlob);

  function listCommittable(path: string): Map<string, Entry> {
    const entries = onDisk(path) === 'folder' ? disk.list(path) : new Map<string, Entry>();
    if (path !== '' && entries.has('.git')) return new Map();
    return new Map([...[...entries].filter(([name]) => !leftOut.has(childPath(path, name))), ...index.list(path)]);
  }

  return {
    get problems() {
      return [...submodules.map(submoduleProblem), ...disk.problems];
    },
    list: memoize(listCommittable),
    async read(path) {
      if (!onDisk(path)) return index.read(path);
      const saved = Buffer.from(await disk.read(path));
      if (!saved.includes('\r\n')) return saved;
      const committed = await commit.read(path).catch(() => undefined);
      if (!committed || Buffer.from(committed).includes('\r\n')) return saved;
      return Buffer.from(saved.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    },
  };
}
