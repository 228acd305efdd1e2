import type { History } from '../analysis/history/history.ts';
import { clientInfo } from '../clients/registry.ts';
import { plural } from '../common/format.ts';
import { countEdited } from '../edit/edit-list.ts';
import type { Scenario } from '../model/scenario.ts';
import { InputError } from '../repo/input-error.ts';
import type { Edits, TreeProblem } from '../repo/tree.ts';
import type { PackedTables } from '../tokens/packed-tables.ts';
import type { Tokenizer } from '../tokens/tokenizer.ts';

export const SNAPSHOT_VERSION = 1;
export const SNAPSHOT_ELEMENT = 'snapshot';

interface FileSize {
  readonly tokens: number;
  readonly lines: number;
  readonly tokenizer: Tokenizer;
}

export type SnapshotFile =
  | { readonly path: string; readonly text: string }
  | { readonly path: string; readonly size: FileSize }
  | { readonly path: string; readonly binary: true }
  | { readonly path: string; readonly link: string };

export interface SnapshotTree {
  readonly name: string;
  readonly files: readonly SnapshotFile[];
  /** The paths of all other files. */
  readonly others: readonly string[];
  readonly problems: readonly TreeProblem[];
  /** Counted beforehand, since a page holds none of git's data. */
  readonly history?: History;
}

/** What an exported page needs to work out the same figures as the app. */
export interface Snapshot {
  readonly version: number;
  readonly repo: SnapshotTree;
  readonly before?: SnapshotTree;
  readonly home?: SnapshotTree;
  readonly managed?: SnapshotTree;
  readonly edits: Edits;
  readonly scenario: Scenario;
  /** The vocabularies that its client counts with and the page lacks. */
  readonly tables?: PackedTables;
  /** The view to open on, as the fragment of a link. */
  readonly link?: string;
}

/** Puts a snapshot into the single-file build of the app. With no `<` in it, no text can end its element. */
export function exportedHtml(template: string, snapshot: Snapshot): string {
  const json = JSON.stringify(snapshot).replaceAll('<', '\\u003c');
  const end = template.lastIndexOf('</body>');
  return `${template.slice(0, end)}<script type="application/json" id="${SNAPSHOT_ELEMENT}">${json}</script>\n${template.slice(end)}`;
}

export function parseSnapshot(json: string): Snapshot {
  let snapshot: Snapshot;
  try {
    snapshot = JSON.parse(json) as Snapshot;
  } catch {
    throw new InputError('The data in this file is damaged or cut short. Export it again.');
  }
  if (snapshot.version === SNAPSHOT_VERSION) return snapshot;
  throw new InputError(
    `The data in this file has version ${snapshot.version}, and its viewer reads version ${SNAPSHOT_VERSION}. Export it again.`,
  );
}

function pathsWith(part: 'text' | 'size', tree: SnapshotTree | undefined, prefix = ''): string[] {
  return tree?.files.flatMap((file) => (part in file ? prefix + file.path : [])) ?? [];
}

/** The files of which a snapshot holds a text, be it their own or a stand-in, or just a size. */
export function heldPaths({ repo, before, home, managed, edits, scenario }: Snapshot, part: 'text' | 'size'): string[] {
  return [
    ...new Set([
      ...pathsWith(part, home, '~/'),
      ...pathsWith(part, managed, `${clientInfo(scenario.client).layout.managed.folder}/`),
      ...pathsWith(part, repo),
      ...pathsWith(part, before),
      ...Object.keys(edits).filter((path) => part === 'text' && typeof edits[path] === 'string'),
    ]),
  ];
}

/** What an export holds, to be shown before it is saved. `texts` are the files that can be read in it. */
export function exportContents(snapshot: Snapshot, texts: readonly string[]): string[] {
  const { repo, before, edits, scenario } = snapshot;
  const sized = heldPaths(snapshot, 'text').length + heldPaths(snapshot, 'size').length - texts.length;
  const named = [before ?? [], repo].flat().map(({ name, files, others }) => {
    return `The names of all ${plural(files.length + others.length, 'file')} in ${name}`;
  });
  const edited = countEdited(edits);
  return [
    `The text of ${plural(texts.length, 'Markdown instruction file')}, without commands or recognised credentials`,
    ...(edited > 0 ? [`Your edits to ${plural(edited, 'file')}`] : []),
    ...named,
    ...(sized > 0 ? [`The size of ${plural(sized, 'other file')}, and the settings that decide what loads`] : []),
    ...(repo.history
      ? [`The date, author's name, subject and changed sources of ${plural(repo.history.commits.length, 'commit')}`]
      : []),
    `The scenario's ${plural(scenario.steps.length, 'step')}, with sizes in place of typed or pasted text`,
  ];
}
