import type { ReactElement } from 'react';
import { DropTarget } from './intake/DropTarget.tsx';
import { NoticeCard, OpeningCard } from './intake/StatusCards.tsx';
import { StartScreen } from './start/StartScreen.tsx';
import { useStore } from './state/store.ts';
import { useWorkspace } from './workspace/load.ts';

export function App(): ReactElement {
  const repo = useStore((state) => state.repo);
  const loaded = useWorkspace();
  return (
    <>
      {repo && loaded.Workspace ? <loaded.Workspace key={repo.id} /> : <StartScreen />}
      <DropTarget />
      <OpeningCard />
      <NoticeCard />
    </>
  );
}
