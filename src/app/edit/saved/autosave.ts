// Keeps the workspace across a reload. As the page goes, it is written to the tab's session storage, which is
// immediate. While it holds edits or files that no address could bring back, it is also in IndexedDB, with their copies.

import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { LAYOUTS } from '../../../clients/registry.ts';
import { EXCLUDE_FILE, isSkippedFolder } from '../../../repo/layout.ts';
import type { Edits } from '../../../repo/tree.ts';
import type { Origin } from '../../../worker/origin.ts';
import { ask, randomId } from '../../engine/client.ts';
import { notify, subjectOf, useStore } from '../../state/store.ts';
import { namedOf, type Slot, SLOTS, WORK_KEYS, type Workspace, WORKSPACE_KEYS } from '../../state/workspace.ts';
import { type OriginCopy, readWork, removeWork, replaceWork, savedWorkspace, writeCopy } from './shelf.ts';

/** This tab's record in IndexedDB. */
export interface OwnRecord {
  readonly id: string;
  readonly startedAt: number;
  /** Who wrote it last, as far as this tab knows. */
  owner?: string;
  /** The id of the origin whose copy each slot has, or is getting. */
  readonly copied: Partial<Record<Slot, string>>;
}

/** Keys of session storage: the id of this tab's record, and the workspace as it was when the page went. */
export const OWN_WORK = 'context-budget:work';
export const LAST_WORKSPACE = 'context-budget:workspace';

export const useSaveStatus = create<'saved' | 'saving' | 'failed'>(() => 'saved');
/** Tells other tabs that stored work has changed hands, so that one which had it saves a copy at once. */
export const otherTabs = new BroadcastChannel('context-budget:saved-work');

const PAGE = randomId();
/** Looking around is saved when it pauses. */
const LOOK_DELAY_MS = 1000;

let record: OwnRecord | undefined;
let exportedEdits: Edits = {};
let copying: Promise<unknown> = Promise.resolve();
let [isWriting, isStale, saves] = [false, false, 0];

/** The workspace that is about to open goes on saving to where it came from. */
export function adoptRecord(adopted: OwnRecord): void {
  record = adopted;
}

function holdsWork({ repo, before, home, managed, edits, transcripts }: Workspace): boolean {
  const isOwn = (origin?: Origin): boolean => !!origin && origin.kind !== 'snapshot' && !namedOf(origin).sample;
  const isEdited = Object.keys(edits).length > 0 && !shallow(edits, exportedEdits);
  return repo !== undefined && (isEdited || [before, home, managed, transcripts && repo].some(isOwn));
}

/** Storing a file copies it, so credentials, transcripts, dependencies and git's objects are left out where they can be. */
async function copyOf(workspace: Workspace, slot: Slot): Promise<OriginCopy | undefined> {
  const origin = workspace[slot];
  if (slot === 'home' && origin) return { id: origin.id, ...(await ask('personalCopy', subjectOf(workspace), [])) };
  if (origin?.kind !== 'files') return origin;
  const isNeeded = (path: string): boolean =>
    path.endsWith('.md') ||
    path === '.git/index' ||
    path === EXCLUDE_FILE ||
    !path.split('/').some((name) => isSkippedFolder(name, LAYOUTS));
  return { ...origin, files: origin.files.filter(({ path }) => isNeeded(path)) };
}

function startCopies(own: OwnRecord, workspace: Workspace): void {
  for (const slot of SLOTS.filter((each) => own.copied[each] !== workspace[each]?.id)) {
    const id = (own.copied[slot] = workspace[slot]?.id);
    const isWanted = (): boolean => record === own && own.copied[slot] === id;
    const copied = copyOf(workspace, slot)
      .then((copy) => (isWanted() ? writeCopy(own.id, slot, copy) : undefined))
      .catch((error: unknown) => {
        if (!isWanted()) return;
        own.copied[slot] = undefined;
        throw error;
      });
    copying = Promise.all([copying, copied]);
    // The save that waits for it reports the failure.
    copying.catch(() => undefined);
  }
}

