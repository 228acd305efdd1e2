import type { Origin } from '../../worker/origin.ts';
import { mayLeaveEdits } from '../edit/leave.ts';
import { addOrigin, ask, connect, interrupt, releaseOrigin, useProgress } from '../engine/client.ts';
import { change } from '../state/history.ts';
import { currentSubject, FRESH, notify, notifyFailure, type State, useStore } from '../state/store.ts';
import { loadWorkspace } from '../workspace/load.ts';
import type { Incoming } from './incoming.ts';

/** The places in the state that hold something the user opened. */
const SLOTS = ['repo', 'before', 'home', 'managed'] as const;
export type Slot = (typeof SLOTS)[number];

useStore.subscribe((state, earlier) => {
  for (const origin of SLOTS.flatMap((slot) => earlier[slot] ?? [])) {
    if (!SLOTS.some((slot) => state[slot] === origin)) releaseOrigin(origin.id);
  }
});

/** Fetches what opening will need, while the user is still reaching for a file. */
export function warmUp(): void {
  connect();
  loadWorkspace().catch(() => undefined);
}

/** Shows progress for as long as a job runs. A failure leaves what was open as it was. */
async function whileOpening(name: string, job: () => Promise<void>): Promise<boolean> {
  if (useStore.getState().opening !== undefined) interrupt();
  useProgress.setState(undefined, true);
  useStore.setState({ opening: name, notice: undefined });
  try {
    await job();
    return true;
  } catch (error) {
    notifyFailure(`Could not open ${name}`, error, () => void whileOpening(name, job));
    return false;
  } finally {
    useStore.setState(({ opening }) => ({ opening: opening === name ? undefined : opening }));
  }
}

async function freshState(repo: Origin, overrides: Partial<State>): Promise<Partial<State>> {
  const { ref, scenario } = currentSubject();
  const blank = { model: scenario.model, steps: [] };
  const subject = {
    ref: { repo: repo.id, home: ref.home, managed: ref.managed, edits: overrides.edits ?? {} },
    scenario: blank,
  };
  const [first] = await Promise.all([
    overrides.scenario ? ask('canOpen', subject, []).then(() => blank) : ask('defaultScenario', subject, []),
    loadWorkspace(),
  ]);
  // Asked last, so that a file that cannot be opened asks nothing, and what was typed meanwhile counts too.
  useStore.setState({ opening: undefined });
  if (!(await mayLeaveEdits(`open ${repo.name}`))) throw new DOMException('Cancelled.', 'AbortError');
  return { ...FRESH, repo, scenario: first };
}

async function stateWith(slot: Exclude<Slot, 'repo'>, origin: Origin): Promise<Partial<State>> {
  const { ref, scenario } = currentSubject();
  const trial = slot === 'before' ? { ...ref, repo: origin.id, edits: {} } : { ...ref, [slot]: origin.id };
  await ask('canOpen', { ref: trial, scenario }, []);
  return { [slot]: origin, ...(slot === 'before' && { view: 'compare' }) };
}

function originOf(incoming: Incoming): Origin {
  return addOrigin(
    incoming.name,
    'repository' in incoming ? incoming.repository : { kind: 'zip', blob: incoming.script },
  );
}

/**
 * Opens a repository, or adds one of the things that go with the open one, and sets `overrides` in the same moment.
 * Resolves to false if that fails, or if the user would rather stay with their edits.
 */
export function openInto(slot: Slot, incoming: Incoming, overrides: Partial<State> = {}): Promise<boolean> {
  return whileOpening(incoming.name, async () => {
    const origin = originOf(incoming);
    try {
      const state = await (slot === 'repo' ? freshState(origin, overrides) : stateWith(slot, origin));
      useStore.setState({ ...state, ...overrides });
    } catch (error) {
      releaseOrigin(origin.id);
      throw error;
    }
  });
}

/** Neither takes the place of what is open unless both can be opened. */
function openPair(earlier: Incoming, later: Incoming): Promise<boolean> {
  return whileOpening(`${earlier.name} and ${later.name}`, async () => {
    const [before, repo] = [originOf(earlier), originOf(later)];
    try {
      const compared = await stateWith('before', before);
      useStore.setState({ ...(await freshState(repo, {})), ...compared });
    } catch (error) {
      for (const { id } of [before, repo]) releaseOrigin(id);
      throw error;
    }
  });
}

async function playScript(script: File): Promise<void> {
  if (!useStore.getState().repo) {
    notify({
      tone: 'error',
      title: `${script.name} needs a repository`,
      detail: 'Drop the repository with it, or before it.',
    });
    return;
  }
  await whileOpening(script.name, async () => {
    const { scenario, remark } = await ask('readScript', currentSubject(), [script]);
    change({ scenario });
    useStore.setState({ cursor: 0, notice: { tone: 'info', title: `Playing ${script.name}`, detail: remark } });
  });
}

/** Makes sense of a drop: one repository opens, two are compared, and a scenario or transcript plays on them. */
export async function receive(incoming: readonly Incoming[]): Promise<void> {
  const [first, second, third] = incoming.filter((item) => 'repository' in item);
  if (third) {
    notify({
      tone: 'error',
      title: 'Too many things to open',
      detail: 'Drop one zip or folder, or two to compare them.',
    });
    return;
  }
  if (first && !(await (second ? openPair(first, second) : openInto('repo', first)))) return;
  const script = incoming.find((item) => 'script' in item);
  if (script) await playScript(script.script);
}

export function closeRepository(): void {
  mayLeaveEdits('close it').then(
    (agreed) => agreed && useStore.setState({ ...FRESH, repo: undefined }),
    (error: unknown) => notifyFailure('Could not close the repository', error),
  );
}
