import { useEffect, useEffectEvent, useRef } from 'react';

/**
 * Gives a task the page keys, which is all that a clicker has, even while the editor holds the focus.
 * Once someone clicks or types in the workspace, those keys scroll there again until the task is done.
 */
export function useClicker(actions: Readonly<Record<string, (() => void) | undefined>>, done: boolean): void {
  const handsOn = useRef(false);
  const onInput = useEffectEvent((event: KeyboardEvent | PointerEvent) => {
    const within = (selector: string): boolean => event.target instanceof Element && !!event.target.closest(selector);
    const action = 'key' in event ? actions[event.key] : undefined;
    if (!action) handsOn.current = within('main');
    if (!action || (handsOn.current && !done) || within('[role="dialog"], [role="menu"]')) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
  useEffect(() => {
    const listeners = new AbortController();
    for (const type of ['keydown', 'pointerdown'] as const) {
      addEventListener(type, (event) => onInput(event), { capture: true, signal: listeners.signal });
    }
    return () => listeners.abort();
  }, []);
}
