import { type ReactElement, useState } from 'react';
import { Button } from '../ui/Button.tsx';
import styles from './setup.module.css';

interface PasteBoxProps {
  readonly label: string;
  /** Rejects with the cause if the text cannot be used. The text then stays in the box. */
  readonly onUse: (text: string) => Promise<void>;
}

export function PasteBox({ label, onUse }: PasteBoxProps): ReactElement {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  function use(): void {
    setProblem(undefined);
    onUse(text).then(
      () => setText(''),
      ({ message }: Error) => setProblem(message),
    );
  }
  return (
    <div className={styles.paste}>
      <textarea
        aria-label={label}
        placeholder={label}
        rows={2}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Button disabled={text.trim() === ''} onClick={use}>
        Use
      </Button>
      {problem && <p role="alert">{problem}</p>}
    </div>
  );
}
