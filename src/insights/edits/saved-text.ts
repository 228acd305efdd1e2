import { sameItems } from '../../common/same-items.ts';
import type { FileTree } from '../../repo/tree.ts';
import { redactFile } from '../../sources/secrets.ts';
import { hiddenLines } from './hidden-lines.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Why a file's text cannot be changed without showing or destroying something. */
export type Lock = 'secrets' | 'not-utf-8';

interface SavedText {
  /** Fit for a screen. Without a lock it is the file exactly, byte order mark and line ends included. */
  readonly text: string;
  readonly lock?: Lock;
  /** The lines of `text` that stand in for secrets, where the others can still be edited. */
  readonly hidden?: readonly string[];
}

export function savedText(path: string, bytes: Uint8Array): SavedText {
  const whole = decoder.decode(bytes);
  const text = redactFile(path, whole);
  const isText = !whole.includes('\0') && (!whole.includes('\uFFFD') || sameItems(encoder.encode(whole), bytes));
  if (text !== whole) return { text, lock: 'secrets', hidden: isText ? hiddenLines(whole, text) : undefined };
  return isText ? { text } : { text, lock: 'not-utf-8' };
}

/** Undefined where there is no file. */
export async function readSavedText(tree: FileTree, path: string): Promise<SavedText | undefined> {
  return tree.kind(path) === 'file' ? savedText(path, await tree.read(path)) : undefined;
}

export const LOCK_REASONS: Readonly<Record<Lock, string>> = {
  secrets: 'It has values that may be secrets, which a patch would show. Change it in your own editor.',
  'not-utf-8': 'It is not UTF-8 text, so saving it from here would damage it.',
};
