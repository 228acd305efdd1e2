import { loadRefactors } from '../clients/registry.ts';
import { NOT_UTF_8, readSavedText } from '../formats/saved-text.ts';
import type { Project } from '../model/client.ts';
import type { RefactorKind } from '../model/refactor.ts';
import { type DocumentSource, isDocument } from '../model/source.ts';
import { InputError } from '../repo/input-error.ts';
import { isInRepository } from '../repo/locations.ts';
import { editedPath } from '../repo/overlay.ts';
import type { Edits, FileTree } from '../repo/tree.ts';
import { editOf } from './edit-list.ts';

/** A file as the editor needs it. */
export interface OpenFile {
  /** Where its edits go, which for a link is the file behind it. */
  readonly path: string;
  /** Without any edit, and with them; absent where there is no such file. */
  readonly original?: string;
  readonly text?: string;
  /** Why it can only be read. */
  readonly readOnly?: string;
  readonly refactors: readonly RefactorKind[];
}

const NOT_SHARED = 'It lies outside the repository, so no patch could hold the change.';

export async function openFile(
  project: Project,
  originalTree: FileTree,
  edits: Edits,
  asked: string,
): Promise<OpenFile> {
  if (!isInRepository(asked)) {
    const text = await project.disk.read(asked);
    return { path: asked, original: text, text, readOnly: NOT_SHARED, refactors: [] };
  }
  // A deleted link no longer leads anywhere.
  const path = editedPath(originalTree, asked, project.tree.kind(asked) ? '' : null);
  try {
    const original = await readSavedText(originalTree, path);
    const edit = editOf(edits, path);
    const current = typeof edit === 'string' ? { text: edit, isExact: true } : await readSavedText(project.tree, path);
    return {
      path,
      original: original?.text,
      text: current?.text,
      readOnly: current?.isExact === false ? NOT_UTF_8 : undefined,
      refactors: await refactorsAt(project, asked),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { path, original: '', text: '', readOnly: error.message, refactors: [] };
  }
}

/** The Markdown source at a path of the repository, or one that links to it. */
export function documentAt({ sources, tree }: Project, path: string): DocumentSource | undefined {
  if (!isInRepository(path)) return undefined;
  const documents = sources.filter(isDocument);
  return (
    documents.find((source) => source.path === path) ?? documents.find((source) => tree.realPath(source.path) === path)
  );
}

export async function refactorsAt(project: Project, path: string): Promise<RefactorKind[]> {
  const source = documentAt(project, path);
  return (source && (await loadRefactors(project.client))?.kindsFor(source)) ?? [];
}
