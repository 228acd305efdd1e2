import { Link2, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../ui/Button.tsx';
import styles from './AwaitedCard.module.css';
import { useAwaited } from './go.ts';

/** Asks for the repository that a link was made on. */
export function AwaitedCard(): ReactElement | null {
  const awaited = useAwaited();
  if (!awaited) return null;
  const { name, before } = awaited;
  return (
    <aside aria-label="Link" className={styles.card}>
      <Link2 aria-hidden />
      <div role="status">
        <strong>Drop {before === undefined ? name : `${before} and ${name}`} to open this link</strong>
        <p>A link holds no files. Its view and scenario apply as soon as the zip or folder is open.</p>
      </div>
      <IconButton icon={X} label="Forget this link" onClick={() => useAwaited.setState(undefined, true)} />
    </aside>
  );
}
