import { editOf, withoutEdit } from '../../insights/edits/edit-list.ts';
import type { OpenFile } from '../../insights/refactors/open-file.ts';
import { change } from '../state/history.ts';
import { notify, useStore } from '../state/store.ts';

export function openEditor(path: string): void {
  useStore.setState({ editing: path });
}

export function closeEditor(): void {
  useStore.setState({ editing: undefined });
}

/** A file's text at this moment; undefined where it does not exist. The worker's answer may be a keystroke behind. */
export function textOf(file: OpenFile, { edits } = useStore.getState()): string | undefined {
  const edit = editOf(edits, file.path);
  if (edit === undefined) return file.original;
  return edit instanceof Object ? file.text : (edit ?? undefined);
}

/** Undefined deletes the file. A file that is as it was is no longer an edit. */
export function writeFile(
  { path, original }: Pick<OpenFile, 'path' | 'original'>,
  text?: string,
  burst?: string,
): void {
  const { [path]: _replaced, ...others } = useStore.getState().edits;
  change({ edits: text === original ? others : { ...others, [path]: text ?? null } }, burst);
}

export function discardFile(path: string): void {
  change({ edits: withoutEdit(useStore.getState().edits, path) });
}

export function discardAll(): void {
  change({ edits: {} });
  notify({ tone: 'info', title: 'All edits discarded', detail: 'Undo brings them back.' });
}
