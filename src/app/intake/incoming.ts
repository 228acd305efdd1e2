import { isSkippedFolder } from '../../repo/skip.ts';
import type { OriginContent } from '../../worker/origin.ts';

/** What a drop or a file dialog brought: a repository, or a scenario or transcript to play on one. */
export type Incoming =
  { readonly name: string; readonly repository: OriginContent } | { readonly name: string; readonly script: File };

type ListedFile = Extract<OriginContent, { kind: 'files' }>['files'][number];

function fromFile(file: File): Incoming {
  if (/\.jsonl?$/i.test(file.name)) return { name: file.name, script: file };
  return { name: file.name.replace(/\.zip$/i, ''), repository: { kind: 'zip', blob: file } };
}

function fromHandle(handle: FileSystemDirectoryHandle): Incoming {
  return { name: handle.name, repository: { kind: 'handle', handle } };
}

async function listFiles(folder: FileSystemDirectoryEntry, prefix = ''): Promise<ListedFile[]> {
  const reader = folder.createReader();
  const listed: Promise<ListedFile[]>[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(listed)).flat();
    listed.push(...batch.map((entry) => listEntry(entry, prefix + entry.name)));
  }
}

async function listEntry(entry: FileSystemEntry, path: string): Promise<ListedFile[]> {
  if (entry.isDirectory) return isSkippedFolder(path) ? [] : listFiles(entry as FileSystemDirectoryEntry, `${path}/`);
  return new Promise((resolve) =>
    (entry as FileSystemFileEntry).file(
      (file) => resolve([{ path, file }]),
      () => resolve([]),
    ),
  );
}

async function fromItem(item: DataTransferItem): Promise<Incoming[]> {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return [item.getAsFile() ?? []].flat().map(fromFile);
  // A handle lets the worker do the walking. Only Chromium has them.
  const handle = await item.getAsFileSystemHandle?.();
  if (handle instanceof FileSystemDirectoryHandle) return [fromHandle(handle)];
  return [
    { name: entry.name, repository: { kind: 'files', files: await listFiles(entry as FileSystemDirectoryEntry) } },
  ];
}

/** Call it within the event: the browser empties the transfer afterwards. */
export async function fromDrop({ items }: DataTransfer): Promise<Incoming[]> {
  return (await Promise.all([...items].filter(({ kind }) => kind === 'file').map(fromItem))).flat();
}

export function showFileDialog(
  options: Partial<Pick<HTMLInputElement, 'accept' | 'multiple' | 'webkitdirectory'>>,
): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve) => {
    input.addEventListener('change', () => resolve([...(input.files ?? [])]));
    input.addEventListener('cancel', () => resolve([]));
    input.click();
  });
}

export async function chooseFiles(accept: string): Promise<Incoming[]> {
  return (await showFileDialog({ accept, multiple: true })).map(fromFile);
}

export async function chooseFolder(): Promise<Incoming[]> {
  const chosen = await showFileDialog({ webkitdirectory: true });
  const name = chosen[0]?.webkitRelativePath.split('/')[0];
  if (name === undefined) return [];
  const files = chosen.map((file) => ({ path: file.webkitRelativePath.slice(name.length + 1), file }));
  return [{ name, repository: { kind: 'files', files } }];
}
