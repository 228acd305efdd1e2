import type { ComponentType } from 'react';
import { create } from 'zustand';

// React.lazy would do, but Suspense holds new content back for 300 ms, which is longer than most repositories take.
export const useWorkspace = create<{ readonly Workspace?: ComponentType }>(() => ({}));

export async function loadWorkspace(): Promise<void> {
  const { Workspace } = await import('./Workspace.tsx');
  useWorkspace.setState({ Workspace });
}
