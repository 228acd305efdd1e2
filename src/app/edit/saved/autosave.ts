import { create } from 'zustand';
import { isSkippedFolder } from '../../../repo/skip.ts';
import type { Edits } from '../../../repo/tree.ts';
import { SCENARIO_VERSION } from '../../../session/scenario.ts';
import type { Origin, OriginContent } from '../../../worker/origin.ts';
import { notify, type State, useStore } from '../../state/store.ts';
import {
  randomId,
  readWork,
  removeWork,
  replaceWork,
  SAVED_WORK_VERSION,
  type SavedWork,
  writeOrigin,
} from './shelf.ts';

/** Where this tab's work is stored. */
interface Place {
  readonly id: string;
  readonly startedAt: number;
  /** Who wrote it last, as far as this tab knows. */
  owner?: string;
  hasOrigin: boolean;
}

/** Names the work that a reload of this tab brings back. */
export const OWN_WORK = 'context-budget:work';
export const useSaveStatus = create<'saved' | 'saving' | 'failed'>(() => 'saved');

const SAVED_STATE = ['repo', 'edits', 'scenario', 'editing', 'lesson'] as const;
const PAGE = randomId();
/** Tells other tabs that stored work has changed hands, so that one which had it saves a copy at once. */
export const otherTabs = new BroadcastChannel('context-budget:saved-work');

const resumed = new WeakMap<Edits, Place>();
const places = new WeakMap<Origin, Place>();
let written: Place | undefined;
let [isSaving, isStale] = [false, false];

/** When a repository opens with these very edits, it goes on saving to where they came from. */
export function resumeAt(edits: Edits, place: Place): void {
  resumed.set(edits, place);
}

/** A folder dialog lists dependencies and git's objects too, and storing a file copies it. */
function worthKeeping(origin: Origin): OriginContent {
  if (origin.kind !== 'files') return origin;
  const isNeeded = (path: string): boolean =>
    path.endsWith('.md') || path === '.git/index' || !path.split('/').some(isSkippedFolder);
  return { kind: 'files', files: origin.files.filter(({ path }) => isNeeded(path)) };
}

async function write(repo: Origin, state: State): Promise<void> {
  const place = places.get(repo) ?? { id: randomId(), startedAt: Date.now(), hasOrigin: false };
  places.set(repo, (written = place));
  const work: SavedWork = {
    version: SAVED_WORK_VERSION,
    owner: PAGE,
    name: repo.name,
    kind: repo.kind === 'zip' ? 'zip' : 'folder',
    startedAt: place.startedAt,
    savedAt: Date.now(),
    edits: Object.entries(state.edits),
    scenario: JSON.stringify({ version: SCENARIO_VERSION, ...state.scenario }),
    editing: state.editing,
    lesson: state.lesson,
  };
  if (!(await replaceWork(place.id, place.owner, work))) {
    if (await readWork(place.id)) {
      const detail = 'From here on each tab saves its own copy. The start screen lists them.';
      notify({ tone: 'info', title: 'These edits are open in another tab too', detail });
    }
    places.set(repo, { id: randomId(), startedAt: place.startedAt, hasOrigin: false });
    return write(repo, state);
  }
  if (place.owner !== undefined && place.owner !== PAGE) otherTabs.postMessage(place.id);
  place.owner = PAGE;
  sessionStorage.setItem(OWN_WORK, place.id);
  if (!place.hasOrigin) await writeOrigin(place.id, worthKeeping(repo));
  place.hasOrigin = true;
}

async function sync(): Promise<void> {
  const state = useStore.getState();
  const repo = Object.keys(state.edits).length > 0 ? state.repo : undefined;
  if (written && written !== (repo && places.get(repo))) {
    const { id } = written;
    written = undefined;
    if (state.repo && !repo) places.delete(state.repo);
    sessionStorage.removeItem(OWN_WORK);
    if (await replaceWork(id, PAGE, undefined)) await removeWork(id);
  }
  if (repo) await write(repo, state);
}

function reportFailure(error: unknown): void {
  const cause = error instanceof Error && error.message ? `${error.message.replace(/\.$/, '')}. ` : '';
  const detail = `${cause}They are still in this tab: download the patch before you reload or close it.`;
  notify({ tone: 'error', title: 'Could not save your edits in this browser', detail, retry: () => void save(true) });
}

/** Saves at once, with no delay in which a reload could lose a keystroke. Changes made meanwhile are saved next. */
async function save(mayRepeatFailure = false): Promise<void> {
  isStale = true;
  if (isSaving) return;
  isSaving = true;
  const hadFailed = useSaveStatus.getState() === 'failed' && !mayRepeatFailure;
  if (!hadFailed) useSaveStatus.setState('saving', true);
  try {
    while (isStale) {
      isStale = false;
      await sync();
    }
    useSaveStatus.setState('saved', true);
  } catch (error) {
    const atStake = Object.keys(useStore.getState().edits).length > 0;
    useSaveStatus.setState(atStake ? 'failed' : 'saved', true);
    if (atStake && !hadFailed) reportFailure(error);
  }
  isSaving = false;
}

useStore.subscribe((state, earlier) => {
  const { repo, edits } = state;
  const place = repo !== earlier.repo && resumed.get(edits);
  if (repo && place) places.set(repo, place);
  const changed = SAVED_STATE.some((key) => state[key] !== earlier[key]);
  // An exported page brings edits of its own, which are no one's work until its reader changes them.
  const isAsExported = repo?.kind === 'snapshot' && !place && (repo !== earlier.repo || edits === earlier.edits);
  if (changed && (written || (Object.keys(edits).length > 0 && !isAsExported))) void save();
});

otherTabs.addEventListener('message', ({ data }) => data === written?.id && void save());

addEventListener('beforeunload', (event) => useSaveStatus.getState() !== 'saved' && event.preventDefault());
