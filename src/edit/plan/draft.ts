// A change says what becomes of single lines of the files as they are now. So any set of changes can be applied
// together, also within one file, and all other lines stay byte for byte.
import { setKey } from '../../formats/frontmatter.ts';
import type { Passage } from '../../formats/passages.ts';
import { fittedTo, linesOf } from '../../formats/saved-text.ts';
import type { Change } from './change.ts';
import { type Lines, linesIn, type Part, partsIn } from './outline.ts';
import type { StartFile } from './start-files.ts';

/** The new text of some lines, by number. Null drops a line, and a line end before or after a text asks for a blank line there. */
export type LineEdits = Map<number, string | null>;

export interface KeyEdit {
  readonly path: string;
  readonly saved: string;
  readonly key: string;
  readonly value: string | boolean;
}

export interface Draft extends Omit<Change, 'id' | 'diffs' | 'replaces' | 'saving' | 'keptRules'> {
  /** What tells it from other changes of its kind in its file. */
  readonly name: string;
  readonly keptRules?: number;
  /** It is not worth listing unless it saves this much beyond the changes that it replaces. */
  readonly leastSaving?: number;
  readonly lines?: ReadonlyMap<StartFile, LineEdits>;
  /** The text of the new file at `target`. */
  readonly created?: string;
  readonly keys?: readonly KeyEdit[];
  /** Start tokens that go, or come, apart from the lines: those of an imported file or a listed skill. */
  readonly alsoSaves?: number;
}

export function dropping(ranges: readonly Lines[], edits: LineEdits = new Map()): LineEdits {
  for (const line of ranges.flatMap(linesIn)) edits.set(line, null);
  return edits;
}

/** The line under a table's header and the blank lines of a quote go with the line above them. */
export function droppingFillers({ lines }: StartFile, part: Part, edits: LineEdits): LineEdits {
  for (const line of linesIn(part)) {
    const text = lines[line - 1] ?? '';
    if (/^[\s|:>-]+$/.test(text) && /[|>]/.test(text) && edits.get(line - 1) === null) edits.set(line, null);
  }
  return edits;
}

/** Drops passages for good, with a table's header, an introducing line or a heading that they leave with nothing. */
export function droppingPassages(
  file: StartFile,
  part: Part,
  gone: readonly Passage[],
  edits: LineEdits = new Map(),
): LineEdits {
  if (gone.length === 0) return edits;
  const dropped = new Set(gone);
  let isRunGone: boolean | undefined;
  for (const [at, passage] of [...part.passages.entries()].reverse()) {
    const isHeader = passage.block === 'row' && part.passages[at - 1]?.block !== 'row';
    const introduces =
      passage.block === 'paragraph' && /^.{0,120}(?:[:：]\**|\*\*)$/.test(passage.text) && !file.rules.has(passage);
    if (isRunGone && (isHeader || introduces)) dropped.add(passage);
    isRunGone = passage.block === 'paragraph' ? undefined : (isRunGone ?? true) && dropped.has(passage);
  }
  droppingFillers(file, part, dropping([...dropped], edits));
  const isBare = dropped.size === part.passages.length && part.children.length === 0;
  return isBare && part.heading && part.level > 1 ? dropping([part], edits) : edits;
}

/** Whether a file keeps more than its headings. */
export function leavesText(file: StartFile, edits: LineEdits): boolean {
  return partsIn(file.root).some(({ passages }) => passages.some(({ startLine }) => edits.get(startLine) !== null));
}

export const isEmptied = ({ lines }: StartFile, edits: LineEdits): boolean =>
  lines.every((_, at) => edits.get(at + 1) === null);

export function linesAfter({ lines }: StartFile, range: Lines, edits: LineEdits): string {
  return linesIn(range)
    .flatMap((line) => (edits.has(line) ? edits.get(line) : lines[line - 1]) ?? [])
    .join('\n');
}

const LISTED = /^\s*(?:[-*+|]|\d+[.)])/;
export const THEMATIC_BREAK = /^ {0,3}(?:-{3,}|\*{3,}|_{3,})\s*$/;

/** Where lines were dropped, one blank line is left, or none within a list or a table. */
function edited({ saved, lines, lineEnd }: StartFile, edits: LineEdits): string {
  const { mark, lines: asSaved } = linesOf(saved);
  const output: string[] = [];
  let gap: string[] = [];
  let [isSeam, previous] = [false, ''];
  for (const [index, original] of asSaved.entries()) {
    const edit = edits.get(index + 1);
    const text = edit === undefined ? (lines[index] ?? '') : edit;
    const isAsSaved = text === original.replace(/\r?\n$/, '');
    if (text === null || text.trim() === '') {
      if (original.trim() === '') gap.push(original);
      isSeam ||= !isAsSaved;
      continue;
    }
    const isTight = gap.length === 0 && LISTED.test(previous) && LISTED.test(text);
    if (!isSeam && !text.startsWith('\n')) output.push(gap.join(''));
    else if (previous !== '' && (!isTight || previous.endsWith('\n'))) output.push(lineEnd);
    output.push(isAsSaved ? original : fittedTo(lineEnd, `${text.replace(/^\n|\n$/g, '')}\n`));
    [gap, isSeam, previous] = [[], text.endsWith('\n'), text];
  }
  return mark + output.join('') + (isSeam ? '' : gap.join(''));
}

/** The text of every file that the drafts change or make, or null where no line is left. No two may change one line. */
export function textsAfter(drafts: readonly Draft[]): Map<string, string | null> {
  const texts = new Map<string, string | null>();
  const byFile = new Map<StartFile, LineEdits>();
  for (const { lines = [], created, target, keys = [] } of drafts) {
    for (const [file, edits] of lines) {
      const all = byFile.get(file) ?? new Map<number, string | null>();
      for (const [line, text] of edits) all.set(line, text);
      byFile.set(file, all);
    }
    if (created !== undefined && target !== undefined) texts.set(target, created);
    for (const { path, saved, key, value } of keys) texts.set(path, setKey(texts.get(path) ?? saved, key, value));
  }
  for (const [file, edits] of byFile) texts.set(file.path, isEmptied(file, edits) ? null : edited(file, edits));
  return texts;
}

/** The tokens that go from one copy of a file, less those that come. */
export function savingOf({ lines }: StartFile, edits: LineEdits, tokensOf: (text: string) => number): number {
  const numbers = [...edits.keys()].sort((a, b) => a - b);
  const comes = numbers.flatMap((line) => edits.get(line) ?? []).join('\n');
  return tokensOf(numbers.map((line) => lines[line - 1]).join('\n')) - tokensOf(comes);
}

/** What the start loses, with every copy of a file that is sent twice. */
export function startSavingOf({ lines = new Map(), alsoSaves = 0 }: Draft, tokensOf: (text: string) => number): number {
  return [...lines].reduce((sum, [file, edits]) => sum + file.copies * savingOf(file, edits, tokensOf), alsoSaves);
}
