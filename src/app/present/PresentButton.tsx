import { Presentation } from 'lucide-react';
import type { ReactElement } from 'react';
import { useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { useKeys } from '../ui/use-keys.ts';
import { enterFullScreen } from './full-screen.ts';

function present(): void {
  enterFullScreen();
  useStore.setState({ presenting: true });
}

export function PresentButton(): ReactElement {
  useKeys({ p: present });
  return (
    <Button look="quiet" icon={Presentation} title="Present (P)" onClick={present}>
      Present
    </Button>
  );
}
