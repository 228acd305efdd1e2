import CRC32 from 'crc-32';
import { Inflate } from 'fflate';
import { MAX_INFLATED_BYTES, refuseLargeFile } from '../limits.ts';
import type { Packed } from './entries.ts';
import { DamagedEntryError, inflationRefusal } from './refusals.ts';

const STORED = '\0\0';
/** Deflate grows a thousandfold at most, so a lie about size is caught within 8 MB. */
const CHUNK_BYTES = 8 * 1024;

/** Reads the entries of one archive, within a budget for all of them together. */
export function createUnpacker(archive: string): (packed: Packed, path: string) => Uint8Array {
  const sound = new Set<Packed>();
  let spent = 0;

  function inflate({ compressedContent: input, uncompressedSize: size }: Packed): Uint8Array | undefined {
    const output = new Uint8Array(size);
    let filled = 0;
    const stream = new Inflate((chunk) => {
      spent += Math.max(0, filled + chunk.length - size);
      // This throws once the entry outgrows its stated size.
      output.set(chunk, filled);
      filled += chunk.length;
    });
    try {
      for (let at = 0; at < input.length; at += CHUNK_BYTES) {
        stream.push(input.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= input.length);
      }
    } catch {
      return undefined;
    }
    return filled === size ? output : undefined;
  }

  return (packed, path) => {
    // jszip gives sizes from 2 GB as negative numbers.
    const size = packed.uncompressedSize >>> 0;
    const isFirstRead = !sound.has(packed);
    if (isFirstRead) {
      refuseLargeFile(path, size);
      if (spent + size > MAX_INFLATED_BYTES) throw inflationRefusal(archive, path, MAX_INFLATED_BYTES);
      spent += size;
    }
    const isStored = packed.compression.magic === STORED;
    const bytes = isStored ? packed.compressedContent : inflate(packed);
    if (bytes?.length !== size) throw new DamagedEntryError(archive, path, 'does not unpack to its stated size');
    if (isFirstRead && CRC32.buf(bytes) !== packed.crc32) {
      throw new DamagedEntryError(archive, path, 'fails its checksum');
    }
    sound.add(packed);
    // A view would take the whole archive with it when posted to another thread.
    return isStored ? new Uint8Array(bytes) : bytes;
  };
}
