import type { Tokenizer } from '../tokens/tokenizer.ts';
import type { Layouts } from './layout.ts';

/** Something that could not be taken in, such as a link that loops. It never fails the rest. */
export interface TreeProblem {
  readonly path: string;
  readonly code:
    | 'link-leaves-root'
    | 'link-loop'
    | 'link-dangling'
    | 'outside-root'
    | 'unreadable'
    | 'folder-unreadable'
    | 'path-too-long'
    | 'submodule'
    // These two are about the whole tree, so their path is `''`, or the folder that seems to be the true root.
    | 'links-hidden'
    | 'root-not-opened';
  readonly message: string;
}

export type Entry = 'file' | 'folder' | { readonly link: string };

/** What an adapter supplies. It follows no links, and is only asked about paths that it has listed itself. */
export interface Store {
  /** What is directly in a folder, by name. Asked often, so it must answer from memory after the first time. */
  list(folder: string): ReadonlyMap<string, Entry>;
  read(path: string): Promise<Uint8Array>;
  /** May grow as folders are listed. */
  readonly problems: readonly TreeProblem[];
}

/** A read-only view of a repository. Paths run from its root, with `/`; the root itself is `''`. */
export interface FileTree {
  readonly name: string;
  /**
   * Every file and every link to a file, sorted. What lies behind a link to a folder is not listed again.
   * Dependencies such as `node_modules` are left out, but the methods below still reach them.
   */
  readonly paths: readonly string[];
  /** Those of `paths` that match. History can pass over more commits for a client that asks for no more than this. */
  pathsMatching(pattern: RegExp): readonly string[];
  /** Each link's path, and its target as written. */
  readonly links: ReadonlyMap<string, string>;
  readonly problems: readonly TreeProblem[];
  /** What is at a path, following links. */
  kind(path: string): 'file' | 'folder' | undefined;
  /** The sorted names in a folder, following links; empty for anything else. */
  children(folder: string): readonly string[];
  /** The path with every link resolved; undefined where nothing is there. */
  realPath(path: string): string | undefined;
  /** A file's bytes, following links. Rejects with an InputError that names the cause. */
  read(path: string): Promise<Uint8Array>;
  /** For a file's real path. Files with the same id have the same bytes, in whichever trees they lie. */
  contentId(realPath: string): string;
  /** For deriving one tree from another. */
  readonly store: Store;
  readonly layouts: Layouts;
  /** A tree that keeps only what one client reads gives the same files for another, or undefined if it cannot. */
  readonly copyFor?: (client: string, countedBy?: Tokenizer) => Promise<FileTree | undefined>;
}

/** New text, null to delete the file, or the unedited bytes of another file, which need not be text. */
export type Edit = string | null | { readonly copyOf: string };

/** The edit of each changed path. */
export type Edits = Readonly<Record<string, Edit>>;

/** Told how many files an adapter has found so far. */
export type OnProgress = (filesFound: number) => void;