async function write(workspace: Workspace): Promise<void> {
  const own = (record ??= { id: randomId(), startedAt: Date.now(), copied: {} });
  const work = { ...savedWorkspace(workspace), owner: PAGE, startedAt: own.startedAt, savedAt: Date.now() };
  // A write can outlive the page, so the next page must know of it beforehand.
  sessionStorage.setItem(OWN_WORK, own.id);
  if (!(await replaceWork(own.id, own.owner, work))) {
    if (await readWork(own.id)) {
      const detail = 'From here on each tab saves its own copy. The start screen lists them.';
      notify({ tone: 'info', title: 'This work is open in another tab too', detail });
    }
    record = { id: randomId(), startedAt: own.startedAt, copied: {} };
    return write(workspace);
  }
  if (own.owner !== undefined && own.owner !== PAGE) otherTabs.postMessage(own.id);
  own.owner = PAGE;
  startCopies(own, workspace);
}

async function sync(): Promise<void> {
  const workspace = useStore.getState();
  if (holdsWork(workspace)) return write(workspace);
  if (!record) return;
  const { id, owner } = record;
  record = undefined;
  sessionStorage.removeItem(OWN_WORK);
  if (await replaceWork(id, owner, undefined)) await removeWork(id);
}

function reportFailure(error: unknown): void {
  const cause = error instanceof Error && error.message ? `${error.message.replace(/\.$/, '')}. ` : '';
  const detail = `${cause}It is still in this tab: download the patch of any edits before you reload or close it.`;
  const action = { label: 'Retry', run: () => saveEdits(true) };
  notify({ tone: 'error', title: 'Could not save your work in this browser', detail, action });
}

async function writeUntilCurrent(): Promise<void> {
  isWriting = true;
  try {
    while (isStale) {
      isStale = false;
      await sync();
    }
  } finally {
    isWriting = false;
  }
}

/** Saves at once, with no delay in which a keystroke could be lost. Changes made meanwhile are saved next. */
async function save(): Promise<void> {
  isStale = true;
  if (isWriting) return;
  const turn = ++saves;
  const hadFailed = useSaveStatus.getState() === 'failed';
  try {
    await writeUntilCurrent();
    await copying;
    if (turn === saves) useSaveStatus.setState('saved', true);
  } catch (error) {
    copying = Promise.resolve();
    const atStake = holdsWork(useStore.getState());
    useSaveStatus.setState(atStake ? 'failed' : 'saved', true);
    if (atStake && !hadFailed) reportFailure(error);
  }
}

/** Only edits and their files show as being saved, since that makes the browser ask before it leaves the page. */
function saveEdits(isRetry = false): void {
  if (isRetry || useSaveStatus.getState() === 'saved') useSaveStatus.setState('saving', true);
  void save();
}

/** After a crash, a reload must not take what an earlier page left for newer than what was saved since. */
function forgetLastPage(): void {
  try {
    sessionStorage.removeItem(LAST_WORKSPACE);
    if (!record) sessionStorage.removeItem(OWN_WORK);
  } catch {
    // Storage is forbidden, so it holds nothing.
  }
}

function rememberForReload(): void {
  const state = useStore.getState();
  // What the last page left is still waiting for its repository.
  if (state.opening !== undefined && !state.repo) return;
  if (state.awaited?.cause === 'saved' && !state.repo) return;
  try {
    sessionStorage.removeItem(LAST_WORKSPACE);
    if (!state.awaited?.missing.repo) sessionStorage.setItem(LAST_WORKSPACE, JSON.stringify(savedWorkspace(state)));
  } catch {
    // Storage is full or forbidden. The address and IndexedDB bring back what they hold.
  }
}

/** An exported page brings `edits` of its own, which are no one's work until its reader changes them. */
export function watchWork(edits: Edits = {}): void {
  exportedEdits = edits;
  let pause: ReturnType<typeof setTimeout> | undefined;
  useStore.subscribe((state, earlier) => {
    const differs = (key: keyof Workspace): boolean => state[key] !== earlier[key];
    if (state.repo && WORK_KEYS.some(differs)) forgetLastPage();
    if (!WORKSPACE_KEYS.some(differs) || !(record || holdsWork(state))) return;
    clearTimeout(pause);
    if (differs('edits') || SLOTS.some(differs)) saveEdits();
    else if (WORK_KEYS.some(differs)) void save();
    else pause = setTimeout(() => void save(), LOOK_DELAY_MS);
  });
  otherTabs.addEventListener('message', ({ data }) => data === record?.id && saveEdits());
  addEventListener('pagehide', rememberForReload);
  addEventListener('beforeunload', (event) => {
    if (useSaveStatus.getState() !== 'saved' && Object.keys(useStore.getState().edits).length > 0)
      event.preventDefault();
  });
}
