import { FilePlus, Lock, RotateCcw, Trash2, X } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import { formatChange, formatNumber } from '../../common/format.ts';
import { editOf } from '../../edit/edit-list.ts';
import type { OpenFile } from '../../edit/open-file.ts';
import { type Splice, spliceSaved } from '../../formats/saved-text.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { notifyFailure, type State, useStore } from '../state/store.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { EmptyState, Segments, Spacer } from '../ui/controls.tsx';
import { Badge, PathLabel, Sentence } from '../ui/marks.tsx';
import { TextDiff } from '../ui/TextDiff.tsx';
import { discardFile, openEditor, textOf, writeFile } from './actions.ts';
import { RefactorMenu } from './buttons.tsx';
import type { Editor } from './create-editor.ts';
import styles from './EditPanel.module.css';

interface TextEditorProps {
  readonly file: OpenFile;
  readonly line: number;
  readonly onCursor: (line: number) => void;
}

/** The store holds the text as saved; CodeMirror shows it, and reports what was typed. */
function TextEditor({ file, line, onCursor }: TextEditorProps): ReactElement {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(undefined);
  const text = useStore((state) => textOf(file, state));
  const readOnly = file.readOnly !== undefined;

  const onEdit = useEffectEvent((splices: readonly Splice[], burst: string) =>
    writeFile(file, spliceSaved(textOf(file) ?? '', splices), burst),
  );
  const present = useEffectEvent(() => ({ path: file.path, saved: textOf(file) ?? '', line, onCursor }));
  useEffect(() => {
    let wanted = true;
    import('./create-editor.ts').then(
      ({ createEditor }) => {
        if (!wanted || !parent.current) return;
        editor.current = createEditor(parent.current, {
          ...present(),
          readOnly,
          onEdit: (...edit) => onEdit(...edit),
        });
      },
      (error: unknown) => notifyFailure('Could not load the editor', error),
    );
    return () => {
      wanted = false;
      editor.current?.destroy();
      editor.current = undefined;
    };
  }, [readOnly]);

  const refresh = useEffectEvent(() => editor.current?.show(textOf(file) ?? ''));
  useEffect(() => refresh(), [text]);
  return <div ref={parent} className="fill" />;
}

const TABS = [
  { value: 'text', label: 'Text' },
  { value: 'changes', label: 'Changes' },
] as const;

/** The line that the inspector was showing, when the editor opens on the same file. */
function lineInSight({ selection, editing }: State): number {
  return typeof selection?.line === 'number' && selection.source.split('#')[0] === editing ? selection.line : 1;
}

function StartFigure(): ReactElement | null {
  const start = useAnswer('startAgainstOriginal').data;
  if (!start) return null;
  const change = start.after - start.before;
  return (
    <footer className={styles.foot} data-start={start.after}>
      Your files at start
      <Spacer />
      {change !== 0 && <span className="figure faint">{formatNumber(start.before)} →</span>}
      <strong className="figure">{formatNumber(start.after)}</strong>
      {change !== 0 && <Badge tone={change < 0 ? 'good' : 'warn'}>{formatChange(change)}</Badge>}
    </footer>
  );
}

function Missing({ file, edited }: { readonly file: OpenFile; readonly edited: boolean }): ReactElement {
  return (
    <EmptyState title={edited ? 'You have deleted or moved this file' : 'There is no such file'}>
      {edited ? (
        <Button icon={RotateCcw} onClick={() => discardFile(file.path)}>
          Bring it back
        </Button>
      ) : (
        file.readOnly === undefined && (
          <Button icon={FilePlus} onClick={() => writeFile(file, '')}>
            Create it
          </Button>
        )
      )}
    </EmptyState>
  );
}

function Changes({ file, text }: { readonly file: OpenFile; readonly text: string }): ReactElement {
  if (text === file.original) return <EmptyState title="No changes to this file" />;
  return (
    <div role="region" aria-label="Changes" tabIndex={0} className={styles.changes}>
      <TextDiff label={`Changes to ${file.path}`} before={file.original ?? ''} after={text} />
    </div>
  );
}

function OpenedFile({ file, asked }: { readonly file: OpenFile; readonly asked: string }): ReactElement {
  const [tab, setTab] = useState<'text' | 'changes'>('text');
  const [line, setLine] = useState(() => lineInSight(useStore.getState()));
  const text = useStore((state) => textOf(file, state));
  const edited = useStore((state) => editOf(state.edits, file.path) !== undefined);
  if (text === undefined) return <Missing file={file} edited={edited} />;
  const isLink = asked !== file.path;
  const locked = file.readOnly && `Read-only. ${file.readOnly}`;
  return (
    <>
      <div className={styles.tools}>
        <Segments label="Show" value={tab} options={TABS} onChange={setTab} />
        <Spacer />
        <RefactorMenu path={asked} kinds={file.refactors} cursor={line} />
        <IconButton
          icon={RotateCcw}
          label="Discard the edits to this file"
          disabled={!edited}
          onClick={() => discardFile(file.path)}
        />
        <IconButton
          icon={Trash2}
          label={`Delete ${file.path}`}
          disabled={locked !== undefined}
          onClick={() => writeFile(file)}
        />
      </div>
      {locked && (
        <p className={styles.remark}>
          <Lock aria-hidden /> <span>{locked}</span>
        </p>
      )}
      {isLink && (
        <p className={styles.remark}>
          <Sentence as="span" text={`\`${asked}\` leads here by a link, so both change.`} />
        </p>
      )}
      {tab === 'text' ? <TextEditor file={file} line={line} onCursor={setLine} /> : <Changes file={file} text={text} />}
    </>
  );
}

export function EditPanel({ asked }: { readonly asked: string }): ReactElement {
  const answer = useAnswer('fileToEdit', asked).data;
  // A worker that dies takes the answer with it, and the text must stay in sight.
  const [file, setFile] = useState(answer);
  if (answer && answer !== file) setFile(answer);
  const edited = useStore((state) => editOf(state.edits, file?.path ?? asked));
  return (
    <aside aria-label="Editor" className={styles.panel}>
      <div className={styles.head}>
        <h2>
          <PathLabel path={file?.path ?? asked} />
        </h2>
        {file && edited !== undefined && edited !== null && (
          <Badge>{edited instanceof Object ? 'moved' : file.original === undefined ? 'new' : 'edited'}</Badge>
        )}
        <Spacer />
        <IconButton icon={X} label="Close the editor" shortcut="Esc" onClick={() => openEditor(undefined)} />
      </div>
      {file ? <OpenedFile key={file.path} file={file} asked={asked} /> : <Spacer />}
      <StartFigure />
    </aside>
  );
}
