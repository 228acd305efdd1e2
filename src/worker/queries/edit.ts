import { loadsAtStart } from '../../analysis/project.ts';
import { freePath } from '../../clients/common/guards.ts';
import { matcherFor } from '../../common/collections.ts';
import { changesOf, type FileChange } from '../../edit/file-changes.ts';
import { openFile, type OpenFile, refactorsAt } from '../../edit/open-file.ts';
import { patchOf, zipOf } from '../../edit/patch.ts';
import { type Figure, type Preview, previewOf } from '../../edit/preview.ts';
import { combineEdits } from '../../edit/rebase.ts';
import { ownTokens } from '../../model/categories.ts';
import type { Project } from '../../model/client.ts';
import type { Refactor, RefactorKind } from '../../model/refactor.ts';
import { InputError } from '../../repo/input-error.ts';
import { isInRepository } from '../../repo/locations.ts';
import { editedPath } from '../../repo/overlay.ts';
import { readPath } from '../../repo/typed-path.ts';
import { projectOf, unedited } from '../projects.ts';
import type { QueryContext } from './query.ts';

const MOST_FILES = 80;

const byDepth = (a: string, b: string): number => a.split('/').length - b.split('/').length;

async function changes(context: QueryContext): Promise<FileChange[]> {
  return changesOf((await unedited(context.ref)).tree, context.ref.edits ?? {});
}

export async function fileToEdit(context: QueryContext, path: string): Promise<OpenFile> {
  return openFile(context.project, (await unedited(context.ref)).tree, context.ref.edits ?? {}, path);
}

/** What can be done with a source; null for one that is not in the repository. */
export async function sourceActions(
  { project }: QueryContext,
  id: string,
): Promise<{ path: string; refactors: RefactorKind[] } | null> {
  const path = project.byId.get(id)?.path ?? id;
  if (!isInRepository(path) || project.tree.kind(path) !== 'file') return null;
  return { path, refactors: await refactorsAt(project, path) };
}

export async function startAgainstOriginal(context: QueryContext): Promise<Omit<Figure, 'label'>> {
  const startOf = async (project: Project): Promise<number> => ownTokens(await loadsAtStart(project, context.scenario));
  return { before: await startOf(await unedited(context.ref)), after: await startOf(context.project) };
}

export function refactorPreview(context: QueryContext, refactor: Refactor): Promise<Preview> {
  const { project, scenario, ref } = context;
  return previewOf(project, scenario, refactor, async (more) => {
    const { tree } = await unedited(context.ref);
    const edits = await combineEdits(tree, ref.edits ?? {}, more);
    return { edits, project: await projectOf({ ...ref, edits }) };
  });
}

export async function editedFiles(context: QueryContext): Promise<Pick<FileChange, 'path' | 'status'>[]> {
  return (await changes(context)).map(({ path, status }) => ({ path, status }));
}

/** The instruction files that match a search, and the search as a new file's path if it can be one. */
export async function filesToEdit(
  context: QueryContext,
  search: string,
): Promise<{ paths: string[]; newPath?: string; problem?: string }> {
  const { sources, settingsFiles = [], tree } = context.project;
  const all = [...sources, ...settingsFiles].map(({ path }) => path).concat(sources.flatMap(({ files = [] }) => files));
  const paths = [...new Set(all)].filter(isInRepository).filter(matcherFor(search)).sort(byDepth).slice(0, MOST_FILES);
  const { value: typed, problem } = readPath(search, tree, context.scenario.checkoutPath);
  if (problem !== undefined) return { paths, problem };
  if (tree.kind(typed) === 'file') return { paths: [...new Set([typed, ...paths])] };
  try {
    const original = (await unedited(context.ref)).tree;
    return {
      paths,
      newPath: /\.\w+$/.test(typed) ? editedPath(original, freePath(original, freePath(tree, typed)), '') : undefined,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { paths, problem: error.message };
  }
}

export async function editsAs(context: QueryContext, format: 'patch' | 'zip'): Promise<Blob> {
  const bytes = await { patch: patchOf, zip: zipOf }[format](await changes(context));
  return new Blob([bytes as Uint8Array<ArrayBuffer>]);
}
