import CRC32 from 'crc-32';
import { Inflate, inflateSync } from 'fflate';
import { MAX_INFLATED_BYTES, refuseLargeFile } from '../limits.ts';
import type { Packed } from './entries.ts';
import { DamagedEntryError, inflationRefusal } from './refusals.ts';

const STORED = '\0\0';
/** No Deflate stream grows more than this many times. */
const MAX_GROWTH = 1032;
/** So a lie about size is caught within about 8 MB. */
const CHUNK_BYTES = 8 * 1024;

/** Reads the entries of one archive, within a budget for all of them together. */
export function createUnpacker(archive: string): (packed: Packed, path: string) => Uint8Array {
  const sound = new Set<Packed>();
  let spent = 0;

  return (packed, path) => {
    const input = packed.compressedContent;
    // jszip gives sizes from 2 GB as negative numbers.
    const size = packed.uncompressedSize >>> 0;
    const isFirstRead = !sound.has(packed);
    if (isFirstRead) {
      refuseLargeFile(path, size);
      if (spent + size > MAX_INFLATED_BYTES) throw inflationRefusal(archive, path, MAX_INFLATED_BYTES);
      spent += size;
    }
    const isStored = packed.compression.magic === STORED;
    const bytes = isStored ? input : inflateAtMost(size + 1, input);
    if (bytes?.length !== size) {
      spent += Math.min(input.length, CHUNK_BYTES) * MAX_GROWTH;
      throw new DamagedEntryError(archive, path, 'does not unpack to its stated size');
    }
    if (isFirstRead && CRC32.buf(bytes) !== packed.crc32) {
      throw new DamagedEntryError(archive, path, 'fails its checksum');
    }
    sound.add(packed);
    // A view would take the whole archive with it when posted to another thread.
    return isStored ? new Uint8Array(bytes) : bytes;
  };
}

function inflateAtMost(size: number, input: Uint8Array): Uint8Array | undefined {
  const out = new Uint8Array(size);
  try {
    // One call costs less than setting up a stream, but cannot be stopped half-way.
    if (input.length <= CHUNK_BYTES) return inflateSync(input, { out });
    let filled = 0;
    const stream = new Inflate((chunk) => {
      // This throws once `out` is full.
      out.set(chunk, filled);
      filled += chunk.length;
    });
    for (let at = 0; at < input.length; at += CHUNK_BYTES) {
      stream.push(input.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= input.length);
    }
    return out.subarray(0, filled);
  } catch {
    return undefined;
  }
}
