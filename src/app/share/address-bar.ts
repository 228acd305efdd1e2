import { shallow } from 'zustand/shallow';
import { FRESH, notify, notifyFailure, useStore } from '../state/store.ts';
import { goToLink, goToVisit, isOpen, useAwaited } from './go.ts';
import { parseLink } from './link.ts';
import { addressOf, isPacked, namedOf, packOpenScenario, type Visit, visitOf } from './visit.ts';

/** Safari allows 100 changes of the address in 30 seconds. */
const SETTLE_MS = 350;
/** More than a browser keeps in a tab's history. */
const VISITS_KEPT = 200;

/** A run of changes of one kind, other than `page`, shares an entry in the history. */
type Change = 'page' | 'looking' | 'scenario';

const visits = new Map<number, Visit>();
let latest = visitOf(useStore.getState());
let lastChange: Change = 'page';
let settling: ReturnType<typeof setTimeout> | undefined;
let arrivals = 0;

function changeBetween(from: Visit, to: Visit): Change | undefined {
  const pageOf = ({ repo, before, position: { view, swapped, presenting, lesson } }: Visit): unknown[] => {
    return [repo, before, view, swapped, presenting, lesson?.id, lesson?.page];
  };
  if (!shallow(pageOf(from), pageOf(to))) return 'page';
  if (from.scenario !== to.scenario) return 'scenario';
  return shallow(from.position, to.position) ? undefined : 'looking';
}

function write(method: 'pushState' | 'replaceState'): void {
  clearTimeout(settling);
  settling = undefined;
  const id = method === 'replaceState' && visits.has(history.state) ? (history.state as number) : Math.random();
  visits.set(id, latest);
  for (const stale of [...visits.keys()].slice(0, -VISITS_KEPT)) visits.delete(stale);
  try {
    history[method](id, '', addressOf(latest));
  } catch {
    // The browser's rate limit. The address catches up once things are quiet.
    settle();
  }
}

/** Brings the current entry up to date when the changes pause, so that scrubbing and typing cost nothing. */
function settle(): void {
  clearTimeout(settling);
  settling = setTimeout(() => {
    write('replaceState');
    completeAddress();
  }, SETTLE_MS);
}

function completeAddress(): void {
  const { repo, scenario } = latest;
  if (!repo || isPacked(scenario)) return;
  packOpenScenario().then(
    () => arrivals === 0 && latest.scenario === scenario && write('replaceState'),
    // A scenario that cannot be worked out is reported by the views.
    () => undefined,
  );
}

function record(visit: Visit): void {
  const change = changeBetween(latest, visit);
  if (!change || (!visit.repo && location.hash === '')) return;
  const continues = change !== 'page' && change === lastChange;
  // Two repositories that are dropped together open one after the other.
  const completesPair = lastChange === 'page' && visit.repo === latest.repo && !latest.before && visit.before;
  if (!continues && settling !== undefined) write('replaceState');
  [latest, lastChange] = [visit, change];
  if (!continues) write(completesPair ? 'replaceState' : 'pushState');
  settle();
}

/** Runs a change that the address asked for, which makes no new entry. A failure leaves the address as it is. */
async function arrive(go: () => Promise<void>): Promise<void> {
  clearTimeout(settling);
  settling = undefined;
  useAwaited.setState(undefined, true);
  arrivals++;
  try {
    await go();
  } catch (error) {
    notifyFailure('Could not open this link', error, () => void arrive(go));
  }
  const earlier = latest;
  [latest, lastChange] = [visitOf(useStore.getState()), 'page'];
  if (--arrivals > 0 || !latest.repo || useAwaited.getState()) return;
  // A link that was turned down leaves the address at once, or a reload would follow it again.
  if (!changeBetween(earlier, latest)) write('replaceState');
  settle();
}

function applyAwaited(): void {
  const { repo } = useStore.getState();
  const awaited = useAwaited.getState();
  if (!awaited || !repo) return;
  if ('sample' in namedOf(repo)) return useAwaited.setState(undefined, true);
  void arrive(async () => awaited.apply());
  if (repo.name === awaited.name) return;
  const detail = `It was made on \`${awaited.name}\`. Undo brings back the scenario made for this repository.`;
  notify({ tone: 'info', title: `Showing the link on ${repo.name}`, detail });
}

function followHistory(): Promise<void> {
  return arrive(async () => {
    const visit = visits.get(history.state);
    const link = visit ? undefined : parseLink(location.hash);
    await (link ? goToLink(link) : goToVisit(visit ?? visitOf(FRESH)));
  });
}

/**
 * Keeps the address and the workspace in step. `open` runs first and may open something without a link's help;
 * it resolves to the fragment to follow if the address has none.
 */
export function watchAddress(open: () => Promise<string | undefined>): Promise<void> {
  useStore.subscribe((state, earlier) => {
    if (arrivals === 0 && state.repo !== earlier.repo) applyAwaited();
    if (arrivals === 0) record(visitOf(state));
  });
  addEventListener('popstate', () => void followHistory());
  return arrive(async () => {
    const fallback = await open();
    const link = parseLink(location.hash) ?? parseLink(fallback ?? '');
    const isRestored = Object.keys(useStore.getState().edits).length > 0;
    if (link) await goToLink(link, isRestored && isOpen('repo', link.repo));
  });
}
