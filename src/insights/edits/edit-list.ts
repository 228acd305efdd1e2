import type { Edit, Edits } from '../../repo/tree.ts';

/** Undefined for a file that is not edited, even one named `constructor`. */
export function editOf(edits: Edits, path: string): Edit | undefined {
  return Object.hasOwn(edits, path) ? edits[path] : undefined;
}

/** Takes back the edit of one file. Both halves of a move go together, so that the file is neither lost nor doubled. */
export function withoutEdit(edits: Edits, path: string): Edits {
  const own = editOf(edits, path);
  const isOtherHalf = ([other, edit]: [string, Edit]): boolean =>
    own instanceof Object
      ? other === own.copyOf && edit === null
      : own === null && edit instanceof Object && edit.copyOf === path;
  return Object.fromEntries(Object.entries(edits).filter((entry) => entry[0] !== path && !isOtherHalf(entry)));
}

/** How many files differ. A move is two edits and one file. */
export function countEdited(edits: Edits): number {
  const all = Object.values(edits);
  return all.length - all.filter((edit) => edit instanceof Object && editOf(edits, edit.copyOf) === null).length;
}
