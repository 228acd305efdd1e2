import type { Section } from '../formats/passages.ts';
import type { FindingCode } from './finding-codes.ts';
import type { AccidentCause, NeverCause, Source } from './source.ts';

/** Gravest first. An error defeats what the author wrote; a warning costs or loses something; info is worth knowing. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** The file that holds a repository's limits, and the findings that its team has decided to live with. */
export const BUDGET_FILE = 'context-budget.json';

/** How many tokens a finding is about, and what becomes of them. */
export interface Stake {
  readonly effect: 'never-loads' | 'lost' | 'every-session' | 'every-prompt' | 'on-load';
  readonly tokens: number;
}

/** In its sentences, backticks mark paths and names. */
export interface Finding {
  readonly code: FindingCode;
  readonly severity: Severity;
  readonly path: string;
  readonly line?: number;
  /** The id of the source to open; absent for a settings file or a broken link. */
  readonly source?: string;
  /** What in the file it is about, as written: an import, a glob, a key, a hook's event, or another file. */
  readonly subject?: string;
  /** What to write in place of `subject`, where that mends it. */
  readonly replacement?: string;
  /** The id of the agent that a one-click fix brings the file to, once the engine has tried that fix. */
  readonly mendsFor?: string;
  /** What the client really does. */
  readonly message: string;
  /** Absent where files cannot tell a size; the message then says what guidance is at stake. */
  readonly stake?: Stake;
  readonly fix: string;
  /** The sections that would be better elsewhere. */
  readonly moves?: readonly SectionMove[];
  /** Unique among a project's findings, and the same after lines shift: code, path and subject. */
  readonly identity: string;
}

/** `path` is the file to make or add to. A rule's globs run from the folder that holds the client's folder. */
export type Destination = { readonly path: string } & (
  | { readonly to: 'rule'; readonly globs: readonly string[] }
  | { readonly to: 'nested'; readonly folder: string }
  | { readonly to: 'skill'; readonly name: string; readonly description: string }
  | { readonly to: 'page' }
  | { readonly to: 'hook'; readonly event: string; readonly matcher: string }
);

export interface SectionMove extends Pick<Section, 'heading' | 'startLine' | 'endLine'> {
  readonly destination: Destination;
  /** What no longer loads with the file, less the rules that stay and a new skill's entry in the list. */
  readonly savedTokens: number;
}

/** A finding that has its own `identity` only where code, path and subject would not stay the same. */
export type FindingDraft = Omit<Finding, 'identity'> & Partial<Finding>;

/** Where a finding about a source points. */
export function at(source: Source, line = source.line): Pick<Finding, 'path' | 'line' | 'source'> {
  return { path: source.path, line, source: source.id };
}

/** Why an agent refuses a skill that it finds, and what mends that. */
export const REFUSALS: Partial<Record<NeverCause | AccidentCause, string>> = {
  'bad-shape': 'Mend that, keeping the file plain UTF-8 with quotes around any value that YAML could misread.',
  'bad-name': 'Give it a short name of letters, digits and hyphens.',
  'no-name': 'Give it a `name`.',
  'no-description': 'Give it a `description`.',
  'deep-skill': 'Move its folder up.',
  'wrong-case': 'Name the file `SKILL.md`.',
};
