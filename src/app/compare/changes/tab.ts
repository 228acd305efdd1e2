import { create } from 'zustand';

export type Tab = 'Text' | 'Paths' | 'Skills' | 'Findings' | 'Files';

export const useTab = create<Tab>(() => 'Text');

export function showTab(tab: Tab): void {
  useTab.setState(tab, true);
}
