import { ClipboardPaste, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { formatNumber } from '../../common/format.ts';
import { withoutMarks } from '../../common/sentence.ts';
import type { Unknown } from '../../session/session.ts';
import { ask } from '../engine/client.ts';
import { currentSubject, useStore } from '../state/store.ts';
import { IconButton } from '../ui/Button.tsx';
import { Badge } from '../ui/marks.tsx';
import { Sentence } from '../ui/Sentence.tsx';
import { give } from './given.ts';
import { PasteBox } from './PasteBox.tsx';
import styles from './setup.module.css';

const MOST_DIGITS = 7;

/** Lets the user type the size of something that files cannot tell, or paste the thing itself. */
export function UnknownField({
  unknown: { id, kind, label, assumedTokens },
}: {
  readonly unknown: Unknown;
}): ReactElement {
  const given = useStore((state) => state.scenario.given?.[id]);
  const [pasting, setPasting] = useState(false);
  const name = withoutMarks(label);

  function type(value: string): void {
    const digits = value.replace(/\D/g, '').slice(0, MOST_DIGITS);
    give({ [id]: digits ? { tokens: Number(digits) } : undefined }, id);
  }

  async function paste(text: string): Promise<void> {
    if (kind === 'mcp-tools') await ask('checkToolsList', currentSubject(), [text]);
    give({ [id]: { text } });
    setPasting(false);
  }

  return (
    <div role="group" aria-label={name} className={styles.unknown}>
      <p>
        <Sentence text={label} />
      </p>
      {given && 'text' in given ? (
        <Badge tone="good">pasted</Badge>
      ) : (
        <label className="faint">
          <input
            aria-label={`Tokens: ${name}`}
            className="figure"
            inputMode="numeric"
            placeholder={assumedTokens === undefined ? 'unknown' : formatNumber(assumedTokens)}
            value={given?.tokens ?? ''}
            onChange={(event) => type(event.target.value)}
          />{' '}
          tokens
        </label>
      )}
      {given ? (
        <IconButton icon={X} label="Forget this answer" onClick={() => give({ [id]: undefined })} />
      ) : (
        kind !== 'assumption' && (
          <IconButton
            icon={ClipboardPaste}
            label="Paste it instead"
            aria-expanded={pasting}
            onClick={() => setPasting(!pasting)}
          />
        )
      )}
      {pasting && (
        <PasteBox
          label={kind === 'mcp-tools' ? "Paste the server's reply to tools/list" : 'Paste the text'}
          onUse={paste}
        />
      )}
    </div>
  );
}
