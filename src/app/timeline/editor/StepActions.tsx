import { ArrowLeft, ArrowRight, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { moveStep, removeStep } from '../../state/steps.ts';
import { moveCursor, useStore } from '../../state/store.ts';
import { IconButton } from '../../ui/Button.tsx';
import { useKeys } from '../../ui/use-keys.ts';

/** Moves or removes the step at the cursor. */
export function StepActions(): ReactElement | null {
  const cursor = useStore((state) => state.cursor);
  const last = useStore((state) => state.scenario.steps.length);
  const shift = (by: number) => (): void => {
    if (cursor === 0 || cursor + by === 0) return;
    moveStep(cursor, cursor + by);
    moveCursor(cursor + by);
  };
  const remove = (): void => removeStep(cursor);
  useKeys({ '[': shift(-1), ']': shift(1), Delete: remove, Backspace: remove });
  if (cursor === 0) return null;
  return (
    <>
      <IconButton icon={ArrowLeft} label="Move step earlier" shortcut="[" disabled={cursor === 1} onClick={shift(-1)} />
      <IconButton
        icon={ArrowRight}
        label="Move step later"
        shortcut="]"
        disabled={cursor === last}
        onClick={shift(1)}
      />
      <IconButton icon={Trash2} label="Remove step" shortcut="Delete" onClick={remove} />
    </>
  );
}
