import { useStore } from '../state/store.ts';
import { sharedName } from './visit.ts';

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads the address after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** "harbor-timeline.svg". The browser replaces what its file system does not allow. */
export async function fileName(subject: string, extension: string): Promise<string> {
  return `${await sharedName(useStore.getState())}-${subject.toLowerCase().replaceAll(' ', '-')}.${extension}`;
}
