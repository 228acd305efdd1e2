// Everything that watches the store or the browser starts here, and nothing starts by being imported.

import { endRefactor } from './edit/actions.ts';
import { LAST_WORKSPACE, OWN_WORK, watchWork } from './edit/saved/autosave.ts';
import { warmUp } from './engine/warm-up.ts';
import { openRepository, watchOrigins } from './intake/open.ts';
import { watchOriginals } from './intake/refresh.ts';
import { closeTable, watchTable } from './repositories/table.ts';
import { watchAddress } from './share/address-bar.ts';
import { IS_EXPORT, keepForOffline } from './share/hosting.ts';
import { exportedWorkspace } from './share/open-snapshot.ts';
import { notifyFailure, type State, useStore } from './state/store.ts';
import type { Origins } from './state/workspace.ts';

function hasStored(key: string): boolean {
  try {
    return sessionStorage.getItem(key) !== null;
  } catch {
    // A browser that forbids storage has nothing to bring back.
    return false;
  }
}

/** Most visits have nothing to bring back, and then load nothing more. */
async function restoreTab(isReload: boolean, exported?: Origins): Promise<boolean> {
  if (!hasStored(OWN_WORK) && !(isReload && hasStored(LAST_WORKSPACE))) return false;
  try {
    return await (await import('./edit/saved/resume.ts')).resumeTab(isReload, exported);
  } catch (error) {
    notifyFailure('Could not bring back your edits', error);
    return false;
  }
}

async function openFirst(): Promise<boolean> {
  const exported = IS_EXPORT ? exportedWorkspace() : undefined;
  watchWork(exported?.edits);
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const isReload = navigation?.type === 'reload';
  if (!isReload) closeTable();
  const isComplete = await restoreTab(isReload, exported);
  watchTable();
  if (exported && !useStore.getState().repo) await openRepository(exported);
  return isComplete;
}

/** Compare shows what was asked for last, so an edit or another side takes the place of picked commits. */
function closeCommitsOnChange(state: State, earlier: State): void {
  const isOther = state.edits !== earlier.edits || state.before !== earlier.before;
  if (isOther && state.commits && state.commits === earlier.commits) useStore.setState({ commits: undefined });
}

export function startUp(): void {
  useStore.subscribe(closeCommitsOnChange);
  watchOrigins();
  watchOriginals();
  useStore.subscribe((state, earlier) => state.repo !== earlier.repo && endRefactor());
  void watchAddress(openFirst);
  if (IS_EXPORT) return;
  // Whatever fails here fails again, with a message, when it is needed.
  warmUp().catch(() => undefined);
  if (import.meta.env.PROD) keepForOffline();
}
