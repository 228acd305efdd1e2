import { useStore } from '../state/store.ts';

/** Whether the open repository may go. With edits in it, the user decides. */
export async function mayLeaveEdits(action: string): Promise<boolean> {
  if (Object.keys(useStore.getState().edits).length === 0) return true;
  return (await import('./LeaveDialog.tsx')).askToLeave(action);
}
