import { create } from 'zustand';

export const SETUP_PAGES = [
  { value: 'unknowns', label: 'Unknown sizes' },
  { value: 'plugins', label: 'Plugins' },
  { value: 'personal', label: 'Your own files' },
  { value: 'launch', label: 'Launch options' },
] as const;

export type SetupPage = (typeof SETUP_PAGES)[number]['value'];

export const useSetupPage = create<SetupPage | undefined>(() => undefined);

export function showSetup(page: SetupPage | undefined): void {
  useSetupPage.setState(page, true);
}
