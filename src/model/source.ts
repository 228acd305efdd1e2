import type { MarkdownFile } from '../formats/frontmatter.ts';
import type { Glob } from '../formats/globs.ts';
import type { Explained } from './reason.ts';

/** Each category has one colour in every view. */
export type Category = 'memory' | 'rule' | 'skill' | 'agent' | 'hook' | 'mcp' | 'style';

export type SourceKind =
  | 'memory'
  | 'import'
  | 'auto-memory'
  | 'rule'
  | 'skill'
  | 'command'
  | 'agent'
  | 'hook'
  | 'mcp-server'
  | 'output-style'
  | 'system-prompt';

export type Scope = 'managed' | 'user' | 'project' | 'local' | 'plugin';

/** What every instruction source has. Each kind's module extends it. */
export interface Source {
  /** Unique and stable across edits: the path, plus `#part` where one file holds several sources. */
  readonly id: string;
  readonly kind: SourceKind;
  readonly category: Category;
  readonly scope: Scope;
  /** From the repository's root; `~/...` in the home folder; absolute for a managed file. */
  readonly path: string;
  /** What people call it: a skill's or agent's name, a hook's event, otherwise the path. */
  readonly name: string;
  /** The file as saved. For a source inside a settings file, its own entry. */
  readonly raw: string;
  /** The text that the model gets when the whole source loads. */
  readonly body: string;
  /** Where a source inside a larger file begins, from 1. */
  readonly line?: number;
  /** The folder of the plugin that brings it. */
  readonly plugin?: string;
  /** Why the client passes it over, whatever the scenario. */
  readonly flaw?: Flaw;
  /** It is filed under the repository's name, so a copy under another name does not have it. */
  readonly foundByName?: true;
  /** The globs that hold it back until a matching file is read. */
  readonly globs?: readonly Glob[];
  readonly imports?: readonly ImportMention[];
  /** What a list of skills or subagents says of it, before any cut. */
  readonly description?: string;
  /** The other files in a skill's folder. */
  readonly files?: readonly string[];
  /** Whether the user can invoke a skill by typing its name. */
  readonly userInvocable?: boolean;
  /** Another name that invokes a skill. */
  readonly alias?: string;
  /** The skills that a subagent starts with. */
  readonly skills?: readonly string[];
  /** The path of the link through which it was found, where it goes by the name of its target. */
  readonly link?: string;
  /** What the user's answer for a hook is filed under. Unlike `id`, it stays the same when the hook moves. */
  readonly answerId?: string;
  /** For a skill that runs in a window of its own, the subagent that runs it. */
  readonly forkAgent?: string;
}

/** One handler of the event that is its `name`. */
export interface Hook extends Source {
  readonly type: string;
  readonly command?: string;
  readonly commandLine?: number;
}

export function isHook(source: Source | undefined): source is Hook {
  return source?.kind === 'hook';
}

/** A command is a skill of one file. */
export function isSkill({ kind }: Pick<Source, 'kind'>): boolean {
  return kind === 'skill' || kind === 'command';
}

export type FlawCause =
  | 'other-tool'
  | 'wrong-place'
  | 'wrong-case'
  | 'wrong-extension'
  | 'wrong-name'
  | 'flat-skill'
  | 'deep-skill'
  | 'no-name'
  | 'bad-name'
  | 'no-description'
  | 'bad-server'
  | 'bad-shape';

export interface Flaw {
  readonly cause: FlawCause;
  readonly reason: string;
}

/** Where a skill, agent, style, hook or server was found. */
export interface SourceOrigin {
  readonly scope: Scope;
  /** The folder that holds the client's folder, or its plugin's folder. */
  readonly folder: string;
  readonly plugin?: string;
}

/** A source that is a whole Markdown file. */
export interface DocumentSource extends Source, MarkdownFile {}

export function isDocument(source: Source): source is DocumentSource {
  return 'frontmatter' in source;
}

/** An `@path` that the client tries to import. Whether a `file` then loads depends on the scenario. */
export interface ImportMention {
  readonly written: string;
  readonly line: number;
  /** The path that it resolves to. */
  readonly target: string;
  /** `elsewhere` lies outside the repository, in no folder that was given. */
  readonly outcome: 'file' | 'missing' | 'folder' | 'not-text' | 'url' | 'glob' | 'elsewhere';
}

/** Whether a source tries to import a path, whatever comes of that. */
export function importsPath({ imports }: Source, path: string): boolean {
  return imports?.some(({ target }) => target === path) ?? false;
}

/** When a source's body loads. `subagent` is in a subagent's window only. */
export type When = 'start' | 'event' | 'path' | 'invoke' | 'subagent' | 'never';

export type NeverCause =
  | FlawCause
  /** A file that another, which the client prefers, switches off. */
  | 'shadowed'
  /** Nothing is lost: the same file or text loads under another name. */
  | 'duplicate'
  | 'name-collision'
  | 'excluded'
  | 'empty'
  | 'too-large'
  | 'import-too-deep'
  | 'import-unapproved'
  | 'importer-never-loads'
  | 'outside-start-folder'
  | 'git-ignored'
  | 'not-selected'
  | 'plugin-off'
  | 'plugin-broken'
  | 'scope-off'
  | 'switched-off'
  | 'denied'
  | 'settings-invalid'
  /** A hook whose matcher fits nothing. */
  | 'unmatched'
  /** A hook that runs, but whose output does not reach the model. */
  | 'output-unseen';

/** Why a source loads at another time than its author seems to mean. */
export type AccidentCause =
  | 'unreadable-frontmatter'
  | 'wrong-key'
  | 'matches-everything'
  | 'imported-by-scoped-rule'
  | 'scoped-rule-imported'
  | 'plugin-memory';

export interface Availability extends Explained {
  readonly source: string;
  readonly when: When;
  readonly cause?: NeverCause | AccidentCause;
  /** For a skill or an agent, when its entry joins the model's list; absent where it never does. */
  readonly listed?: 'start' | 'path';
}
