import { recoverLinks } from './browser/hidden-links.ts';
import { fileAt, importedDependencies } from './browser/imported-dependencies.ts';
import { CLAUDE_FOLDER, treeOfRepository } from './claude-folder.ts';
import { entryPath } from './entry-path.ts';
import { flatStore, type FlatEntry } from './flat-store.ts';
import { InputError } from './input-error.ts';
import { refuseLargeFile } from './limits.ts';
import { childPath } from './path.ts';
import { isSkippedFolder, isToolOutput } from './skip.ts';
import type { FileTree, OnProgress, TreeProblem } from './tree.ts';

type Handle = FileSystemDirectoryHandle | FileSystemFileHandle;

const GIT_INDEX = '.git/index';

/** A dropped or picked folder, in a browser that has handles. */
export async function treeFromHandle(root: FileSystemDirectoryHandle, onProgress?: OnProgress): Promise<FileTree> {
  const files: { path: string; file: FileSystemFileHandle }[] = [];
  const problems: TreeProblem[] = [];

  async function walk(folder: FileSystemDirectoryHandle, folderPath: string): Promise<void> {
    const entries = new Map<string, Handle>();
    try {
      for await (const entry of folder.values()) entries.set(entry.name, entry);
    } catch {
      const message = `The browser could not list ${folderPath || root.name}.`;
      if (folderPath === '') throw new InputError(`${message} Choose the folder again.`);
      problems.push({ path: folderPath, code: 'unreadable', message });
    }
    if (folderPath !== '' && isToolOutput(entries)) return;

    // Claude Code keeps this file in the home folder, which is far too large to walk.
    const isHome =
      folderPath === '' && entries.has('.claude.json') && entries.has(CLAUDE_FOLDER) && !entries.has('.git');
    const below: Promise<void>[] = [];
    for (const [name, entry] of entries) {
      const path = childPath(folderPath, name);
      if (entry.kind === 'file') files.push({ path, file: entry });
      else if (isHome ? name === CLAUDE_FOLDER : !isSkippedFolder(path)) below.push(walk(entry, path));
    }
    onProgress?.(files.length);
    await Promise.all(below);
  }

  await walk(root, '');
  const read = (handle: FileSystemFileHandle, path: string): Promise<Uint8Array> => readFile(handle.getFile(), path);
  const found = files.concat(await importedDependencies(root, files, read));
  const index = fileAt(root, GIT_INDEX).then((handle) => handle.getFile());
  return treeOfRepository(root.name, flatStore(await withLinks(found, index, problems), read, problems));
}

/** A folder given as its files. Each path runs from inside the folder. */
export async function treeFromFileList(
  name: string,
  files: readonly { readonly path: string; readonly file: File }[],
): Promise<FileTree> {
  const found: FlatEntry<File>[] = [];
  const problems: TreeProblem[] = [];
  for (const { path: given, file } of files) {
    const path = entryPath(given);
    if (typeof path === 'string') found.push({ path, file });
    else problems.push(path);
  }
  const index = Promise.resolve(files.find(({ path }) => path === GIT_INDEX)?.file);
  return treeOfRepository(name, flatStore(await withLinks(found, index, problems), readFile, problems));
}

async function withLinks<Item>(
  files: FlatEntry<Item>[],
  indexFile: Promise<File | undefined>,
  problems: TreeProblem[],
): Promise<FlatEntry<Item>[]> {
  const index = await indexFile.then((file) => file?.arrayBuffer()).catch(() => undefined);
  if (!index) return files;
  const paths = files.map(({ path }) => path);
  return files.concat(await recoverLinks(new Uint8Array(index), paths, problems));
}

async function readFile(pending: File | Promise<File>, path: string): Promise<Uint8Array> {
  try {
    const file = await pending;
    refuseLargeFile(path, file.size);
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot read ${path}: it was moved or changed after the folder was opened. Open it again.`);
  }
}
