import { buildTree } from './build-tree.ts';
import { childPath } from './path.ts';
import type { Entry, FileTree, Store } from './tree.ts';

export const CLAUDE_FOLDER = '.claude';
export const SETTINGS_FILES = ['settings.json', 'settings.local.json'];
export const INSTRUCTION_FOLDERS = ['rules', 'skills', 'commands', 'agents', 'agent-memory', 'output-styles'];

/** Signs of a repository or a plugin, whose own `skills` folder does not load as `.claude/skills` does. */
const PROJECT_MARK = /^(\.claude|\.git|readme|licen[cs]e|package\.json$)/i;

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

/** The tree for what a user opened. A `.claude` folder by itself is put back where the client looks for it. */
export function treeOfRepository(name: string, store: Store): FileTree {
  return buildTree(name, isClaudeFolder(name, store.list('')) ? mountClaudeFolder(store) : store);
}

function isClaudeFolder(name: string, top: ReadonlyMap<string, Entry>): boolean {
  if (name === CLAUDE_FOLDER) return !(top.size === 1 && top.has(CLAUDE_FOLDER));
  return (
    SETTINGS_FILES.some((file) => top.has(file)) &&
    INSTRUCTION_FOLDERS.some((folder) => top.has(folder)) &&
    ![...top.keys()].some((child) => PROJECT_MARK.test(child))
  );
}
