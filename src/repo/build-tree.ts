import { memoize } from '../common/memoize.ts';
import { InputError } from './input-error.ts';
import { takeInventory, type Inventory } from './inventory.ts';
import { createResolver, type Place, type Resolver } from './resolve.ts';
import { isHidden } from './skip.ts';
import type { FileTree, Store } from './tree.ts';

/** The one implementation of FileTree. The store is walked only when someone asks for the whole list. */
export function buildTree(
  name: string,
  store: Store,
  survey: (store: Store, resolve: Resolver) => Inventory = takeInventory,
): FileTree {
  const resolve = createResolver(store);
  const sortedNames = memoize((folder: string) =>
    [...store.list(folder).keys()].filter((child) => !isHidden(child)).sort(),
  );
  let surveyed: Inventory | undefined;
  const inventory = (): Inventory => (surveyed ??= survey(store, resolve));

  function find(path: string): Place | undefined {
    const end = resolve(path);
    return typeof end === 'string' ? undefined : end;
  }

  return {
    name,
    store,
    get paths() {
      return inventory().paths;
    },
    get links() {
      return inventory().links;
    },
    get problems() {
      return inventory().problems;
    },
    kind: (path) => find(path)?.kind,
    realPath: (path) => find(path)?.path,
    children(folder) {
      const place = find(folder);
      return place?.kind === 'folder' ? sortedNames(place.path) : [];
    },
    async read(path) {
      const place = find(path);
      if (place?.kind === 'file') return store.read(place.path);
      throw new InputError(place ? `${path} is a folder, not a file.` : `There is no file at ${path}.`);
    },
  };
}
