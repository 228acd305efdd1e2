// Zips, folders, commits and edits differ only in how they list and read, which is a Store. Following links, leaving
// out dependencies and naming contents are done here, once, so that every kind of input gives the same tree.
import { memoize, memoizeWeakly } from '../common/memoize.ts';
import type { Tokenizer } from '../tokens/tokenizer.ts';
import { InputError } from './input-error.ts';
import { isHidden, isSkippedFolder, isToolOutput, type Layouts } from './layout.ts';
import { childPath } from './path.ts';
import { createResolver, type DeadEnd, type Resolved, type Resolver } from './resolve.ts';
import type { FileTree, Store, TreeProblem } from './tree.ts';

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(.+\r?\n)*oid sha256:/;
const MAX_POINTER_BYTES = 1024;

/** Downloads and commits hold a short pointer in place of each file that Git LFS keeps. */
function refusePointer(path: string, bytes: Uint8Array): Uint8Array {
  const mayBePointer = bytes.length < MAX_POINTER_BYTES && bytes[0] === 'v'.charCodeAt(0);
  if (!mayBePointer || !LFS_POINTER.test(new TextDecoder().decode(bytes))) return bytes;
  throw new InputError(`${path} is a Git LFS pointer, not the file's text. Run git lfs pull and open that folder.`);
}

let treesBuilt = 0;

/** Where nothing names a file's content, it is known as that entry of that one tree. */
function entryIds(): FileTree['contentId'] {
  const serial = treesBuilt++;
  return (path) => `${serial}:${path}`;
}

/** A copy of a tree has the same list of paths, and so shares what was found in it. */
const matchesAmong = memoizeWeakly((paths: readonly string[]) =>
  memoizeWeakly((pattern: RegExp): readonly string[] => paths.filter((path) => pattern.test(path))),
);

/** The one implementation of FileTree. The store is walked only when someone asks for the whole list. */
export function buildTree(
  name: string,
  store: Store,
  layouts: Layouts,
  survey = (resolve: Resolver): Contents => listContents(store, layouts, resolve),
  contentId = entryIds(),
): FileTree {
  const resolve = createResolver(store);
  const sortedNames = memoize((folder: string) =>
    [...store.list(folder).keys()].filter((child) => !isHidden(child)).sort(),
  );
  let surveyed: Contents | undefined;
  const contents = (): Contents => (surveyed ??= survey(resolve));

  function find(path: string): Resolved | undefined {
    const end = resolve(path);
    return typeof end === 'string' ? undefined : end;
  }

  return {
    name,
    store,
    layouts,
    contentId,
    get paths() {
      return contents().paths;
    },
    pathsMatching: (pattern) => matchesAmong(contents().paths)(pattern),
    get links() {
      return contents().links;
    },
    get problems() {
      return contents().problems;
    },
    kind: (path) => find(path)?.kind,
    realPath: (path) => find(path)?.path,
    children(folder) {
      const found = find(folder);
      return found?.kind === 'folder' ? sortedNames(found.path) : [];
    },
    async read(path) {
      const found = find(path);
      if (found?.kind === 'file') return refusePointer(path, await store.read(found.path));
      throw new InputError(found ? `${path} is a folder, not a file.` : `There is no file at ${path}.`);
    },
  };
}

export type Contents = Pick<FileTree, 'paths' | 'links' | 'problems'>;

const LINK_TROUBLE: Record<DeadEnd, string> = {
  'link-leaves-root': 'which is outside what was opened, so it is not followed',
  'link-loop': 'which leads round in a loop',
  'link-dangling': 'which does not exist',
};

/** Sorts links into those that lead to a file, and so count as paths, and those that lead nowhere. */
export function followLinks(links: FileTree['links'], resolve: Resolver): Pick<Contents, 'paths' | 'problems'> {
  const paths: string[] = [];
  const problems: TreeProblem[] = [];
  for (const [path, target] of links) {
    const end = resolve(path);
    if (typeof end === 'string') {
      problems.push({ path, code: end, message: `${path} is a link to ${target}, ${LINK_TROUBLE[end]}.` });
    } else if (end.kind === 'file') paths.push(path);
  }
  return { paths, problems };
}

/** Walks a store, leaving out dependencies and whatever `isWanted` turns down. */
export function listContents(
  store: Store,
  layouts: Layouts,
  resolve: Resolver,
  isWanted?: (path: string) => boolean,
): Contents {
  const files: string[] = [];
  const found: [string, string][] = [];
  const pending = [''];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const entries = store.list(folder);
    if (folder !== '' && isToolOutput(entries)) continue;
    for (const [name, entry] of entries) {
      const path = childPath(folder, name);
      if (isHidden(name) || isWanted?.(path) === false) continue;
      if (entry === 'file') files.push(path);
      else if (isSkippedFolder(path, layouts)) continue;
      else if (entry === 'folder') pending.push(path);
      else found.push([path, entry.link]);
    }
  }
  const links = new Map(found.sort(([a], [b]) => (a < b ? -1 : 1)));
  const followed = followLinks(links, resolve);
  return { paths: files.concat(followed.paths).sort(), links, problems: [...store.problems, ...followed.problems] };
}

/** For a tree that was just built. Spreading it would walk its store. */
export function withCopies(tree: FileTree, copyFor: FileTree['copyFor']): FileTree {
  return Object.assign(tree, { copyFor });
}

/** The same files as a client needs them; undefined where they are not to be had. */
export async function treeFor(tree: FileTree, client: string, countedBy?: Tokenizer): Promise<FileTree | undefined> {
  return tree.copyFor ? tree.copyFor(client, countedBy) : tree;
}
