import type { Explained } from './reason.ts';
import type { Step } from './scenario.ts';
import type { Category } from './source.ts';

export type LoadKind =
  | 'memory'
  | 'auto-memory'
  | 'skill-entry'
  | 'agent-entry'
  | 'rule-entry'
  | 'skill-body'
  | 'skill-reinjected'
  | 'attached-file'
  | 'output-style'
  | 'hook-output'
  | 'agent-prompt'
  | 'system-prompt'
  | 'mcp-tools'
  | 'mcp-instructions'
  | 'reminder'
  | 'baseline'
  | 'conversation';

/** The user's own sources, then what the client and the conversation add. */
export type LoadCategory = Category | 'baseline' | 'conversation';

/** One piece of text entering a window. */
export interface Load extends Explained {
  /** Unique within a session. */
  readonly key: number;
  readonly kind: LoadKind;
  /** A path, a skill's or agent's name, a hook's event, or a label such as "Tool definitions". */
  readonly id: string;
  readonly category: LoadCategory;
  /** The id of the Source that it comes from. */
  readonly source?: string;
  /** The user's own text, as sent. */
  readonly text: string;
  /** The whole cost, framing included. */
  readonly tokens: number;
  readonly framingTokens: number;
  /** Absent when counted from files. With `unknown`, `tokens` holds only the part that is known. */
  readonly certainty?: 'unknown' | 'assumed' | 'given';
  /** The ids of the Unknowns that decide its size. */
  readonly unknowns?: readonly string[];
  readonly truncated?: true;
}

/** Something that files cannot tell. `Scenario.given[id]` fills it in. */
export interface Unknown {
  readonly id: string;
  readonly kind: 'hook-output' | 'command-output' | 'mcp-tools' | 'mcp-instructions' | 'assumption';
  readonly label: string;
  readonly source?: string;
  /** What is used until the user says otherwise; absent where nothing can be assumed. */
  readonly assumedTokens?: number;
}

/** One invoked skill against compaction's budget. Budget units are characters / 4, not tokens. */
export interface Reinjection {
  readonly name: string;
  readonly source: string;
  /** The index in `Session.steps` of its latest invocation. */
  readonly invokedAt: number;
  readonly outcome: 'whole' | 'cut' | 'dropped';
  /** Units of the whole skill, and units that it takes of the budget or would have taken. */
  readonly fullUnits: number;
  readonly units: number;
  /** Characters of the body that come back. */
  readonly keptChars: number;
  readonly lostTokens: number;
}

export interface Compaction {
  readonly automatic: boolean;
  /** Newest first, the order in which the budget fills. */
  readonly skills: readonly Reinjection[];
}

export interface ListingEntry {
  readonly name: string;
  readonly source: string;
  readonly outcome: 'whole' | 'cut' | 'name-only';
  /** Display width that the entry needs with its description, and the width that it got. */
  readonly fullWidth: number;
  readonly width: number;
}

/** The skill list against its budget, in characters of display width. */
export interface Listing {
  readonly budget: number;
  readonly builtInWidth: number;
  /** How much must go for every description to fit; 0 when all do. */
  readonly excess: number;
  readonly entries: readonly ListingEntry[];
}

/** A cap that a client puts on some kind of text. Each client has those that apply to it, and a kind at most once. */
export type ClientBudget =
  | { readonly kind: 'skill-list'; readonly listing: Listing; readonly entryChars: number }
  /** Invoked skills come back after a compaction. `perSkill` and `total` are in units of `charsPerUnit` characters. */
  | {
      readonly kind: 'reinjection';
      readonly perSkill: number;
      readonly total: number;
      readonly charsPerUnit: number;
      readonly keptChars: number;
    }
  /** The most recent files come back after a compaction, with the instructions that they pull in. */
  | { readonly kind: 'restored-files'; readonly count: number };

export type BudgetOf<Kind extends ClientBudget['kind']> = Extract<ClientBudget, { kind: Kind }>;

/** The budget of one kind, in a session or in a client's facts. */
export function budgetOf<Kind extends ClientBudget['kind']>(
  { budgets }: { readonly budgets: readonly ClientBudget[] },
  kind: Kind,
): BudgetOf<Kind> | undefined {
  return budgets.find((budget): budget is BudgetOf<Kind> => budget.kind === kind);
}

const NO_LISTING: Listing = { budget: 0, builtInWidth: 0, excess: 0, entries: [] };

/** The skill list at start; empty for a client that has none. */
export function listingOf(session: Session): Listing {
  return budgetOf(session, 'skill-list')?.listing ?? NO_LISTING;
}

interface SideWindow {
  /** The subagent, or the forked skill. */
  readonly name: string;
  readonly loads: readonly Load[];
}

export interface StepResult {
  /** Absent at the start. */
  readonly step?: Step;
  /** The window was emptied first, so `loads` is everything in the new one. */
  readonly reset?: 'compact' | 'clear';
  readonly loads: readonly Load[];
  readonly compaction?: Compaction;
  readonly sideWindow?: SideWindow;
  /** Why the step did less than one might expect, such as a skill that does not exist. */
  readonly notes: readonly string[];
  /** The size of the main window after the step. */
  readonly windowTokens: number;
}

/** Why a session runs on its model. */
export interface ModelChoice {
  readonly by: 'user' | 'settings' | 'default';
  /** The file that names the model. */
  readonly path?: string;
  /** There are no figures for the model that the file names, so `Session.model` stands in for it. */
  readonly isStandIn?: true;
}

export interface Session {
  /** The id of the model that the figures are for. */
  readonly model: string;
  readonly modelChoice: ModelChoice;
  /** The start, then one for each step of the scenario. */
  readonly steps: readonly StepResult[];
  readonly budgets: readonly ClientBudget[];
  readonly unknowns: readonly Unknown[];
  readonly window: number;
  /** Where automatic compaction sets in; absent where the model has no such point. */
  readonly compactsAt?: number;
}

/** A load that has no place in a session yet. */
export type LoadDraft = Omit<Load, 'key'>;
