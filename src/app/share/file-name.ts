import { useStore } from '../state/store.ts';

/** "harbor-timeline.svg". The browser replaces what its file system does not allow. */
export function fileName(subject: string, extension: string): string {
  return `${useStore.getState().repo?.name}-${subject.toLowerCase().replaceAll(' ', '-')}.${extension}`;
}
