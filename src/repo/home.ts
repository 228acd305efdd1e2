import { buildTree } from './build-tree.ts';
import { takeInventory } from './inventory.ts';
import { childPath } from './path.ts';
import type { Entry, FileTree, Store } from './tree.ts';

export const CLAUDE_FOLDER = '.claude';

const CREDENTIALS = '.credentials.json';
const SETTINGS_FILE = /^(CLAUDE\.md|settings(\.local)?\.json)$/;
const INSTRUCTION_FOLDERS = ['rules', 'skills', 'commands', 'agents', 'agent-memory', 'output-styles', 'plugins'];

/** Whether a path of a home folder is, or leads to, instructions or settings, as opposed to transcripts and caches. */
export function holdsHomeInstructions(path: string): boolean {
  const [top, part, , inProject] = path.split('/', 4);
  if (top !== CLAUDE_FOLDER) return false;
  if (part === 'projects') return inProject === undefined || inProject === 'memory';
  return part === undefined || SETTINGS_FILE.test(part) || INSTRUCTION_FOLDERS.includes(part);
}

/** A store whose `.claude` folder is `claude`, and whose other contents, if any, are those of `around`. */
export function mountClaudeFolder(claude: Store, around?: Store): Store {
  const root = new Map<string, Entry>(around?.list('')).set(CLAUDE_FOLDER, 'folder');
  const route = (path: string): [Store, string] =>
    around && !`${path}/`.startsWith(`${CLAUDE_FOLDER}/`)
      ? [around, path]
      : [claude, path.slice(CLAUDE_FOLDER.length + 1)];
  return {
    get problems() {
      return claude.problems.map((problem) => ({ ...problem, path: childPath(CLAUDE_FOLDER, problem.path) }));
    },
    list(folder) {
      const [store, path] = route(folder);
      return folder === '' ? root : store.list(path);
    },
    read(file) {
      const [store, path] = route(file);
      return store.read(path);
    },
  };
}

/** A home folder's tree. Only instructions and settings are listed; the rest is reached by name alone. */
export function homeTree(store: Store): FileTree {
  let claude: ReadonlyMap<string, Entry> | undefined;
  const withoutCredentials: Store = {
    get problems() {
      return store.problems;
    },
    read: (path) => store.read(path),
    list(folder) {
      if (folder !== CLAUDE_FOLDER) return store.list(folder);
      return (claude ??= new Map([...store.list(folder)].filter(([name]) => name !== CREDENTIALS)));
    },
  };
  return buildTree('~', withoutCredentials, (walked, resolve) => takeInventory(walked, resolve, holdsHomeInstructions));
}

/** Takes a home folder or a `.claude` folder, and gives a tree that holds `.claude/...`. */
export function asHome(tree: FileTree): FileTree {
  const isHome = tree.name !== CLAUDE_FOLDER && tree.kind(CLAUDE_FOLDER) === 'folder';
  return homeTree(isHome ? tree.store : mountClaudeFolder(tree.store));
}
