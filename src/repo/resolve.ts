import { isHidden } from './layout.ts';
import { MAX_PATH_LENGTH } from './limits.ts';
import { childPath, isAbsolute, lastName, parentPath } from './path.ts';
import type { Entry, Store } from './tree.ts';

export interface Resolved {
  readonly kind: 'file' | 'folder';
  /** Free of links. */
  readonly path: string;
  /** Where links led on the way here. Being led to one of these again is a loop, so every walk ends. */
  readonly linkedTo: readonly string[];
}

export type DeadEnd = 'link-leaves-root' | 'link-loop' | 'link-dangling';
export type Resolver = (path: string) => Resolved | DeadEnd;

/** Names in link targets that one step may follow. Counting names, not links, also bounds the time. */
const MAX_NAMES = 200;
const ROOT: Resolved = { kind: 'folder', path: '', linkedTo: [] };

/** What is at a path, hidden names included and no link followed. It asks only about folders that the store has listed. */
export function entryAt(store: Store, path: string): Entry | undefined {
  if (path === '') return 'folder';
  return entryAt(store, parentPath(path)) === 'folder' ? store.list(parentPath(path)).get(lastName(path)) : undefined;
}

/** Follows a path name by name, as a file system does, but never out of the store's root. */
export function createResolver(store: Store): Resolver {
  const folders = new Map<string, Resolved | DeadEnd>([['', ROOT]]);

  function step(from: Resolved | DeadEnd, name: string, budget: { left: number }): Resolved | DeadEnd {
    if (typeof from === 'string') return from;
    if (from.kind === 'file' || isHidden(name)) return 'link-dangling';
    if (name === '' || name === '.') return from;
    if (name === '..') return from.path === '' ? 'link-leaves-root' : { ...from, path: parentPath(from.path) };

    const entry = store.list(from.path).get(name);
    if (entry === undefined) return 'link-dangling';
    if (typeof entry === 'string') return { kind: entry, path: childPath(from.path, name), linkedTo: from.linkedTo };
    if (isAbsolute(entry.link)) return 'link-leaves-root';
    const parts = entry.link.split('/');
    if ((budget.left -= parts.length) < 0) return 'link-loop';

    let end: Resolved | DeadEnd = { ...from, linkedTo: [] };
    for (const part of parts) end = step(end, part, budget);
    if (typeof end === 'string') return end;
    if (from.linkedTo.includes(end.path)) return 'link-loop';
    return { ...end, linkedTo: [...from.linkedTo, end.path] };
  }

  function resolve(path: string): Resolved | DeadEnd {
    const parent = parentPath(path);
    let folder = folders.get(parent);
    if (folder === undefined) folders.set(parent, (folder = resolve(parent)));
    return step(folder, lastName(path), { left: MAX_NAMES });
  }

  return (path) => {
    if (path.startsWith('/')) return 'link-leaves-root';
    return path.length > MAX_PATH_LENGTH ? 'link-dangling' : resolve(path);
  };
}
