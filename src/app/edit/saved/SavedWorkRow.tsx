import { History, Trash2 } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { plural } from '../../../common/format.ts';
import { countEdited } from '../../../insights/edits/edit-list.ts';
import { chooseFiles, chooseFolder } from '../../intake/incoming.ts';
import { notifyFailure } from '../../state/store.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { otherTabs } from './autosave.ts';
import { parseSavedWork } from './parse.ts';
import { resume } from './resume.ts';
import styles from './SavedWorkRow.module.css';
import { readWork, removeWork, type SavedWork } from './shelf.ts';

const TIME = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

async function resumeOnChosen(id: string, { kind }: SavedWork): Promise<boolean> {
  const [chosen] = await (kind === 'zip' ? chooseFiles('.zip') : chooseFolder());
  return chosen !== undefined && 'repository' in chosen && resume(id, chosen.repository);
}

interface ActionsProps {
  readonly id: string;
  readonly work: SavedWork;
  readonly onGone: () => void;
}

function Actions({ id, work, onGone }: ActionsProps): ReactElement {
  const [stage, setStage] = useState<'ready' | 'repository-lost' | 'discarding'>('ready');
  const fail = (error: unknown): void => notifyFailure('Could not reach the saved edits', error);
  const open = async (): Promise<void> => {
    if (!(await (stage === 'ready' ? resume(id) : resumeOnChosen(id, work)))) setStage('repository-lost');
  };
  const discard = async (): Promise<void> => {
    await removeWork(id);
    otherTabs.postMessage(id);
    onGone();
  };
  if (stage === 'discarding') {
    return (
      <>
        <Button onClick={() => void discard().catch(fail)}>Discard for good</Button>
        <Button look="quiet" onClick={() => setStage('ready')}>
          Keep
        </Button>
      </>
    );
  }
  return (
    <>
      <Button onClick={() => void open().catch(fail)}>
        {stage === 'ready' ? 'Continue' : `Choose the ${work.kind} again`}
      </Button>
      <IconButton icon={Trash2} label={`Discard the edits to ${work.name}`} onClick={() => setStage('discarding')} />
    </>
  );
}

export function SavedWorkRow({ id }: { readonly id: string }): ReactElement | null {
  const [work, setWork] = useState<SavedWork | Error>();
  useEffect(() => {
    readWork(id)
      .then((stored) => (stored === undefined ? undefined : parseSavedWork(stored)))
      .then(setWork, setWork);
  }, [id]);
  if (!work) return null;
  return (
    <div role="group" aria-label="Saved edits" className={styles.row}>
      <History aria-hidden />
      {work instanceof Error ? (
        <p>
          <strong>Edits that cannot be opened</strong> {work.message}
        </p>
      ) : (
        <>
          <p>
            <strong className="truncate">{work.name}</strong>{' '}
            {plural(countEdited(Object.fromEntries(work.edits)), 'edited file')} · {TIME.format(work.savedAt)}
          </p>
          <Actions id={id} work={work} onGone={() => setWork(undefined)} />
        </>
      )}
    </div>
  );
}
