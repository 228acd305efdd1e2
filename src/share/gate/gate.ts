// The one gate on the way out. An output for someone else is never filtered after the fact: it is worked out from a
// copy of the project that holds only what may be shared. The copy loads as the original does and costs the same,
// so a new output or field gives the right figures and has nothing private to reveal.
// `personal` finds whose each file is, `aliases` renames, `texts` rewrites each file, and `stand-ins` keeps the costs.

import { openProject } from '../../analysis/project.ts';
import { clientInfo } from '../../clients/registry.ts';
import type { Project } from '../../model/client.ts';
import { memoize } from '../../common/memoize.ts';
import type { Scenario } from '../../model/scenario.ts';
import { buildTree, treeFor, withCopies } from '../../repo/build-tree.ts';
import { homeTree } from '../../repo/home.ts';
import { InputError } from '../../repo/input-error.ts';
import { HOME } from '../../repo/locations.ts';
import { childPath, isAbsolute, parentPath } from '../../repo/path.ts';
import type { Entry, FileTree, Store } from '../../repo/tree.ts';
import type { Tokenizer } from '../../tokens/tokenizer.ts';
import { type Aliases, aliasesFor } from './aliases.ts';
import { rulesOf } from './personal.ts';
import { sharedScenario } from './scenario.ts';
import { SharedTexts } from './texts.ts';

/**
 * The `owner` gets everything. `others` get the repository's own Markdown instructions, and sizes and neutral labels
 * for the rest. A `confidant` also gets personal Markdown and real names.
 */
export type Audience = 'owner' | 'confidant' | 'others';

export interface Gate {
  /** Takes one of the projects that the gate was opened for. */
  project(project: Project): Promise<Project>;
  /** The scenario that the gate was opened for, with the sizes that it has in this project. */
  scenario(project: Project): Promise<Scenario>;
  /** What a path or a source's id is called beyond the gate. */
  readonly rename: (text: string) => string;
}

/** An absolute link is never followed, and its target can hold a user's name. */
const ELSEWHERE = '/…';
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const same = (text: string): string => text;

const REAL_NAMES: Aliases = {
  isEmpty: true,
  isPersonal: () => () => false,
  rename: same,
  renameAll: same,
  renameLabel: same,
  restore: same,
  isKnown: () => true,
};

export async function openGate(
  projects: readonly Project[],
  audience: Exclude<Audience, 'owner'>,
  scenario: Scenario,
): Promise<Gate> {
  const aliases = audience === 'others' ? await aliasesFor(projects, scenario) : REAL_NAMES;
  const texts = new SharedTexts(projects, aliases);
  /** A copy keeps only the settings that its own client reads, so another client gets a copy of its own. */
  function copiesOf(project: Project): FileTree['copyFor'] {
    const copies = memoize((id: string) =>
      memoize(async (countedBy: Tokenizer | undefined) => {
        const { cache, homePath, checkoutPath } = project;
        const tree = await treeFor(project.tree, id, countedBy);
        if (!tree) return undefined;
        const other = await openProject({ client: clientInfo(id), tree, cache, homePath, checkoutPath, countedBy });
        return (await (await openGate([...projects, other], audience, scenario)).project(other)).tree;
      }),
    );
    return (id, countedBy) => copies(id)(countedBy);
  }
  return {
    project: memoize((project: Project) => sharedProject(project, aliases, texts, copiesOf(project))),
    scenario: (project) => sharedScenario(project, scenario, aliases),
    rename: aliases.rename,
  };
}

interface Subject {
  readonly project: Project;
  readonly scenario: Scenario;
  /** The other side of a comparison. */
  readonly before?: Project;
}

/** What to work out an output from, for the given audience. */
export async function passGate<Owned extends Subject>(owned: Owned, audience: Audience): Promise<Owned> {
  if (audience === 'owner') return owned;
  const { project, before, scenario } = owned;
  const gate = await openGate(before ? [project, before] : [project], audience, scenario);
  return {
    ...owned,
    project: await gate.project(project),
    before: before && (await gate.project(before)),
    // No report quotes pasted text, so where names may be shown, the scenario can stay exact.
    scenario: audience === 'others' ? await gate.scenario(project) : scenario,
  };
}

