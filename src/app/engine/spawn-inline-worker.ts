// oxlint-disable-next-line import/default -- Vite makes the default export.
import InlineWorker from '../../worker/main.ts?worker&inline';

/** Takes the place of spawn-worker.ts in the single-file build. */
export function spawnWorker(): Worker {
  return new InlineWorker();
}
