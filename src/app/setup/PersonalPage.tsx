import type { ReactElement } from 'react';
import { chooseFiles, chooseFolder, type Incoming, showFileDialog } from '../intake/incoming.ts';
import { openInto } from '../intake/open.ts';
import { useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { Badge } from '../ui/marks.tsx';
import { Sentence } from '../ui/Sentence.tsx';
import styles from './setup.module.css';

type Surrounding = 'home' | 'managed';

/** A managed CLAUDE.md is often all there is, so loose files are taken as a folder that holds them. */
function asFolder(files: readonly File[]): Incoming[] {
  const listed = files.map((file) => ({
    path: file.name.endsWith('.md') ? 'CLAUDE.md' : 'managed-settings.json',
    file,
  }));
  return files.length > 0
    ? [{ name: files.map(({ name }) => name).join(', '), repository: { kind: 'files', files: listed } }]
    : [];
}

interface SlotProps {
  readonly slot: Surrounding;
  readonly title: string;
  readonly about: string;
  readonly other: { readonly label: string; readonly choose: () => Promise<Incoming[]> };
}

function Slot({ slot, title, about, other }: SlotProps): ReactElement {
  const origin = useStore((state) => state[slot]);
  const add = (choose: () => Promise<Incoming[]>) => (): void =>
    void choose().then(([first]) => first && openInto(slot, first));
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <p>
        <Sentence text={about} />
      </p>
      <div className={styles.bar}>
        {origin ? (
          <>
            <Badge tone="good">added</Badge> <code className="truncate">{origin.name}</code>
            <Button onClick={() => useStore.setState({ [slot]: undefined })}>Remove</Button>
          </>
        ) : (
          <>
            <Button onClick={add(chooseFolder)}>Choose the folder</Button>
            <Button onClick={add(other.choose)}>{other.label}</Button>
          </>
        )}
      </div>
    </section>
  );
}

export function PersonalPage(): ReactElement {
  return (
    <>
      <Slot
        slot="home"
        title="Your .claude folder"
        about="`~/.claude` adds your own memory, rules, skills, subagents, plugins and settings to every repository. Only those are read, never credentials or transcripts. A browser cannot see links in a folder, so if yours has any, choose a zip of it."
        other={{ label: 'Choose a zip of it', choose: () => chooseFiles('.zip') }}
      />
      <Slot
        slot="managed"
        title="Managed instructions"
        about="What your organisation installs for everyone: a `CLAUDE.md` and `managed-settings.json`, in `/etc/claude-code` on Linux."
        other={{
          label: 'Choose the files',
          choose: async () => asFolder(await showFileDialog({ accept: '.md,.json', multiple: true })),
        }}
      />
    </>
  );
}
