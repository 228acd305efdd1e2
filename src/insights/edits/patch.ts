import { formatPatch, OMIT_HEADERS, structuredPatch, type StructuredPatchHunk } from 'diff';
import { strFromU8, strToU8 } from 'fflate';
import { InputError } from '../../repo/input-error.ts';
import type { FileChange } from './file-changes.ts';
import type { Stretch } from './hidden-lines.ts';

// A patch is made of bytes, not of text. Here each character of a string stands for one byte.
const byteString = (bytes: Uint8Array = new Uint8Array()): string => strFromU8(bytes, true);

/** No byte, so a line that starts with it matches no other. */
const PIN = '\u0100';

/** A path as git writes it: in quotes, with octal escapes, unless it is plain ASCII. */
function quoted(path: string): string {
  const escaped = byteString(strToU8(path)).replace(
    /[^ -~]|["\\]/g,
    (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  return escaped === path ? path : `"${escaped}"`;
}

/** The tab tells where a name with a space ends. */
function sideName(path: string, bytes: Uint8Array | undefined): string {
  return bytes ? quoted(path) + (path.includes(' ') ? '\t' : '') : '/dev/null';
}

function hunksBetween(before: string, after: string): StructuredPatchHunk[] {
  return structuredPatch('', '', before, after, '', '', { context: 3 }).hunks;
}

/** Each stretch is compared by itself, so no context reaches into the hidden line that follows it. */
function hunksWithin(stretches: readonly Stretch[]): StructuredPatchHunk[] {
  let [oldLines, newLines] = [0, 0];
  return stretches.flatMap(({ before, after }, index) => {
    const pin = index < stretches.length - 1 ? PIN : '';
    const pinned = (lines: readonly string[]): string =>
      lines.map((line, at) => (at === lines.length - 1 ? pin : '') + byteString(strToU8(line))).join('');
    const hunks = hunksBetween(pinned(before), pinned(after)).map((hunk) => ({
      ...hunk,
      oldStart: hunk.oldStart + oldLines,
      newStart: hunk.newStart + newLines,
      lines: hunk.lines.map((line) => line.replace(PIN, '')),
    }));
    [oldLines, newLines] = [oldLines + before.length + 1, newLines + after.length + 1];
    return hunks;
  });
}

function filePatch({ path, status, from, before, after, wasLink, secret, stretches }: FileChange): string {
  const title = `diff --git ${quoted(`a/${from ?? path}`)} ${quoted(`b/${path}`)}\n`;
  if (from !== undefined) {
    const verb = status === 'renamed' ? 'rename' : 'copy';
    return `${title}similarity index 100%\n${verb} from ${quoted(from)}\n${verb} to ${quoted(path)}\n`;
  }
  if (secret && !stretches)
    throw new InputError(`A patch would show the secrets in \`${path}\`. Discard that file's edit first.`);
  const mode = !before ? 'new file mode 100644\n' : after ? '' : `deleted file mode ${wasLink ? 120000 : 100644}\n`;
  const hunks = stretches ? hunksWithin(stretches) : hunksBetween(byteString(before), byteString(after));
  if (hunks.length === 0) return mode && title + mode;
  const sides = `--- ${sideName(`a/${path}`, before)}\n+++ ${sideName(`b/${path}`, after)}\n`;
  const body = formatPatch({ oldFileName: '', newFileName: '', oldHeader: '', newHeader: '', hunks }, OMIT_HEADERS);
  return title + mode + sides + body;
}

/** A patch for `git apply` at the repository's root. */
export function patchOf(changes: readonly FileChange[]): Uint8Array {
  return strToU8(changes.map(filePatch).join(''), true);
}
