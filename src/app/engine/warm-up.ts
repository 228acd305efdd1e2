// Code runs several times slower the first time. Choosing a file takes seconds, so meanwhile the worker opens a sample
// that is never shown, and the user's own repository finds all the code fetched and compiled.

import type { QueryName } from '../../worker/api.ts';
import { fetchSample } from '../intake/open.ts';
import { withOrigins } from '../intake/refresh.ts';
import { subjectOf, useStore } from '../state/store.ts';
import { EMPTY_WORKSPACE } from '../state/workspace.ts';
import { ask } from './client.ts';

const IDLE_MS = 250;
const QUESTIONS = ['canOpen', 'firstAnswers', 'tour', 'findings'] satisfies QueryName[];

function isIdle(): boolean {
  const { opening, repo } = useStore.getState();
  return opening === undefined && !repo;
}

/** It gives way to the user after any question. */
export async function warmUp(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
  const repo = isIdle() && (await fetchSample('harbor-refactored'));
  if (!repo) return;
  await withOrigins({ repo }, async () => {
    for (const name of QUESTIONS) if (isIdle()) await ask(name, subjectOf({ ...EMPTY_WORKSPACE, repo }), []);
  });
}
