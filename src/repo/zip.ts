import { treeOfRepository } from './claude-folder.ts';
import { entryPath } from './entry-path.ts';
import { flatStore, type FlatEntry } from './flat-store.ts';
import { InputError } from './input-error.ts';
import { MAX_PATH_LENGTH } from './limits.ts';
import type { FileTree, OnProgress, TreeProblem } from './tree.ts';
import { listEntries, type Packed, type ZipEntry } from './zip/entries.ts';
import { DamagedEntryError, refuseLargeZip, refuseUnusableZip } from './zip/refusals.ts';
import { createUnpacker } from './zip/unpack.ts';
import { findWrapper } from './zip/wrapper.ts';

const FINDER_FOLDER = '__MACOSX/';
const DESKTOP_LITTER = /(^|\/)(__MACOSX\/|\._[^/]*$|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;

/** Every figure depends on these, so an archive in which one is damaged is not opened at all. */
const ROOT_MEMORY = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'];

/** Opens an archive. Only links and the files that are read get inflated. */
export async function treeFromZip(
  name: string,
  data: ArrayBuffer | Uint8Array | Blob,
  onProgress?: OnProgress,
): Promise<FileTree> {
  const bytes = await bytesOf(name, data);
  refuseUnusableZip(name, bytes);
  const entries = await listEntries(name, bytes);
  onProgress?.(entries.length);

  const problems: TreeProblem[] = [];
  const placed = placeEntries(entries, problems);
  const title = name.replace(/\.zip$/i, '');
  const wrapper = findWrapper(
    title,
    placed.map(([path]) => path),
  );
  const unpack = createUnpacker(name);

  const files: FlatEntry<Packed>[] = [];
  for (const [fullPath, { packed, isLink }] of placed) {
    const path = wrapper === '' ? fullPath : fullPath.slice(wrapper.length + 1);
    try {
      const fitsLink = isLink && packed.uncompressedSize <= MAX_PATH_LENGTH;
      files.push(fitsLink ? { path, link: new TextDecoder().decode(unpack(packed, path)) } : { path, file: packed });
    } catch (error) {
      problems.push({ path, code: 'unreadable', message: (error as InputError).message });
    }
  }

  const tree = treeOfRepository(title, flatStore(files, unpack, problems));
  for (const path of ROOT_MEMORY) {
    await tree.read(path).catch((error: unknown) => {
      if (error instanceof DamagedEntryError) throw error;
    });
  }
  return tree;
}

async function bytesOf(name: string, data: ArrayBuffer | Uint8Array | Blob): Promise<Uint8Array> {
  if (data instanceof Uint8Array) return data;
  if (!(data instanceof Blob)) return new Uint8Array(data);
  refuseLargeZip(name, data.size);
  try {
    return new Uint8Array(await data.arrayBuffer());
  } catch {
    throw new InputError(`Cannot read ${name}: it was moved or changed, or memory ran out. Choose it again.`);
  }
}

/** Each entry with its path, leaving out what the zip tool added and what lies outside the root. */
function placeEntries(entries: readonly ZipEntry[], problems: TreeProblem[]): [string, ZipEntry][] {
  // The Finder stores é as e and an accent, which an import typed as é would not match.
  const isFromFinder = entries.some((entry) => entry.unsafeOriginalName.startsWith(FINDER_FOLDER));
  const placed: [string, ZipEntry][] = [];
  for (const entry of entries) {
    const name = entry.unsafeOriginalName.replaceAll('\\', '/');
    if (name.endsWith('/') || DESKTOP_LITTER.test(name)) continue;
    const path = entryPath(isFromFinder ? name.normalize() : name);
    if (typeof path === 'string') placed.push([path, entry]);
    else problems.push(path);
  }
  return placed;
}
