import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ReactElement, type ReactNode, useState } from 'react';
import { IconButton } from './Button.tsx';
import styles from './overlays.module.css';

interface DialogProps {
  readonly title: string;
  readonly description: ReactNode;
  readonly onClose: () => void;
  readonly width?: number;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, description, onClose, width = 520, actions, children }: DialogProps): ReactElement {
  const [opener] = useState(document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className={styles.scrim} />
        <Primitive.Content
          className={styles.dialog}
          style={{ width }}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <div className={styles.dialogHead}>
            <Primitive.Title>{title}</Primitive.Title>
            <Primitive.Description>{description}</Primitive.Description>
            <IconButton icon={X} label="Close" onClick={onClose} />
          </div>
          {children && <div className={styles.dialogBody}>{children}</div>}
          {actions && <div className={styles.dialogActions}>{actions}</div>}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
