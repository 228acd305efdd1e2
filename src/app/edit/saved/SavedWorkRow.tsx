import { History, Trash2 } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { plural } from '../../../common/format.ts';
import { countEdited } from '../../../edit/edit-list.ts';
import { lastName } from '../../../repo/path.ts';
import { createOrigin } from '../../engine/client.ts';
import { chooseFiles, chooseFolder } from '../../intake/incoming.ts';
import { completeAwaited } from '../../intake/receive.ts';
import { notifyFailure, useStore } from '../../state/store.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { otherTabs } from './autosave.ts';
import { parseSavedWork, workspaceOfSaved } from './parse.ts';
import { resume } from './resume.ts';
import { readWork, removeWork, type SavedWork } from './shelf.ts';
import styles from './SavedWorkRow.module.css';

const TIME = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'medium' });
/** Copies of someone's files should not stay for ever where no edit depends on them. */
const KEPT_WITHOUT_EDITS_MS = 24 * 60 * 60 * 1000;

async function discardWork(id: string): Promise<void> {
  await removeWork(id);
  otherTabs.postMessage(id);
}

async function readUnlessExpired(id: string): Promise<SavedWork | undefined> {
  const stored = await readWork(id);
  const work = stored === undefined ? undefined : parseSavedWork(stored);
  if (!work || work.edits.length > 0 || Date.now() - work.savedAt < KEPT_WITHOUT_EDITS_MS) return work;
  await discardWork(id);
  return undefined;
}

function contentsOf(work: SavedWork): string[] {
  const { before, home, managed } = work.origins;
  const { edits, moves } = workspaceOfSaved(work);
  return [
    work.edits.length > 0 && plural(countEdited(edits, moves), 'edited file'),
    before && `compared with ${before.name}`,
    (home ?? managed) && 'with your own files',
  ].filter((part) => typeof part === 'string');
}

/** The first new line of each edited file, which is what tells the work of two tabs apart. */
function excerptOf(work: SavedWork): string {
  const originals = new Map(workspaceOfSaved(work).originals);
  const excerpts = work.edits.map(([path, edit]) => {
    const known = new Set(originals.get(path)?.split('\n'));
    const line = typeof edit === 'string' && edit.split('\n').find((text) => text.trim() !== '' && !known.has(text));
    return line ? `${lastName(path)}: “${line.trim().slice(0, 200)}”` : path;
  });
  return excerpts.join(' · ');
}

interface ActionsProps {
  readonly id: string;
  readonly work: SavedWork;
  readonly onGone: () => void;
}

function Actions({ id, work, onGone }: ActionsProps): ReactElement {
  const [stage, setStage] = useState<'ready' | 'repository-lost' | 'discarding'>('ready');
  const fail = (error: unknown): void => notifyFailure('Could not reach the saved edits', error);
  const { name, kind } = work.origins.repo ?? {};
  const open = async (): Promise<void> => {
    if (await resume(id)) return;
    if (stage === 'ready') return setStage('repository-lost');
    const [chosen] = await (kind === 'zip' ? chooseFiles('.zip') : chooseFolder());
    const { awaited } = useStore.getState();
    if (awaited && chosen && 'repository' in chosen)
      await completeAwaited(awaited, [createOrigin(chosen.name, chosen.repository)]);
  };
  if (stage === 'discarding') {
    return (
      <>
        <Button onClick={() => void discardWork(id).then(onGone, fail)}>Discard for good</Button>
        <Button look="quiet" onClick={() => setStage('ready')}>
          Keep
        </Button>
      </>
    );
  }
  return (
    <>
      <Button onClick={() => void open().catch(fail)}>
        {stage === 'ready' ? 'Continue' : `Choose the ${kind} again`}
      </Button>
      <IconButton icon={Trash2} label={`Discard the edits to ${name}`} onClick={() => setStage('discarding')} />
    </>
  );
}

export function SavedWorkRow({ id }: { readonly id: string }): ReactElement | null {
  const [work, setWork] = useState<SavedWork | Error>();
  useEffect(() => {
    readUnlessExpired(id).then(setWork, setWork);
  }, [id]);
  if (!work) return null;
  return (
    <div role="group" aria-label="Saved edits" className={styles.row}>
      <History aria-hidden />
      {work instanceof Error ? (
        <p className="soft">
          <strong>Edits that cannot be opened</strong> {work.message}
        </p>
      ) : (
        <>
          <p className="soft">
            <strong className="truncate">{work.origins.repo?.name}</strong>{' '}
            {[...contentsOf(work), TIME.format(work.savedAt)].join(' · ')}{' '}
            <span className="truncate">{excerptOf(work)}</span>
          </p>
          <Actions id={id} work={work} onGone={() => setWork(undefined)} />
        </>
      )}
    </div>
  );
}
