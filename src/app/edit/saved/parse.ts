import * as v from 'valibot';
import { InputError } from '../../../repo/input-error.ts';
import { SAVED_WORK_VERSION, type SavedWork } from './shelf.ts';

const SAVED_WORK = v.object({
  version: v.literal(SAVED_WORK_VERSION),
  owner: v.string(),
  name: v.string(),
  kind: v.picklist(['zip', 'folder']),
  startedAt: v.number(),
  savedAt: v.number(),
  edits: v.array(v.tuple([v.string(), v.union([v.string(), v.null(), v.object({ copyOf: v.string() })])])),
  scenario: v.string(),
  editing: v.optional(v.string()),
  lesson: v.optional(v.object({ id: v.string(), page: v.number() })),
});

export function parseSavedWork(stored: unknown): SavedWork {
  if (v.is(SAVED_WORK, stored)) return stored;
  const isNewer = v.is(v.object({ version: v.pipe(v.number(), v.gtValue(SAVED_WORK_VERSION)) }), stored);
  throw new InputError(
    isNewer
      ? 'They were saved by a newer version of Context Budget, and are left as they are for it.'
      : 'What this browser has stored is damaged.',
  );
}
