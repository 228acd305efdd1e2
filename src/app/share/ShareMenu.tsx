import { Check, Copy, Download, FileCode2, Image, Link2, Printer, Share2, Sheet, Spline } from 'lucide-react';
import { Fragment, type ReactElement, useEffect, useRef, useState } from 'react';
import { exportContents, exportedHtml, type Snapshot } from '../../share/snapshot.ts';
import type { TakenSnapshot } from '../../share/take-snapshot.ts';
import { comparedRefOf, useSides } from '../compare/sides.ts';
import { ask } from '../engine/client.ts';
import { useAnswerAbout } from '../engine/use-answer.ts';
import { currentSubject, notifyFailure, projectRefOf, type State, useStore } from '../state/store.ts';
import { namedOf } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { Switch } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { PathLabel } from '../ui/marks.tsx';
import { Menu, MenuItem, MenuSeparator } from '../ui/menus.tsx';
import { ShortList } from '../ui/ShortList.tsx';
import { download, fileName } from './download.ts';
import { fetchOwn, IS_EXPORT } from './hosting.ts';
import { withChoices } from './open-snapshot.ts';
import styles from './share.module.css';
import { addressOf, completeLink } from './visit.ts';
import templateAddress from 'virtual:export-template';

function remarksOn({ repo, edits, home, managed }: State): string[] {
  const isLocal = ['127.0.0.1', 'localhost'].includes(location.hostname);
  return [
    repo && !namedOf(repo).sample && `Whoever opens it is asked to drop ${repo.name}.`,
    Object.keys(edits).length > 0 && 'Your edits are not in it. An HTML file holds them.',
    (home ?? managed) && 'Your personal and managed files are not in it, so its figures will be lower.',
    isLocal && 'This address works only where Context Budget runs on the same port. An HTML file works anywhere.',
  ].filter((remark) => typeof remark === 'string');
}

function LinkDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const [address, setAddress] = useState('');
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const workspace = useStore.getState();
    completeLink(workspace).then(
      () => setAddress(addressOf(workspace)),
      (error: unknown) => notifyFailure('Could not make a link', error),
    );
  }, []);

  function copy(): void {
    navigator.clipboard.writeText(address).then(
      () => setCopied(true),
      (error: unknown) => notifyFailure('Could not copy the link', error),
    );
  }

  return (
    <Dialog
      title="Link to this view"
      description="It holds the view, agent, model, scenario and cost assumptions, and no text of any file or prompt."
      onClose={onClose}
      width={560}
    >
      <div className={styles.link}>
        <input aria-label="Link" readOnly value={address} onFocus={({ target }) => target.select()} />
        {/* Plain http has no clipboard to write to; the field can still be copied from. */}
        {'clipboard' in navigator && (
          <Button look="primary" icon={copied ? Check : Copy} disabled={address === ''} onClick={copy}>
            {copied ? 'Copied' : 'Copy'}
          </Button>
        )}
      </div>
      <ul className={styles.points}>
        {remarksOn(useStore.getState()).map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
    </Dialog>
  );
}

async function save(snapshot: Snapshot): Promise<void> {
  const template = await (await fetchOwn(templateAddress)).text();
  download(
    await fileName('context-budget', 'html'),
    exportedHtml(template, await withChoices(snapshot, useStore.getState())),
    'text/html',
  );
}

function Paths({ paths }: { readonly paths: readonly string[] }): ReactElement {
  return (
    <ShortList items={paths} className={styles.paths}>
      {(path) => <PathLabel path={path} />}
    </ShortList>
  );
}

function Contents({ snapshot, texts }: TakenSnapshot): ReactElement {
  const lines = exportContents(snapshot, texts);
  return (
    <>
      <h3 className="eyebrow">It will hold</h3>
      <ul className={styles.points}>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <details className={styles.details}>
        <summary>Files whose text is in it</summary>
        <Paths paths={texts} />
      </details>
    </>
  );
}

function ExportDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const [withPersonal, setWithPersonal] = useState(false);
  const view = useStore((state) => state.view);
  const showsCommits = useStore((state) => view === 'compare' && state.commits !== undefined);
  const { other } = useSides();
  const before = useStore((state) => (showsCommits ? other : state.before?.id));
  const refOf = showsCommits ? comparedRefOf : projectRefOf;
  const { data, isPlaceholderData } = useAnswerAbout(refOf, 'snapshot', before, withPersonal, view === 'history');
  const ready = isPlaceholderData ? undefined : data?.snapshot;
  const onSave = (): void => {
    if (ready) save(ready).then(onClose, (error: unknown) => notifyFailure('Could not save the file', error));
  };
  return (
    <Dialog
      title="Interactive HTML file"
      description="One file with every view. It opens from disk, with no network."
      onClose={onClose}
      width={560}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" icon={Download} disabled={!ready} onClick={onSave}>
            Save
          </Button>
        </>
      }
    >
      {data ? <Contents {...data} /> : <p className="faint">Gathering the files…</p>}
      {data && data.personal.length > 0 && (
        <section className={styles.personal}>
          <h3 className="eyebrow">{withPersonal ? 'Personal files included' : 'Personal files, as sizes only'}</h3>
          <Paths paths={data.personal} />
          <Switch checked={withPersonal} onChange={setWithPersonal}>
            Include personal files
          </Switch>
          <p className="faint">
            {withPersonal
              ? 'Anyone who gets the file can read their Markdown, and the names of your folders.'
              : 'They count in its figures under neutral names, and nobody can read them.'}
          </p>
        </section>
      )}
    </Dialog>
  );
}

function saveChart(chart: SVGSVGElement, format: 'svg' | 'png'): void {
  import('./save-chart.ts')
    .then((loaded) => loaded.saveChart(chart, format))
    .catch((error: unknown) => notifyFailure('Could not save the chart', error));
}

function saveHandout(): void {
  import('./save-handout.ts')
    .then((loaded) => loaded.saveHandout())
    .catch((error: unknown) => notifyFailure('Could not save the handout', error));
}

function saveSources(): void {
  ask('sourcesAsCsv', currentSubject(), [])
    .then(async (csv) => download(await fileName('sources', 'csv'), csv, 'text/csv'))
    .catch((error: unknown) => notifyFailure('Could not save the table', error));
}

/** Rendered as the menu opens, so it lists the charts that are then in view. */
function ChartItems(): ReactElement[] {
  return [...document.querySelectorAll<SVGSVGElement>('svg[data-chart]')].map((chart, index) => (
    <Fragment key={index}>
      <MenuItem icon={Spline} onSelect={() => saveChart(chart, 'svg')}>
        {chart.dataset.chart} chart as SVG
      </MenuItem>
      <MenuItem icon={Image} onSelect={() => saveChart(chart, 'png')}>
        {chart.dataset.chart} chart as PNG
      </MenuItem>
    </Fragment>
  ));
}

export function ShareMenu(): ReactElement {
  const [dialog, setDialog] = useState<'link' | 'export'>();
  const trigger = useRef<HTMLButtonElement>(null);
  const close = (): void => setDialog(undefined);
  function open(wanted: typeof dialog): void {
    // A dialog gives the focus back to what had it, and the menu's item will be gone by then.
    trigger.current?.focus();
    setDialog(wanted);
  }
  return (
    <>
      <Menu
        align="end"
        trigger={
          <Button ref={trigger} icon={Share2}>
            Share
          </Button>
        }
      >
        {!IS_EXPORT && (
          <>
            <MenuItem icon={Link2} onSelect={() => open('link')}>
              Link to this view…
            </MenuItem>
            <MenuItem icon={FileCode2} onSelect={() => open('export')}>
              Interactive HTML file…
            </MenuItem>
            <MenuSeparator />
          </>
        )}
        <ChartItems />
        <MenuItem icon={Sheet} onSelect={saveSources}>
          Sources table as CSV
        </MenuItem>
        <MenuItem icon={Printer} onSelect={saveHandout}>
          One-page handout to print
        </MenuItem>
      </Menu>
      {dialog === 'link' && <LinkDialog onClose={close} />}
      {dialog === 'export' && <ExportDialog onClose={close} />}
    </>
  );
}
