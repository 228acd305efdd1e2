import { notifyFailure } from '../state/store.ts';
import { OWN_WORK } from './saved/autosave.ts';

let restored: Promise<boolean> | undefined;

async function restore(): Promise<boolean> {
  const id = sessionStorage.getItem(OWN_WORK);
  if (id === null) return false;
  try {
    return await (await import('./saved/resume.ts')).resume(id);
  } catch (error) {
    notifyFailure('Could not bring back your edits', error);
    return false;
  }
}

/** After a reload, reopens what this tab was editing. Resolves to whether it did, however often it is called. */
export function restoreSavedWork(): Promise<boolean> {
  // A browser that forbids storage has nothing to bring back.
  return (restored ??= restore().catch(() => false));
}
