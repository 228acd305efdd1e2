import { ArrowLeftRight, Check, ChevronDown, Copy, FileArchive, FolderOpen, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Comparison, SideName } from '../../insights/compare/comparison.ts';
import { comparisonMarkdown } from '../../insights/compare/markdown.ts';
import { chooseFiles, chooseFolder } from '../intake/incoming.ts';
import { notifyFailure, useStore } from '../state/store.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Spacer, Toolbar } from '../ui/controls.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import styles from './CompareView.module.css';
import { receiveOtherSide } from './OtherSideDrop.tsx';
import { SIDE_LABELS, type Sides, swapSides } from './sides.ts';

const COPIED_MS = 2000;

function SideChip({ side, sides: { names, open } }: { readonly side: SideName; readonly sides: Sides }): ReactElement {
  const hasSecond = useStore((state) => state.before !== undefined);
  const name = (
    <>
      <span className="faint">{SIDE_LABELS[side]}</span>{' '}
      <span className={`${styles.name} truncate`}>{names[side]}</span>
    </>
  );
  if (side === open) return <p className={styles.chip}>{name}</p>;
  return (
    <Menu
      trigger={
        <Button look="quiet" className={styles.chip}>
          {name}
          <ChevronDown aria-hidden />
        </Button>
      }
    >
      <MenuItem icon={FileArchive} onSelect={() => void chooseFiles('.zip').then(receiveOtherSide)}>
        Use another zip…
      </MenuItem>
      <MenuItem icon={FolderOpen} onSelect={() => void chooseFolder().then(receiveOtherSide)}>
        Use another folder…
      </MenuItem>
      {hasSecond && (
        <MenuItem icon={X} onSelect={() => useStore.setState({ before: undefined })}>
          Close
        </MenuItem>
      )}
    </Menu>
  );
}

function CopyMarkdown({ comparison }: { readonly comparison: Comparison }): ReactElement {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(comparisonMarkdown(comparison));
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  }
  return (
    <Button
      icon={copied ? Check : Copy}
      onClick={() => void copy().catch((error: unknown) => notifyFailure('The browser did not allow copying', error))}
    >
      Copy as Markdown
      <span role="status" className="visually-hidden">
        {copied && 'Copied'}
      </span>
    </Button>
  );
}

interface CompareToolbarProps {
  readonly sides: Sides;
  readonly comparison?: Comparison;
}

export function CompareToolbar({ sides, comparison }: CompareToolbarProps): ReactElement {
  return (
    <Toolbar>
      <div className={styles.sides}>
        <SideChip side="before" sides={sides} />
        <IconButton icon={ArrowLeftRight} label="Swap before and after" onClick={swapSides} />
        <SideChip side="after" sides={sides} />
      </div>
      <Spacer />
      {comparison && <CopyMarkdown comparison={{ ...comparison, names: sides.names }} />}
    </Toolbar>
  );
}
