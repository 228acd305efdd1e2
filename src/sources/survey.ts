import type { FileTree } from '../repo/tree.ts';
import { isInRepository } from './place.ts';

/** Where in a repository there is something to read, found from names alone. */
export interface Survey {
  /** Folders with a memory file, a `.claude` folder or a `.mcp.json`. */
  readonly folders: readonly string[];
  /** Folders with a `.claude-plugin`. */
  readonly pluginHolders: readonly string[];
  /** Files that may look like instructions. */
  readonly candidates: readonly string[];
}

const CANDIDATE =
  /(?:^|\/)(?:\.(?:claude|mcp\.|cursor|agents\/|windsurf|cline|github\/)|(?:claude|agents|gemini|skill)\.[a-z.]*md$)/i;
export const FOLDER_MARKS = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.mcp.json', '.claude'];

export function survey(tree: FileTree): Survey {
  const isCandidate = (path: string): boolean => CANDIDATE.test(path) && isInRepository(path);
  const candidates = tree.paths.filter(isCandidate);
  const folders = new Set(['']);
  const pluginHolders = new Set<string>();
  for (const path of [...candidates, ...[...tree.links.keys()].filter(isCandidate)]) {
    const names = path.split('/');
    for (const [depth, name] of names.entries()) {
      if (name === '.claude-plugin') pluginHolders.add(names.slice(0, depth).join('/'));
      else if (FOLDER_MARKS.includes(name)) folders.add(names.slice(0, depth).join('/'));
    }
  }
  return { folders: [...folders].sort(), pluginHolders: [...pluginHolders], candidates };
}
