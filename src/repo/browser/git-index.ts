import { toHex } from '../hex.ts';
import { MAX_PATH_LENGTH } from '../limits.ts';

export interface IndexedLink {
  readonly path: string;
  /** Git's id of the target's text. */
  readonly id: string;
  /** The length of that text in bytes. */
  readonly size: number;
}

const SIGNATURE = 0x44495243;
const LINK_MODE = 0o120000;
const HAS_MORE_FLAGS = 0x4000;
/** Where the fields of an entry start. See gitformat-index(5). */
const FIELD = { mode: 24, size: 36, id: 40, flags: 60, name: 62 };

/** The links that a `.git/index` of version 2, 3 or 4 lists, as far as it can be read. */
export function linksInIndex(index: Uint8Array): IndexedLink[] {
  const view = new DataView(index.buffer, index.byteOffset, index.length);
  if (index.length < 12 || view.getUint32(0) !== SIGNATURE) return [];
  const sharesPrefixes = view.getUint32(4) === 4;
  const links: IndexedLink[] = [];
  const name = new Uint8Array(MAX_PATH_LENGTH);
  let nameLength = 0;

  for (let left = view.getUint32(8), entry = 12; left > 0 && entry + FIELD.name < index.length; left--) {
    let at = entry + FIELD.name + (view.getUint16(entry + FIELD.flags) & HAS_MORE_FLAGS ? 2 : 0);
    let kept = 0;
    if (sharesPrefixes) {
      // A number of varying width says how much to drop from the end of the name before.
      let dropped = -1;
      do dropped = (dropped + 1) * 128 + ((index[at] ?? 0) & 0x7f);
      while ((index[at++] ?? 0) & 0x80);
      kept = nameLength - dropped;
    }
    const end = index.indexOf(0, at);
    nameLength = kept + end - at;
    if (end < 0 || kept < 0 || nameLength > name.length) break;
    name.set(index.subarray(at, end), kept);

    if (view.getUint32(entry + FIELD.mode) === LINK_MODE) {
      const path = new TextDecoder().decode(name.subarray(0, nameLength));
      const id = toHex(index.subarray(entry + FIELD.id, entry + FIELD.flags));
      links.push({ path, id, size: view.getUint32(entry + FIELD.size) });
    }
    // Older versions pad each entry to a multiple of eight bytes.
    entry = sharesPrefixes ? end + 1 : entry + ((end - entry + 8) & ~7);
  }
  return links;
}
