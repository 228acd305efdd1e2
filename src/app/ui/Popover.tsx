import { Popover as Primitive } from 'radix-ui';
import { type ReactElement, type ReactNode, useState } from 'react';
import styles from './overlays.module.css';

interface PopoverProps {
  readonly trigger: ReactElement;
  readonly label: string;
  readonly width: number;
  readonly children: (close: () => void) => ReactNode;
}

export function Popover({ trigger, label, width, children }: PopoverProps): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <Primitive.Root open={open} onOpenChange={setOpen}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          aria-label={label}
          className={styles.floating}
          style={{ width }}
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          {children(() => setOpen(false))}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
