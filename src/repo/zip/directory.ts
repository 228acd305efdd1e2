// A zip ends with a directory of its entries, and then a record that says how long that directory is. Reading those
// two lists an archive of any size. Offsets are those of PKWARE's APPNOTE, section 4.3. No library does this
// well enough: unzipit checks no checksum and cannot open a zip with a prefix, jszip needs the whole archive in memory
// and lets `../x` replace `x`, and zip.js lists entries some thirty times slower.
import { InputError } from '../input-error.ts';
import { MAX_DIRECTORY_BYTES, MAX_ZIP_ENTRIES } from '../limits.ts';
import { type Archive, refusal, viewOf, whyNoZip } from './archive.ts';

export interface ZipEntry {
  /** As the archive has it, so it may be absolute or hold `..`. */
  readonly name: string;
  readonly isLink: boolean;
  readonly isStored: boolean;
  readonly size: number;
  readonly packedSize: number;
  readonly crc32: number;
  /** Where the entry's own header starts. */
  readonly offset: number;
}

const FILE_SIGNATURE = 0x04034b50;
const END = { signature: 0x06054b50, bytes: 22, disk: 4, count: 10, size: 12, offset: 16 };
const END_64 = { signature: 0x06064b50, bytes: 56 + 20, disk: 16, count: 32, size: 40, offset: 48 };
const ENTRY = {
  signature: 0x02014b50,
  bytes: 46,
  system: 5,
  flags: 8,
  method: 10,
  crc32: 16,
  packedSize: 20,
  size: 24,
  nameLength: 28,
  extraLength: 30,
  commentLength: 32,
  attributes: 38,
  offset: 42,
};
const EXTRA = { zip64: 0x0001, unicodeName: 0x7075 };
const METHOD = { stored: 0, deflate: 8 };
const MODE = { type: 0o170000, link: 0o120000, folder: 0o040000 };
const [UNIX, DOS_FOLDER, ENCRYPTED] = [3, 0x10, 1];
const MAX_COMMENT_BYTES = 0xffff;
/** Stands for a number that is too large for its field, and is in the zip64 extra field. */
const OVERFLOW = 0xffffffff;

/** The upper half of code page 437, which is the zip format's default and which TextDecoder lacks. */
const CP437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
  '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';
const utf8 = new TextDecoder();

/** For names not marked as UTF-8, though most are. The rest get a letter for each byte, so no two become one. */
function decodeName(bytes: Uint8Array): string {
  const name = utf8.decode(bytes);
  if (!name.includes('\ufffd')) return name;
  return Array.from(bytes, (byte) => CP437[byte - 0x80] ?? String.fromCharCode(byte)).join('');
}

const uint64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

interface Directory {
  readonly bytes: Uint8Array;
  readonly count: number;
  /** The length of whatever comes before the zip proper, such as a self-extractor. Stated offsets leave it out. */
  readonly shift: number;
}

async function readDirectory(archive: Archive): Promise<Directory> {
  const tailStart = Math.max(0, archive.size - END_64.bytes - END.bytes - MAX_COMMENT_BYTES);
  const tail = viewOf(await archive.read(tailStart, archive.size));
  let at = tail.byteLength - END.bytes;
  // In a cut-off archive, an end record that has a file after it belongs to a .jar that is stored inside.
  for (; at >= 0 && tail.getUint32(at, true) !== END.signature; at--) {
    if (tail.getUint32(at, true) === FILE_SIGNATURE) at = 0;
  }
  if (at < 0) throw whyNoZip(archive.name, await archive.read(0, 64));

  const is64 = at >= END_64.bytes && tail.getUint32(at - END_64.bytes, true) === END_64.signature;
  if (is64) at -= END_64.bytes;
  const fields = is64 ? END_64 : END;
  const number = (field: number): number => (is64 ? uint64(tail, at + field) : tail.getUint32(at + field, true));
  if (tail.getUint16(at + fields.disk, true) !== 0) throw refusal(archive.name, 'split');
  const start = tailStart + at - number(fields.size);
  const shift = start - number(fields.offset);
  if (shift < 0) throw refusal(archive.name, 'damaged');
  if (number(fields.size) > MAX_DIRECTORY_BYTES) throw refusal(archive.name, 'crowded');
  return { bytes: await archive.read(start, tailStart + at), count: tail.getUint16(at + fields.count, true), shift };
}

