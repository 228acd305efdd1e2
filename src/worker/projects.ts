import { openProject } from '../analysis/project.ts';
import { clientInfo, LAYOUTS } from '../clients/registry.ts';
import { memoize, memoizeWeakly } from '../common/memoize.ts';
import type { Project, ProjectInput } from '../model/client.ts';
import type { Idle } from '../model/usage.ts';
import { ContentCache } from '../repo/content-cache.ts';
import { asHome } from '../repo/home.ts';
import { withEdits } from '../repo/overlay.ts';
import type { Layout } from '../repo/layout.ts';
import type { Edits, FileTree } from '../repo/tree.ts';
import { splitCommitId } from './commit-id.ts';
import type { Origin } from './origin.ts';
import type { Report } from './progress.ts';

/** Names a project by the ids of its origins. It is all that a question needs, so the worker holds only caches. */
export interface ProjectRef extends Pick<ProjectInput, 'homePath' | 'checkoutPath'> {
  readonly repo: string;
  readonly client?: string;
  readonly home?: string;
  readonly managed?: string;
  readonly edits?: Edits;
  /** From transcripts, for the plan. */
  readonly idle?: Idle;
}

/** Enough for both sides of a comparison, a preview, and the last keystrokes. */
const PROJECTS_KEPT = 6;

const trees = new Map<string, FileTree>();
const origins = new Map<string, Origin>();
const opened = new Map<string, Project>();
let cache = new ContentCache();
/** Made once, so that its files keep their content ids. A folder that no name gives away is that of the client in use. */
const homeOf = memoizeWeakly((tree: FileTree) => memoize((own: Layout) => asHome(tree, [own, ...LAYOUTS])));

export function addTree(id: string, tree: FileTree, origin?: Origin): void {
  trees.set(id, tree);
  if (origin) origins.set(id, origin);
}

export const hasTree = (id: string): boolean => trees.has(id);

/** Undefined for one of an origin's commits. */
export const originOf = (id: string): Origin | undefined => origins.get(id);

export function forgetTree(id: string): void {
  for (const key of trees.keys()) if (splitCommitId(key)[0] === id) trees.delete(key);
  origins.delete(id);
  opened.clear();
  cache = new ContentCache();
}

export function treeOf(id: string): FileTree {
  const tree = trees.get(id);
  if (!tree) throw new Error('That repository is no longer open.');
  return tree;
}

export async function projectOf(
  { repo, client, home, managed, homePath, checkoutPath, edits = {} }: ProjectRef,
  report?: Report,
): Promise<Project> {
  const key = JSON.stringify([repo, client, home, managed, homePath, checkoutPath, edits]);
  const project =
    opened.get(key) ??
    (await openProject(
      {
        client: clientInfo(client),
        tree: withEdits(treeOf(repo), edits),
        home: home === undefined ? undefined : homeOf(treeOf(home))(clientInfo(client).layout),
        managed: managed === undefined ? undefined : treeOf(managed),
        homePath,
        checkoutPath,
        cache,
      },
      { onProgress: (done, total) => report?.({ phase: 'Reading instruction files', fraction: done / total }) },
    ));
  // Setting a key anew moves it to the end, so the first is the one used least lately.
  opened.delete(key);
  opened.set(key, project);
  for (const stale of [...opened.keys()].slice(0, -PROJECTS_KEPT)) opened.delete(stale);
  return project;
}

/** The project without its edits, or another origin under the same client and surroundings. */
export function unedited(ref: ProjectRef, repo = ref.repo): Promise<Project> {
  return projectOf({ ...ref, repo, edits: {} });
}
