import { formatNumber } from '../../common/format.ts';
import { toHex } from '../hex.ts';
import { InputError } from '../input-error.ts';
import { MAX_ZIP_BYTES, MAX_ZIP_ENTRIES, megabytes } from '../limits.ts';

const USE_THE_FOLDER = 'Unpack it and drop the folder instead.';
const GET_IT_AGAIN = 'Download or create the archive again.';

const FILE_HEADER = 0x04034b50;
const DIRECTORY_HEADER = 0x02014b50;
const DIRECTORY_HEADER_BYTES = 46;
const DIRECTORY_END = 0x06054b50;
/** The end record and the longest comment that can follow it. */
const END_REACH = 22 + 0xffff;

/** What people drop by mistake, by its first bytes in hexadecimal. */
const OTHER_FORMATS = {
  '1f8b': 'a gzip or .tar.gz archive',
  '425a68': 'a bzip2 archive',
  '28b52ffd': 'a Zstandard archive',
  '377abcaf': 'a 7-Zip archive',
  '52617221': 'a RAR archive',
  fd377a58: 'an xz archive',
};

/** Counts a signature from the end backward, as far as the last file's own header. */
function countFromEnd(bytes: Uint8Array, signature: number, enough: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let count = 0;
  for (let at = bytes.length - 4; at >= 0 && count < enough; at--) {
    if (bytes[at] !== 0x50) continue;
    const found = view.getUint32(at, true);
    if (found === signature) count++;
    else if (found === FILE_HEADER) break;
  }
  return count;
}

export function refuseLargeZip(name: string, bytes: number): void {
  if (bytes <= MAX_ZIP_BYTES) return;
  throw new InputError(`${name} is ${megabytes(bytes)}; a zip may be ${megabytes(MAX_ZIP_BYTES)}. ${USE_THE_FOLDER}`);
}

export function refuseCrowdedZip(name: string, entries: number): void {
  if (entries <= MAX_ZIP_ENTRIES) return;
  throw new InputError(`${name} has more than ${formatNumber(MAX_ZIP_ENTRIES)} entries. ${USE_THE_FOLDER}`);
}

/** Turns down, at a glance, what jszip would spend seconds and gigabytes on, or would misread. */
export function refuseUnusableZip(name: string, bytes: Uint8Array): void {
  refuseLargeZip(name, bytes.length);
  // jszip looks for the end record anywhere, so in a cut-off archive it would open a .jar that is stored inside.
  if (countFromEnd(bytes.subarray(-END_REACH), DIRECTORY_END, 1) === 0) {
    throw new InputError(`${name} ${whyNoZip(bytes.subarray(0, 64))}`);
  }
  const hasRoomForTooMany = bytes.length > MAX_ZIP_ENTRIES * DIRECTORY_HEADER_BYTES;
  if (hasRoomForTooMany) refuseCrowdedZip(name, countFromEnd(bytes, DIRECTORY_HEADER, MAX_ZIP_ENTRIES + 1));
}

function whyNoZip(head: Uint8Array): string {
  if (head.length === 0) return `is an empty file. ${GET_IT_AGAIN}`;
  const hex = toHex(head);
  if (hex.startsWith('504b0304')) return `is cut short: the end of the zip is missing. ${GET_IT_AGAIN}`;
  const format = Object.entries(OTHER_FORMATS).find(([start]) => hex.startsWith(start))?.[1];
  if (format) return `is not a zip but ${format}. ${USE_THE_FOLDER}`;
  if (/^\s*<(!doctype )?html/i.test(new TextDecoder().decode(head))) {
    return 'is not a zip but a web page, perhaps a sign-in or error page. Download the archive again.';
  }
  return 'is not a zip. Choose a .zip of the repository, or its folder.';
}

/** Puts a failure of jszip into words that say what to do. */
export function explainZipFailure(name: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = String(error);
  if (cause.includes('Encrypted')) return new InputError(`${name} is encrypted with a password. ${USE_THE_FOLDER}`);
  if (cause.includes('Multi-volume')) return new InputError(`${name} is one part of a split zip. ${USE_THE_FOLDER}`);
  if (/compression .* unknown/.test(cause)) {
    const method = 'a compression method other than Deflate, such as bzip2 or LZMA';
    return new InputError(`${name} uses ${method}. ${USE_THE_FOLDER}`);
  }
  return new InputError(`${name} is damaged: its list of files cannot be read. ${GET_IT_AGAIN}`);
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
