import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './styles/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { restoreSavedWork } from './edit/restore.ts';
import { watchAddress } from './share/address-bar.ts';
import { AwaitedCard } from './share/AwaitedCard.tsx';
import { IS_EXPORT } from './share/is-export.ts';
import { keepForOffline } from './share/offline.ts';
import { openSnapshot } from './share/open-snapshot.ts';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no #root element.');

createRoot(root).render(
  <StrictMode>
    <App />
    <AwaitedCard />
  </StrictMode>,
);

void watchAddress(() => (IS_EXPORT ? openSnapshot(restoreSavedWork) : restoreSavedWork().then(() => undefined)));
if (import.meta.env.PROD && !IS_EXPORT) keepForOffline();
