import { buildTree } from './build-tree.ts';
import { CLAUDE_FOLDER, INSTRUCTION_FOLDERS, mountClaudeFolder, SETTINGS_FILES } from './claude-folder.ts';
import { listContents } from './contents.ts';
import type { FileTree, Store } from './tree.ts';

const LISTED = new Set(['CLAUDE.md', 'plugins', ...SETTINGS_FILES, ...INSTRUCTION_FOLDERS]);

/** Whether a path of a home folder is, or leads to, instructions or settings, as opposed to transcripts and caches. */
export function holdsHomeInstructions(path: string): boolean {
  const [top, part, , inProject] = path.split('/', 4);
  if (top !== CLAUDE_FOLDER) return false;
  if (part === 'projects') return inProject === undefined || inProject === 'memory';
  return part === undefined || LISTED.has(part);
}

/** A home folder's tree. Only instructions and settings are listed; the rest is reached by name alone. */
export function homeTree(store: Store): FileTree {
  return buildTree('~', store, (_, resolve) => listContents(store, resolve, holdsHomeInstructions));
}

/** Takes a home folder or a `.claude` folder, and gives a tree that holds `.claude/...`. */
export function asHome(tree: FileTree): FileTree {
  return homeTree(tree.kind(CLAUDE_FOLDER) === 'folder' ? tree.store : mountClaudeFolder(tree.store));
}
