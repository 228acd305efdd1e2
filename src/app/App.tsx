import type { ReactElement } from 'react';
import { DropTarget } from './intake/DropTarget.tsx';
import { NoticeCard, OpeningCard } from './intake/StatusCards.tsx';
import { StartScreen } from './start/StartScreen.tsx';
import { useStore } from './state/store.ts';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';
import { useWorkspace } from './workspace/load.ts';

const TO_TIMELINE = {
  label: 'Back to the timeline',
  take: (): void =>
    useStore.setState({ view: 'timeline', cursor: 0, selection: undefined, editing: undefined, presenting: false }),
};

export function App(): ReactElement {
  const repo = useStore((state) => state.repo);
  const loaded = useWorkspace();
  return (
    <>
      <ErrorBoundary key={repo?.id} exit={TO_TIMELINE}>
        {repo && loaded.Workspace ? <loaded.Workspace /> : <StartScreen />}
      </ErrorBoundary>
      <DropTarget />
      <OpeningCard />
      <NoticeCard />
    </>
  );
}
