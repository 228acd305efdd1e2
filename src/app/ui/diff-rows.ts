import { diffArrays, diffWordsWithSpace } from 'diff';

export interface LineRow {
  readonly kind: 'same' | 'removed' | 'added';
  readonly text: string;
  /** Its numbers in the two texts, from 1. */
  readonly before?: number;
  readonly after?: number;
  /** The line that replaced it, or that it replaced. */
  readonly counterpart?: string;
}

/** Unchanged lines far from any change. */
export interface FoldRow {
  readonly kind: 'fold';
  readonly lines: readonly LineRow[];
}

const CONTEXT_LINES = 3;
/** Diffing is quadratic in the size of the change, and runs on the page. */
const LINES_TIMEOUT_MS = 250;
const MAX_WORD_EDITS = 40;

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/^\uFEFF|\r?\n$/g, '').split(/\r?\n/);
}

function numberedLines(before: string, after: string): { lines: LineRow[]; exact: boolean } {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const found = old.length > 0 && fresh.length > 0 ? diffArrays(old, fresh, { timeout: LINES_TIMEOUT_MS }) : undefined;
  const runs = found ?? [
    { value: old, removed: true, added: false },
    { value: fresh, removed: false, added: true },
  ];
  let [oldLine, freshLine] = [0, 0];
  const lines = runs.flatMap(({ value, removed, added }, at) => {
    const other = removed ? runs[at + 1] : runs[at - 1];
    const replaced = (removed && other?.added) || (added && other?.removed) ? other?.value : undefined;
    return value.map((text, index): LineRow => ({
      kind: removed ? 'removed' : added ? 'added' : 'same',
      text,
      before: added ? undefined : ++oldLine,
      after: removed ? undefined : ++freshLine,
      counterpart: replaced?.[index],
    }));
  });
  return { lines, exact: found !== undefined || old.length === 0 || fresh.length === 0 };
}

/** A unified diff, whatever the line ends. Where it is not `exact`, time ran out and every line counts as changed. */
export function diffRows(before: string, after: string): { rows: (LineRow | FoldRow)[]; exact: boolean } {
  const { lines, exact } = numberedLines(before, after);
  const rows: (LineRow | FoldRow)[] = [];
  let fold: LineRow[] | undefined;
  lines.forEach((line, at) => {
    const near = lines.slice(Math.max(at - CONTEXT_LINES, 0), at + CONTEXT_LINES + 1);
    if (near.some(({ kind }) => kind !== 'same')) {
      fold = undefined;
      rows.push(line);
    } else if (fold) fold.push(line);
    else rows.push({ kind: 'fold', lines: (fold = [line]) });
  });
  return { rows: rows.flatMap((row) => (row.kind === 'fold' && row.lines.length === 1 ? row.lines : row)), exact };
}

/** A changed line in parts, with the words that differ marked. Lines with little in common have no marks. */
export function markWords({ kind, text, counterpart }: LineRow): { text: string; marked: boolean }[] {
  const whole = [{ text, marked: false }];
  if (counterpart === undefined) return whole;
  const [old, fresh] = kind === 'removed' ? [text, counterpart] : [counterpart, text];
  const parts = diffWordsWithSpace(old, fresh, { maxEditLength: MAX_WORD_EDITS }) ?? [];
  const shared = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0);
  if (shared * 2 < Math.min(old.length, fresh.length) || shared === 0) return whole;
  return parts
    .filter((part) => !(kind === 'removed' ? part.added : part.removed))
    .map(({ value, added, removed }) => ({ text: value, marked: added || removed }));
}
