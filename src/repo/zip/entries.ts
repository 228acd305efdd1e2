import JSZip from 'jszip';
import { explainZipFailure, refuseCrowdedZip } from './refusals.ts';

/** jszip's record of an entry's bytes, still packed. */
export interface Packed {
  readonly compressedContent: Uint8Array;
  readonly uncompressedSize: number;
  readonly crc32: number;
  readonly compression: { readonly magic: string };
}

export interface ZipEntry {
  /** The name as the archive has it. jszip sets this. */
  unsafeOriginalName: string;
  readonly packed: Packed;
  readonly isLink: boolean;
}

const MODE_TYPE = 0o170000;
const MODE_LINK = 0o120000;
const MODE_FOLDER = 0o040000;

/** The upper half of code page 437, which is the zip format's default and which TextDecoder lacks. */
const CP437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
  '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';
const utf8 = new TextDecoder();

/** For names not marked as UTF-8, though most are. The rest get a letter for each byte, so no two become one. */
function decodeName(bytes: Uint8Array): string {
  if (bytes.length === 0) return '';
  // In a browser, TextDecoder takes several times as long over a short name.
  const ascii: string = Reflect.apply(String.fromCharCode, undefined, bytes);
  if (!/[\x80-\xff]/.test(ascii)) return ascii;
  const name = utf8.decode(bytes);
  if (!name.includes('\ufffd')) return name;
  return Array.from(bytes, (byte) => CP437[byte - 0x80] ?? String.fromCharCode(byte)).join('');
}

/** Every file and link in an archive, in its order. Nothing is inflated. */
export async function listEntries(name: string, bytes: Uint8Array): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  let latest: ZipEntry | undefined;

  // jszip files each entry under a cleaned-up name, where `../x` replaces `x`. Standing in for its `file` method
  // sees them all: it is called once to add an entry, then once more to note the original name on it.
  function file(_: string, packed?: Packed, options?: JSZip.JSZipFileOptions): ZipEntry | undefined {
    if (!packed) return latest;
    const type = Number(options?.unixPermissions) & MODE_TYPE;
    latest = { unsafeOriginalName: '', packed, isLink: type === MODE_LINK };
    if (!options?.dir && type !== MODE_FOLDER) refuseCrowdedZip(name, entries.push(latest));
    return latest;
  }

  try {
    await Object.assign(new JSZip(), { file }).loadAsync(bytes, {
      decodeFileName: (raw) => decodeName(raw as Uint8Array),
    });
  } catch (error) {
    throw explainZipFailure(name, error);
  }
  return entries;
}
