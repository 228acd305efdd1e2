// How components get figures: each asks the worker a named question, and equal questions share one answer.

import { keepPreviousData, QueryCache, QueryClient, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useShallow } from 'zustand/shallow';
import type { Session } from '../../model/session.ts';
import type { Answer, QueryArgs, QueryName, Subject } from '../../worker/api.ts';
import type { Answers } from '../../worker/queries/query.ts';
import { notifyFailure, projectRefOf, useClient, useStore } from '../state/store.ts';
import { awaitsTour, type Workspace } from '../state/workspace.ts';
import { ask, turnOf } from './client.ts';

function askAgain(): void {
  void answers.refetchQueries({ type: 'active', predicate: ({ state }) => state.status === 'error' });
}

const answers: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: (error) => notifyFailure('This could not be worked out', error, askAgain) }),
  defaultOptions: {
    queries: {
      // An answer depends on its key alone, and needs no network.
      staleTime: Infinity,
      networkMode: 'always',
      gcTime: 10_000,
      // Cancelling a drop ends the worker, and with it any question about the repository that stays open.
      retry: (_, error) => error.name === 'AbortError',
      retryDelay: 0,
      structuralSharing: false,
    },
  },
});

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** State is immutable, so identity stands in for content, and no render hashes a long scenario or an edit. */
function serialOf(value: object): number {
  if (!serials.has(value)) serials.set(value, ++lastSerial);
  return serials.get(value) ?? 0;
}

function keyOf(name: QueryName, { ref, scenario }: Subject, args: readonly unknown[]): unknown[] {
  return [name, { ...ref, edits: ref.edits && serialOf(ref.edits) }, serialOf(scenario), args];
}

/** These take long, and would have to be asked again once the tour is there. */
const AFTER_TOUR: ReadonlySet<QueryName> = new Set(['worstRead', 'skillsCut', 'findings', 'costlyFindings']);

/** Keeps answers that came before their questions, so that what shows them is drawn whole and waits behind nothing. */
export function keepAnswers(subject: Subject, given: Answers): void {
  for (const [name, answer] of Object.entries(given))
    answers.setQueryData(keyOf(name as QueryName, subject, []), answer);
}

/** Asks the worker about the open project and scenario. The last answer stays in place until the next one comes. */
export function useAnswer<Name extends QueryName>(name: Name, ...args: QueryArgs<Name>): UseQueryResult<Answer<Name>> {
  return useAnswerAbout(projectRefOf, name, ...args);
}

/** The same about another project. */
export function useAnswerAbout<Name extends QueryName>(
  refOf: (workspace: Workspace) => Subject['ref'],
  name: Name,
  ...args: QueryArgs<Name>
): UseQueryResult<Answer<Name>> {
  const ref = useStore(useShallow(refOf));
  const scenario = useStore((state) => state.scenario);
  const enabled = useStore((state) => !(AFTER_TOUR.has(name) && awaitsTour(state)));
  return useQuery(
    {
      queryKey: keyOf(name, { ref, scenario }, args),
      enabled,
      queryFn: ({ signal }) => turnOf(name).then(() => ask(name, { ref, scenario }, args, signal)),
      placeholderData: keepPreviousData,
    },
    answers,
  );
}

/** The id of the model that the figures are for: the user's pick, or else what the settings choose. */
export function useModel(): string {
  const { defaultModel } = useClient();
  return useAnswer('models').data?.inUse.model ?? defaultModel;
}

/** Whether a session has only its start because the tour is still being made or played. */
export function useIsTourComing(session: Session): boolean {
  return useStore((state) => state.stepsAreTour && session.steps.length === 1);
}
