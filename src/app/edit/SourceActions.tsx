import { Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { useAnswer } from '../engine/use-answer.ts';
import { Button } from '../ui/Button.tsx';
import { openEditor } from './actions.ts';
import { RefactorMenu } from './refactor/RefactorMenu.tsx';

export function SourceActions({ source }: { readonly source: string }): ReactElement | null {
  const actions = useAnswer('sourceActions', source).data;
  if (!actions) return null;
  return (
    <>
      <RefactorMenu path={actions.path} kinds={actions.refactors} />
      <Button icon={Pencil} onClick={() => openEditor(actions.path)}>
        Edit
      </Button>
    </>
  );
}
