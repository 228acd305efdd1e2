import { openNewPage, SHOP, zipped } from '../state/test-workspace.ts';
import { beforeEach, expect, test, vi } from 'vitest';
import { ask } from '../engine/client.ts';
import { changeScenario, insertStep, undo } from '../state/history.ts';
import { currentSubject, useStore } from '../state/store.ts';
import { receive } from './receive.ts';

/** The slow work, and the code of later questions, in the order in which they are reached. */
const reached = vi.hoisted(() => []);
vi.mock('../../analysis/paths/path-costs.ts', async (original) => {
  const real = await original();
  const noted =
    (name) =>
    (...args) => (reached.push('pricing'), real[name](...args));
  return { ...real, pathCosts: noted('pathCosts'), worstRead: noted('worstRead') };
});
vi.mock('../../worker/queries/scenario.ts', (original) => (reached.push('scenario'), original()));
vi.mock('../../worker/queries/findings.ts', (original) => (reached.push('findings'), original()));
vi.mock('../../worker/queries/share.ts', (original) => (reached.push('share'), original()));

const steps = () => useStore.getState().scenario.steps;

/** Drops a repository, and acts at the moment when it is first shown. */
async function dropAnd(act) {
  const stop = useStore.subscribe(({ repo }) => repo && (stop(), act()));
  await receive([zipped('shop', SHOP)]);
}

beforeEach(openNewPage);

test('the start is shown before a path is priced or later code is loaded, and the tour leaves it as it is', async () => {
  let first;
  await dropAnd(() => (first = { reached: [...reached], steps: steps(), subject: currentSubject() }));
  expect(first).toMatchObject({ reached: [], steps: [] });
  expect([...new Set(reached)]).toEqual(['scenario', 'pricing']);
  expect(steps()).toContainEqual({ read: 'api/users.ts' });
  expect(useStore.getState().past).toEqual([]);
  const [start, whole] = [await ask('overview', first.subject, []), await ask('overview', currentSubject(), [])];
  expect(start.summary.startTokens).toBeGreaterThan(0);
  expect(start.session.steps).toEqual(whole.session.steps.slice(0, 1));
  expect(start.sentences).toEqual(whole.sentences);
});

test('a step added before the tour has come stays, and undoing it brings the tour', async () => {
  await dropAnd(() => queueMicrotask(() => insertStep({ spend: 5 })));
  expect(steps()).toEqual([{ spend: 5 }]);
  undo();
  await vi.waitFor(() => expect(steps()).toContainEqual({ compact: true }));
});

test('a model picked before the tour has come stays with it', async () => {
  await dropAnd(() => queueMicrotask(() => changeScenario({ model: 'claude-haiku-5-5' })));
  expect(useStore.getState().scenario.model).toBe('claude-haiku-5-5');
  expect(steps()).toContainEqual({ compact: true });
});

test('the table of sources gives a chain of imports by its last step', async () => {
  await receive([zipped('chain', { 'CLAUDE.md': '@a.md', 'a.md': 'A\n@b.md', 'b.md': 'B' })]);
  const rows = await ask('sources', currentSubject(), []);
  expect(rows.find(({ id }) => id === 'b.md').reason).toEqual(['`a.md` imports it on line 2.']);
  expect(rows.find(({ id }) => id === 'CLAUDE.md').reason).toHaveLength(1);
});
