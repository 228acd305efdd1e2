/** One visible row of a tree that has been flattened. */
export interface TreeItem {
  readonly key: string;
  /** What typing a letter looks at. */
  readonly label: string;
  /** From 1. */
  readonly level: number;
  /** Absent where there is nothing beneath it. */
  readonly expanded?: boolean;
}

type TreeMove = { readonly to: number } | 'toggle' | 'open';

const PAGE_ROWS = 10;

function nextStartingWith(items: readonly TreeItem[], from: number, letter: string): number {
  const starts = ({ label }: TreeItem): boolean => label.toLowerCase().startsWith(letter.toLowerCase());
  const after = items.findIndex((item, index) => index > from && starts(item));
  return after >= 0 ? after : items.findIndex(starts);
}

/** What a key does at a row, after the ARIA tree pattern. Digits are left to the views' own keys. */
export function moveFor(key: string, items: readonly TreeItem[], at: number): TreeMove | undefined {
  const item = items[at];
  const to = (index: number): TreeMove => ({ to: Math.max(0, Math.min(index, items.length - 1)) });
  const orStay = (index: number): TreeMove => to(index < 0 ? at : index);
  switch (key) {
    case 'ArrowDown':
      return to(at + 1);
    case 'ArrowUp':
      return to(at - 1);
    case 'PageDown':
      return to(at + PAGE_ROWS);
    case 'PageUp':
      return to(at - PAGE_ROWS);
    case 'Home':
      return to(0);
    case 'End':
      return to(Infinity);
    case 'ArrowRight':
      return item?.expanded === false ? 'toggle' : to(item?.expanded ? at + 1 : at);
    case 'ArrowLeft':
      if (item?.expanded) return 'toggle';
      return orStay(items.findLastIndex(({ level }, index) => index < at && level < (item?.level ?? 0)));
    case 'Enter':
    case ' ':
      return item?.expanded === undefined ? 'open' : 'toggle';
    default:
      return /^[\p{L}._]$/u.test(key) ? orStay(nextStartingWith(items, at, key)) : undefined;
  }
}
