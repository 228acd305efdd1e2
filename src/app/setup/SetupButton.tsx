import { SlidersHorizontal } from 'lucide-react';
import type { ComponentType, ReactElement } from 'react';
import { Button } from '../ui/Button.tsx';
import { Segments } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { LaunchPage } from './LaunchPage.tsx';
import { SETUP_PAGES, type SetupPage, showSetup, useSetupPage } from './page.ts';
import { PersonalPage } from './PersonalPage.tsx';
import { PluginsPage } from './PluginsPage.tsx';
import styles from './setup.module.css';
import { UnknownsPage } from './UnknownsPage.tsx';

const PAGES: Readonly<Record<SetupPage, ComponentType>> = {
  unknowns: UnknownsPage,
  plugins: PluginsPage,
  personal: PersonalPage,
  launch: LaunchPage,
};

export function SetupButton(): ReactElement {
  const page = useSetupPage();
  const Page = PAGES[page ?? 'unknowns'];
  return (
    <>
      <Button look="quiet" icon={SlidersHorizontal} onClick={() => showSetup('unknowns')}>
        Set-up
      </Button>
      {page && (
        <Dialog
          title="Set-up"
          description="What a session depends on beyond the repository's own files."
          width={700}
          onClose={() => showSetup(undefined)}
        >
          <Segments label="Part of the set-up" value={page} options={SETUP_PAGES} onChange={showSetup} />
          <div className={styles.page}>
            <Page />
          </div>
        </Dialog>
      )}
    </>
  );
}