async function sharedProject(
  project: Project,
  aliases: Aliases,
  texts: SharedTexts,
  copyFor: FileTree['copyFor'],
): Promise<Project> {
  const { tree, home, managed, homePath, checkoutPath, hints } = project;
  const { rename, renameAll } = aliases;
  const { renameInHome } = await rulesOf(project);
  const storeOf = (original: FileTree, root: string, renameEntry = rename): Store =>
    renamedStore(original.store, renameEntry, async (path) => {
      const named = childPath(root, path);
      const text = (await project.disk.read(named)) ?? (await readAfresh(original, path, renameEntry));
      const shared = await texts.of(project, named, text);
      return (await project.disk.isUtf8(named)) ? encoder.encode(shared) : withStrayBytes(shared);
    });
  const folders = { homePath: homePath && renameAll(homePath), checkoutPath: checkoutPath && renameAll(checkoutPath) };
  return openProject({
    ...project,
    ...folders,
    asCounted: aliases.restore,
    tree: withCopies(sharedTree(tree, storeOf(tree, ''), aliases), copyFor),
    home:
      home &&
      homeTree(
        storeOf(home, HOME, (name) => renameInHome?.(name, renameAll) ?? rename(name)),
        home.layouts,
      ),
    managed:
      managed && buildTree(managed.name, storeOf(managed, project.client.layout.managed.folder), managed.layouts),
    hints: hints && { ...hints, folders: hints.folders?.map(rename), plugins: hints.plugins?.map(rename) },
    answerIds: new Map(
      project.sources.flatMap(({ id, answerId }) => (answerId ? [[rename(id), rename(answerId)]] : [])),
    ),
  });
}

/** A client may refuse a file that is not UTF-8, so the copy has a stray byte wherever the original had some. */
function withStrayBytes(text: string): Uint8Array {
  return Uint8Array.from(
    text.split('\uFFFD').flatMap((part, index) => [...(index > 0 ? [0xff] : []), ...encoder.encode(part)]),
  );
}

/** For a file that the engine could not read or does not. A failure names its cause, and no personal path. */
async function readAfresh(tree: FileTree, path: string, rename: (text: string) => string): Promise<string> {
  try {
    return decoder.decode(await (tree.kind(path) ? tree.read(path) : tree.store.read(path)));
  } catch (error) {
    throw error instanceof InputError ? new InputError(renameInMessage(error.message, path, rename)) : error;
  }
}

/** A message may give the path from another folder. Its other words stay, even one that a personal file is named. */
function renameInMessage(message: string, path: string, rename: (text: string) => string): string {
  const words = new Set(path.split(/[\s/]/));
  return message.replace(/\S*[^\s.,:]/g, (word) => (word.includes('/') || words.has(word) ? rename(word) : word));
}

function sharedTree(tree: FileTree, store: Store, { isEmpty, rename }: Aliases): FileTree {
  // Walking a large tree again takes a while, and finds the same where nothing has another name.
  return buildTree(
    rename(tree.name),
    store,
    tree.layouts,
    isEmpty && ![...tree.links.values()].some(isAbsolute) ? () => tree : undefined,
  );
}

function renamedStore(store: Store, rename: (name: string) => string, read: Store['read']): Store {
  const realPaths = new Map([['', '']]);
  const realPath = (path: string): string => {
    if (!realPaths.has(path)) list(parentPath(path));
    return realPaths.get(path) ?? path;
  };
  const list = memoize((folder: string): ReadonlyMap<string, Entry> => {
    const real = realPath(folder);
    const original = store.list(real);
    if (real === folder && [...original].every(([name, entry]) => typeof entry === 'string' && rename(name) === name))
      return original;
    const entries = [...original].map(([name, entry]): [string, Entry] => {
      const shown = rename(name);
      realPaths.set(childPath(folder, shown), childPath(real, name));
      return [
        shown,
        typeof entry === 'object' ? { link: isAbsolute(entry.link) ? ELSEWHERE : rename(entry.link) } : entry,
      ];
    });
    return new Map(entries);
  });
  return {
    ...store,
    list,
    read: (path) => read(realPath(path)),
    get problems() {
      return store.problems.map((problem) => ({
        ...problem,
        path: rename(problem.path),
        message: renameInMessage(problem.message, problem.path, rename),
      }));
    },
  };
}
