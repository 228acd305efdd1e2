import { isLessonId } from '../../../insights/lessons/titles.ts';
import { fileAt } from '../../../repo/browser/imported-dependencies.ts';
import { InputError } from '../../../repo/input-error.ts';
import { parseScenario } from '../../../session/scenario-file.ts';
import type { Scenario } from '../../../session/scenario.ts';
import type { OriginContent } from '../../../worker/origin.ts';
import { openInto } from '../../intake/open.ts';
import { notify } from '../../state/store.ts';
import { resumeAt } from './autosave.ts';
import { parseSavedWork } from './parse.ts';
import { readOrigin, readWork, type SavedWork } from './shelf.ts';

/** A scenario that no longer reads, as when its model is retired, must not keep anyone from their edits. */
function scenarioOf(work: SavedWork): { scenario?: Scenario } {
  try {
    return { scenario: parseScenario(work.scenario) };
  } catch (error) {
    if (error instanceof InputError) return {};
    throw error;
  }
}

/** A folder is read anew, and an edit replaces a whole file, so it would take back what changed there meanwhile. */
async function warnOfNewerFiles(folder: FileSystemDirectoryHandle, { edits, startedAt }: SavedWork): Promise<void> {
  const newer: string[] = [];
  for (const [path] of edits) {
    const file = await fileAt(folder, path)
      .then((handle) => handle.getFile())
      .catch(() => undefined);
    if (file && file.lastModified > startedAt) newer.push(`\`${path}\``);
  }
  if (newer.length === 0) return;
  const detail = `${newer.join(', ')}. Your version replaces the one on disk: look at its Changes before you use the patch.`;
  notify({ tone: 'error', title: 'Edited files have changed on disk', detail });
}

/** Opens saved work, on `chosen` if the user gave the repository again. Resolves to whether it is open. */
export async function resume(id: string, chosen?: OriginContent): Promise<boolean> {
  const stored = await readWork(id);
  if (stored === undefined) return false;
  const work = parseSavedWork(stored);
  const repository = chosen ?? (await readOrigin(id));
  if (!repository) return false;
  if (repository.kind === 'handle') {
    // The browser asks only after a click, so a reload may have to leave it to the start screen.
    const { handle } = repository;
    const access = await (navigator.userActivation.isActive ? handle.requestPermission() : handle.queryPermission());
    if (access !== 'granted') return false;
  }

  const edits = Object.fromEntries(work.edits);
  resumeAt(edits, { id, owner: work.owner, startedAt: work.startedAt, hasOrigin: !chosen });
  const lesson = work.lesson && isLessonId(work.lesson.id) ? work.lesson : undefined;
  const state = { edits, editing: work.editing, lesson, ...scenarioOf(work) };
  const opened = await openInto('repo', { name: work.name, repository }, state);
  if (opened && repository.kind === 'handle') await warnOfNewerFiles(repository.handle, work);
  return opened;
}
