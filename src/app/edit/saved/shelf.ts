import { createStore, delMany, get, keys, set, update } from 'idb-keyval';
import type { Edit } from '../../../repo/tree.ts';
import type { OriginContent } from '../../../worker/origin.ts';

export const SAVED_WORK_VERSION = 1;

/** A tab's edits as IndexedDB holds them. The repository is stored beside them, since it is written only once. */
export interface SavedWork {
  readonly version: typeof SAVED_WORK_VERSION;
  /** The page that may write it. */
  readonly owner: string;
  readonly name: string;
  readonly kind: 'zip' | 'folder';
  /** The times of the first and the latest save, in milliseconds. */
  readonly startedAt: number;
  readonly savedAt: number;
  readonly edits: readonly (readonly [path: string, edit: Edit])[];
  /** The text of a scenario file, which has a version of its own. */
  readonly scenario: string;
  /** The file in the editor, and the lesson whose task the edits are for. */
  readonly editing?: string;
  readonly lesson?: { readonly id: string; readonly page: number };
}

const store = createStore('context-budget', 'saved-work');
const WORK = 'work:';
const ORIGIN = 'origin:';

export const randomId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

export const readWork = (id: string): Promise<unknown> => get(WORK + id, store);
export const readOrigin = (id: string): Promise<OriginContent | undefined> => get(ORIGIN + id, store);
export const writeOrigin = (id: string, origin: OriginContent): Promise<void> => set(ORIGIN + id, origin, store);
export const removeWork = (id: string): Promise<void> => delMany([WORK + id, ORIGIN + id], store);

export async function workIds(): Promise<string[]> {
  return (await keys<string>(store)).flatMap((key) => (key.startsWith(WORK) ? key.slice(WORK.length) : []));
}

/** Replaces what is stored, in one transaction, if `owner` wrote it. Without an owner, only where nothing is. */
export async function replaceWork(
  id: string,
  owner: string | undefined,
  work: SavedWork | undefined,
): Promise<boolean> {
  let replaced = false;
  await update<SavedWork | undefined>(
    WORK + id,
    (stored) => {
      replaced = stored?.owner === owner && (!stored || stored.version === SAVED_WORK_VERSION);
      return replaced ? work : stored;
    },
    store,
  );
  return replaced;
}