function extraField(extra: Uint8Array, id: number): Uint8Array | undefined {
  const view = viewOf(extra);
  for (let at = 0; at + 4 <= extra.length; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) === id) return extra.subarray(at + 4, at + 4 + view.getUint16(at + 2, true));
  }
  return undefined;
}

/** Applies the extra fields: sizes from 4 GB, and the UTF-8 name that Windows tools put beside a local one. */
function withExtras(entry: ZipEntry, extra: Uint8Array): ZipEntry {
  const large = viewOf(extraField(extra, EXTRA.zip64) ?? new Uint8Array());
  let used = 0;
  const full = (value: number): number => (value === OVERFLOW ? uint64(large, 8 * used++) : value);
  // A version and a checksum come before the name.
  const name = extraField(extra, EXTRA.unicodeName)?.subarray(5);
  return {
    ...entry,
    name: name?.length ? utf8.decode(name) : entry.name,
    size: full(entry.size),
    packedSize: full(entry.packedSize),
    offset: full(entry.offset),
  };
}

function parseEntries(name: string, { bytes, count }: Directory): ZipEntry[] {
  const view = viewOf(bytes);
  // With a character for each byte, nearly every name is a slice of this. Decoding each by itself takes far longer.
  const text = new TextDecoder('latin1').decode(bytes);
  const entries: ZipEntry[] = [];
  let seen = 0;
  for (let at = 0, next = 0; at < bytes.length; at = next) {
    if (view.getUint32(at, true) !== ENTRY.signature) throw refusal(name, 'damaged');
    if (++seen > MAX_ZIP_ENTRIES) throw refusal(name, 'crowded');
    const extraStart = at + ENTRY.bytes + view.getUint16(at + ENTRY.nameLength, true);
    const extraEnd = extraStart + view.getUint16(at + ENTRY.extraLength, true);
    next = extraEnd + view.getUint16(at + ENTRY.commentLength, true);

    const attributes = view.getUint32(at + ENTRY.attributes, true);
    const type = bytes[at + ENTRY.system] === UNIX ? (attributes >>> 16) & MODE.type : 0;
    if (type === MODE.folder || attributes & DOS_FOLDER) continue;
    const method = view.getUint16(at + ENTRY.method, true);
    if (view.getUint16(at + ENTRY.flags, true) & ENCRYPTED) throw refusal(name, 'encrypted');
    if (method !== METHOD.stored && method !== METHOD.deflate) throw refusal(name, 'method');
    const written = text.slice(at + ENTRY.bytes, extraStart);
    const hasPlainName = !/[^ ->@-~]/.test(written);
    const entry = {
      name: hasPlainName ? written : decodeName(bytes.subarray(at + ENTRY.bytes, extraStart)),
      isLink: type === MODE.link,
      isStored: method === METHOD.stored,
      size: view.getUint32(at + ENTRY.size, true),
      packedSize: view.getUint32(at + ENTRY.packedSize, true),
      crc32: view.getInt32(at + ENTRY.crc32, true),
      offset: view.getUint32(at + ENTRY.offset, true),
    };
    const isPlain = Math.max(entry.size, entry.packedSize, entry.offset) < OVERFLOW && hasPlainName;
    entries.push(isPlain ? entry : withExtras(entry, bytes.subarray(extraStart, extraEnd)));
  }
  // Some tools let the count wrap round at 65,536, so only its low bits are compared.
  if (seen % 0x10000 !== count) throw refusal(name, 'damaged');
  return entries;
}

/** Every file and link in an archive, in its order. Nothing is inflated. */
export async function listEntries(archive: Archive): Promise<ZipEntry[]> {
  const directory = await readDirectory(archive);
  try {
    const entries = parseEntries(archive.name, directory);
    const { shift } = directory;
    return shift === 0 ? entries : entries.map((entry) => ({ ...entry, offset: entry.offset + shift }));
  } catch (error) {
    // A length that is wrong leads past the end of the directory.
    throw error instanceof InputError ? error : refusal(archive.name, 'damaged');
  }
}
