import { buildTree, type Contents, followLinks, withCopies } from './build-tree.ts';
import { InputError } from './input-error.ts';
import { childPath, isAbsolute, lastName, parentPath } from './path.ts';
import type { Resolver } from './resolve.ts';
import type { Edit, Edits, Entry, FileTree, Store } from './tree.ts';

type Changes = ReadonlyMap<string, Edit>;

/** The tree as it would be after the edits. The work grows with the edits, not with the tree. */
export function withEdits(tree: FileTree, edits: Edits): FileTree {
  const changes: Changes = new Map(
    Object.entries(edits).map(([path, text]) => {
      const outside = isAbsolute(path) || path.split('/').some((name) => ['', '.', '..'].includes(name));
      if (outside) throw new InputError(`Cannot edit ${path}: it is not a path inside ${tree.name}.`);
      return [editedPath(tree, path, text), text];
    }),
  );
  if (changes.size === 0) return tree;

  const reshaped = reshapeFolders(tree, changes);
  const store: Store = {
    problems: tree.store.problems,
    list: (folder) => reshaped.get(folder) ?? tree.store.list(folder),
    async read(path) {
      const edit = changes.get(path);
      if (typeof edit === 'string') return new TextEncoder().encode(edit);
      return edit ? tree.read(edit.copyOf) : tree.store.read(path);
    },
  };
  function contentId(path: string): string {
    const edit = changes.get(path);
    if (typeof edit === 'string') return `text:${edit}`;
    return tree.contentId(edit ? (tree.realPath(edit.copyOf) ?? edit.copyOf) : path);
  }
  const survey = (resolve: Resolver): Contents => (reshaped.size === 0 ? tree : amendContents(tree, changes, resolve));
  const edited = buildTree(tree.name, store, tree.layouts, survey, contentId);
  const { copyFor } = tree;
  if (!copyFor) return edited;
  return withCopies(edited, (...other) => copyFor(...other).then((copy) => copy && withEdits(copy, edits)));
}

/** Where an edit lands. As on disk, writing to a link changes the file behind it, and deleting removes the link. */
export function editedPath(tree: FileTree, path: string, text: Edit): string {
  const existing = text === null ? undefined : tree.realPath(path);
  return existing ?? childPath(editedPath(tree, parentPath(path), ''), lastName(path));
}

/** New listings for the folders in which a file appears or disappears. */
function reshapeFolders(tree: FileTree, changes: Changes): Map<string, Map<string, Entry>> {
  const reshaped = new Map<string, Map<string, Entry>>();
  const listing = (folder: string): ReadonlyMap<string, Entry> =>
    reshaped.get(folder) ??
    (tree.realPath(folder) === folder && tree.kind(folder) === 'folder' ? tree.store.list(folder) : new Map());

  function put(path: string, entry: Entry | undefined): void {
    const folder = parentPath(path);
    const existing = listing(folder).get(lastName(path));
    if (existing === entry) return;
    if (existing && entry === 'folder') throw new InputError(`Cannot put a file inside ${path}: it is not a folder.`);
    const entries = reshaped.get(folder) ?? new Map(listing(folder));
    reshaped.set(folder, entries);
    if (entry) entries.set(lastName(path), entry);
    else entries.delete(lastName(path));
    // As with git, a folder goes with its last file.
    if (folder !== '') put(folder, entries.size > 0 ? 'folder' : undefined);
  }

  // Deletions go first, so that a folder can take a file's place and a file a folder's.
  for (const [path, text] of [...changes].sort(([, a], [, b]) => Number(b === null) - Number(a === null))) {
    const isFolder = path === '' || listing(parentPath(path)).get(lastName(path)) === 'folder';
    if (isFolder) throw new InputError(`Cannot edit ${path}: it is a folder.`);
    put(path, text === null ? undefined : 'file');
  }
  return reshaped;
}

function amendContents(tree: FileTree, changes: Changes, resolve: Resolver): Contents {
  const links = new Map([...tree.links].filter(([path]) => !changes.has(path)));
  const followed = followLinks(links, resolve);
  const kept = tree.paths.filter((path) => !changes.has(path) && !links.has(path));
  const written = [...changes].flatMap(([path, text]) => (text === null ? [] : [path]));
  // The built-in sort merges runs, so this costs one pass over a list that is nearly in order.
  const paths = kept.concat(written, followed.paths).sort();
  return { paths, links, problems: [...tree.store.problems, ...followed.problems] };
}
