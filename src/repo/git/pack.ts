// Reads objects out of one of git's packs. The formats are those of gitformat-pack(5). The index is held in memory,
// and of the pack only what is asked for. Each stretch is held against the index's checksum, so damage is never data.
import { hexToBytes } from '@noble/hashes/utils.js';
import CRC32 from 'crc-32';
import { inflateSync } from 'fflate';
import { bisect } from '../../common/collections.ts';
import { InputError } from '../input-error.ts';
import { MAX_FILE_BYTES, MEGABYTE } from '../limits.ts';
import { type Archive, viewOf } from '../zip/archive.ts';

/** Git's own data is missing or damaged. It says nothing about the repository's files. */
export class GitDataError extends InputError {}

export function damaged(file: string): GitDataError {
  return new GitDataError(`Git's file ${file} is damaged. Run git fsck, or clone the repository again.`);
}

export interface GitObject {
  readonly type: string;
  readonly size: number;
  /** Absent where it is too large to read. */
  readonly bytes?: Uint8Array;
}

/** Resolves to undefined for an object that is in another pack. */
export type Pack = (id: string) => Promise<GitObject | undefined>;

const INDEX = { signature: 0xff744f63, version: 2, fanOut: 8, names: 8 + 256 * 4 };
const TYPES = ['', 'commit', 'tree', 'blob', 'tag'];
const DELTA = { byOffset: 6, byId: 7 };
const ZLIB_HEADER_BYTES = 2;
/** Git's own limit. It also ends a chain that leads round in a circle. */
const MAX_DELTA_DEPTH = 4095;
/** Neighbouring commits are deltas of the same few objects. */
const KEPT_BYTES = 32 * MEGABYTE;
/** Room for the packed form of the largest object that is read. */
const MAX_PACKED_BYTES = MAX_FILE_BYTES + MEGABYTE;

/** A delta is two sizes, then orders either to copy a stretch of the base or to insert the bytes that follow. */
function applyDelta(base: GitObject, delta: Uint8Array): GitObject {
  let at = 0;
  const next = (): number => delta[at++] ?? 0;
  const readSize = (): number => {
    let size = 0;
    for (let unit = 1, byte = 0x80; byte & 0x80; unit *= 128) size += ((byte = next()) & 0x7f) * unit;
    return size;
  };
  /** The low bits of `present` say which of the number's bytes are written. */
  const readSparse = (present: number): number => {
    let value = 0;
    for (let unit = 1; present > 0; present >>= 1, unit *= 256) if (present & 1) value += next() * unit;
    return value;
  };
  const [baseSize, size] = [readSize(), readSize()];
  if (!base.bytes || size > MAX_FILE_BYTES) return { type: base.type, size: Math.max(size, baseSize) };
  const bytes = new Uint8Array(size);
  for (let filled = 0; at < delta.length;) {
    const order = next();
    const start = order & 0x80 ? readSparse(order & 0x0f) : at;
    const part =
      order & 0x80
        ? base.bytes.subarray(start, start + (readSparse((order >> 4) & 0x07) || 0x10000))
        : delta.subarray(start, (at += order));
    bytes.set(part, filled);
    filled += part.length;
  }
  return { type: base.type, size, bytes };
}

export function openPack(index: Uint8Array, pack: Archive, idBytes: number): Pack {
  const view = viewOf(index);
  const isIndex = index.length >= INDEX.names && view.getUint32(0) === INDEX.signature;
  const count = isIndex && view.getUint32(4) === INDEX.version ? view.getUint32(INDEX.names - 4) : Infinity;
  const checksumsAt = INDEX.names + count * idBytes;
  const [offsetsAt, longOffsetsAt] = [checksumsAt + count * 4, checksumsAt + count * 8];
  if (index.length < longOffsetsAt + 2 * idBytes) throw damaged(pack.name.replace(/pack$/, 'idx'));

  function offsetOf(position: number): number {
    const offset = view.getInt32(offsetsAt + position * 4);
    return offset >= 0 ? offset : Number(view.getBigUint64(longOffsetsAt + (offset & 0x7fffffff) * 8));
  }

  function positionOf(id: Uint8Array): number | undefined {
    const compare = (position: number): number => {
      const start = INDEX.names + position * idBytes;
      const at = id.findIndex((byte, place) => byte !== index[start + place]);
      return at < 0 ? 0 : (index[start + at] ?? 0) - (id[at] ?? 0);
    };
    const position = bisect(count, (one) => compare(one) < 0);
    return position < count && compare(position) === 0 ? position : undefined;
  }

  // An object ends where the next begins, so its stretch is found among the positions in the pack's order.
  let inPackOrder: Uint32Array | undefined;
  async function stretchAt(offset: number): Promise<Uint8Array> {
    const order = (inPackOrder ??= Uint32Array.from({ length: count }, (_, position) => position).sort(
      (a, b) => offsetOf(a) - offsetOf(b),
    ));
    const rank = bisect(count, (one) => offsetOf(order[one] ?? 0) < offset);
    const [position = 0, following] = [order[rank], order[rank + 1]];
    const end = following === undefined ? pack.size - idBytes : offsetOf(following);
    // The header of an oversized object is enough to refuse it.
    if (end - offset > MAX_PACKED_BYTES) return pack.read(offset, offset + 64);
    const stretch = await pack.read(offset, end);
    if (CRC32.buf(stretch) !== view.getInt32(checksumsAt + position * 4)) throw damaged(pack.name);
    return stretch;
  }

  async function unpack(offset: number, depth: number): Promise<GitObject> {
    const stretch = await stretchAt(offset);
    let [at, byte] = [1, stretch[0] ?? 0];
    const kind = (byte >> 4) & 0x07;
    let size = byte & 0x0f;
    for (let unit = 16; byte & 0x80; unit *= 128) size += ((byte = stretch[at++] ?? 0) & 0x7f) * unit;

    let baseOffset: number | undefined;
    if (kind === DELTA.byOffset) {
      let distance = -1;
      do distance = (distance + 1) * 128 + ((byte = stretch[at++] ?? 0) & 0x7f);
      while (byte & 0x80);
      baseOffset = offset - distance;
    } else if (kind === DELTA.byId) {
      const position = positionOf(stretch.subarray(at, (at += idBytes)));
      if (position === undefined) throw damaged(pack.name);
      baseOffset = offsetOf(position);
    }
    if (depth > MAX_DELTA_DEPTH) throw damaged(pack.name);
    const base = baseOffset === undefined ? undefined : await objectAt(baseOffset, depth + 1);
    const type = base?.type ?? TYPES[kind] ?? '';
    if (size > MAX_FILE_BYTES) return { type, size };
    const bytes = inflateSync(stretch.subarray(at + ZLIB_HEADER_BYTES), { out: new Uint8Array(size) });
    return base ? applyDelta(base, bytes) : { type, size, bytes };
  }

  const kept = new Map<number, GitObject>();
  let keptBytes = 0;
  async function objectAt(offset: number, depth: number): Promise<GitObject> {
    const known = kept.get(offset);
    if (known) return known;
    const object = await unpack(offset, depth);
    if ((keptBytes += object.bytes?.length ?? 0) > KEPT_BYTES) {
      kept.clear();
      keptBytes = 0;
    }
    kept.set(offset, object);
    return object;
  }

  return async (id) => {
    const position = positionOf(hexToBytes(id));
    try {
      return position === undefined ? undefined : await objectAt(offsetOf(position), 0);
    } catch (error) {
      throw error instanceof InputError ? error : damaged(pack.name);
    }
  };
}
