import { bytesToHex } from '@noble/hashes/utils.js';
import { formatNumber } from '../../common/format.ts';
import { memoizeRecent } from '../../common/memoize.ts';
import { InputError } from '../input-error.ts';
import { MAX_ZIP_ENTRIES, megabytes } from '../limits.ts';

/** The bytes of a zip, wherever they lie. Only the stretches that are asked for come into memory. */
export interface Archive {
  readonly name: string;
  readonly size: number;
  /** Gives fewer bytes where the archive ends sooner. The result may be a view of a larger buffer. */
  read(start: number, end: number): Promise<Uint8Array>;
}

const BLOCK_BYTES = 4 * 1024 * 1024;
const BLOCKS_KEPT = 8;

export function archiveOf(name: string, data: Uint8Array | Blob): Archive {
  if (data instanceof Uint8Array) return { name, size: data.length, read: async (...range) => data.subarray(...range) };
  return readInBlocks({
    name,
    size: data.size,
    async read(start, end) {
      try {
        return new Uint8Array(await data.slice(start, end).arrayBuffer());
      } catch {
        throw new InputError(`Cannot read ${name}: it was moved or changed after it was opened. Open it again.`);
      }
    },
  });
}

/** In a browser each read is a trip to another process, which takes longer than copying a few megabytes. */
export function readInBlocks(archive: Archive): Archive {
  const blockAt = memoizeRecent((first: number) => archive.read(first, first + BLOCK_BYTES), String, BLOCKS_KEPT);
  return {
    ...archive,
    async read(start, end) {
      const first = start - (start % BLOCK_BYTES);
      if (end > first + BLOCK_BYTES) return archive.read(start, end);
      return (await blockAt(first)).subarray(start - first, end - first);
    },
  };
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

const USE_THE_FOLDER = 'Unpack it and drop the folder instead.';
const GET_IT_AGAIN = 'Download or create the archive again.';

const CAUSES = {
  empty: `is an empty file. ${GET_IT_AGAIN}`,
  cutShort: `is cut short: the end of the zip is missing. ${GET_IT_AGAIN}`,
  damaged: `is damaged: its list of files cannot be read. ${GET_IT_AGAIN}`,
  split: 'is one part of a split zip. Unpack the parts together and drop the folder instead.',
  crowded: `has more than ${formatNumber(MAX_ZIP_ENTRIES)} entries. ${USE_THE_FOLDER}`,
  encrypted: `is encrypted with a password. ${USE_THE_FOLDER}`,
  method: `uses a compression method other than Deflate, such as bzip2 or LZMA. ${USE_THE_FOLDER}`,
  webPage: 'is not a zip but a web page, perhaps a sign-in or error page. Download the archive again.',
  savedPage:
    'is a web page, not a repository. If it was exported from Context Budget, open it in a browser: it holds the whole app.',
  other: 'is not a zip. Choose a .zip of the repository, or its folder.',
};

/** How `zip -s` and 7-Zip name parts. Most parts have no other sign of what they are. */
const PART_NAME = /\.(z\d{2,}|zip\.\d{3})$/i;

/** What people drop by mistake, by its first bytes in hexadecimal. */
const OTHER_FORMATS = {
  '1f8b': 'a gzip or .tar.gz archive',
  '425a68': 'a bzip2 archive',
  '28b52ffd': 'a Zstandard archive',
  '377abcaf': 'a 7-Zip archive',
  '52617221': 'a RAR archive',
  fd377a58: 'an xz archive',
};

export function refusal(name: string, cause: keyof typeof CAUSES): InputError {
  return new InputError(`${name} ${CAUSES[PART_NAME.test(name) ? 'split' : cause]}`);
}

/** Tells from its first bytes what a file is that does not end as a zip does. */
export function whyNoZip(name: string, head: Uint8Array): InputError {
  if (head.length === 0) return refusal(name, 'empty');
  const hex = bytesToHex(head);
  if (/\.html?$/i.test(name)) return refusal(name, 'savedPage');
  if (hex.startsWith('504b0304')) return refusal(name, 'cutShort');
  if (hex.startsWith('504b0708')) return refusal(name, 'split');
  const format = Object.entries(OTHER_FORMATS).find(([start]) => hex.startsWith(start))?.[1];
  if (format) return new InputError(`${name} is not a zip but ${format}. ${USE_THE_FOLDER}`);
  return refusal(name, /^\s*<(!doctype )?html/i.test(new TextDecoder().decode(head)) ? 'webPage' : 'other');
}

export class DamagedEntryError extends InputError {
  constructor(archive: string, path: string, cause: string) {
    super(`${archive} is damaged: ${path} ${cause}. ${GET_IT_AGAIN}`);
  }
}

export function inflationRefusal(archive: string, path: string, limit: number): InputError {
  return new InputError(
    `${path} was not read: ${megabytes(limit)} of ${archive} is unpacked already. ${USE_THE_FOLDER}`,
  );
}
