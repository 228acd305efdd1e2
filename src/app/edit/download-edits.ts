import { ask } from '../engine/client.ts';
import { currentSubject, notify, notifyFailure, useStore } from '../state/store.ts';
import { download } from '../ui/download.ts';

const FORMATS = {
  patch: { ending: '.patch', type: 'text/x-diff', next: (file: string) => `run \`git apply ${file}\`` },
  zip: { ending: '-edits.zip', type: 'application/zip', next: () => 'unpack it' },
} as const;

/** Resolves to whether it worked. */
export async function downloadEdits(format: keyof typeof FORMATS): Promise<boolean> {
  const { ending, type, next } = FORMATS[format];
  // The name goes into a command that people paste.
  const file = (useStore.getState().repo?.name ?? '').replace(/^\W+/, '').replace(/[^\w.-]+/g, '-') || 'repository';
  try {
    download(file + ending, await ask('editsAs', currentSubject(), [format]), type);
    notify({
      tone: 'info',
      title: `Downloaded ${file}${ending}`,
      detail: `At the repository's root, ${next(file + ending)}.`,
    });
    return true;
  } catch (error) {
    notifyFailure(`Could not make the ${format}`, error, () => void downloadEdits(format));
    return false;
  }
}
