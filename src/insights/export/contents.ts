import { plural } from '../../common/format.ts';
import { MANAGED_FOLDER } from '../../sources/place.ts';
import type { Snapshot, SnapshotTree } from './snapshot.ts';

/** What an export holds, to be shown before it is saved. */
export interface ExportContents {
  /** The paths of the files whose text it holds. */
  readonly texts: readonly string[];
  readonly lines: readonly string[];
}

function pathsWith(part: 'text' | 'size', tree: SnapshotTree | undefined, prefix = ''): string[] {
  return tree?.files.flatMap((file) => (part in file ? prefix + file.path : [])) ?? [];
}

export function exportContents({ repo, before, home, managed, edits, scenario }: Snapshot): ExportContents {
  const [texts = [], sized = []] = (['text', 'size'] as const).map((part) => [
    ...new Set([
      ...pathsWith(part, home, '~/'),
      ...pathsWith(part, managed, `${MANAGED_FOLDER}/`),
      ...pathsWith(part, repo),
      ...pathsWith(part, before),
      ...Object.keys(edits).filter((path) => part === 'text' && typeof edits[path] === 'string'),
    ]),
  ]);
  const named = [before ?? [], repo].flat().map(({ name, files, others }) => {
    return `The names of all ${plural(files.length + others.length, 'file')} in ${name}`;
  });
  const edited = Object.keys(edits).length;
  return {
    texts,
    lines: [
      `The text of ${plural(texts.length, 'instruction or settings file')}, with secrets in settings hidden`,
      ...(edited > 0 ? [`Your edits to ${plural(edited, 'file')}`] : []),
      ...named,
      ...(sized.length > 0 ? [`The size, not the text, of ${plural(sized.length, 'other file')}`] : []),
      `The scenario's ${plural(scenario.steps.length, 'step')}, with sizes in place of typed or pasted text`,
    ],
  };
}
