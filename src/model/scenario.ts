import { cleanPath } from '../repo/path.ts';

export const SCENARIO_VERSION = 1;

export type Action =
  | { readonly read: string }
  | { readonly write: string }
  | { readonly cat: string }
  | { readonly skill: string; readonly args?: string }
  | { readonly slash: string; readonly args?: string }
  | { readonly agent: string }
  /** The first use of a deferred MCP tool, as `mcp__server__tool`. */
  | { readonly mcpTool: string }
  | { readonly prompt: string }
  /** Tokens of conversation. */
  | { readonly spend: number }
  | { readonly compact: true }
  | { readonly clear: true };

export type Step = Action & {
  /** The size of the window after this step, as a real session reported it. */
  readonly observedTokens?: number;
  /** What a read, write or subagent really added to the conversation, in place of the estimate. */
  readonly resultTokens?: number;
  /** The step continues the turn before it, so no prompt of its own comes with it. */
  readonly sameTurn?: boolean;
};

/** The user's answer for something that files cannot tell: a size, or the pasted output. */
export type Given =
  | {
      readonly tokens: number;
      /** The size is that of what the model got, so the client's caps have had their effect. */
      readonly asSent?: boolean;
    }
  | { readonly text: string };

export interface Scenario {
  /** The id of the agent. Without one, it is Claude Code. */
  readonly client?: string;
  /** The user's pick. Without one, the settings decide, as they do in the client. */
  readonly model?: string;
  readonly steps: readonly Step[];
  /** The start folder, from the repository's root. */
  readonly cwd?: string;
  /** Folders of the plugins that are switched on. */
  readonly plugins?: readonly string[];
  /** Where the two folders are taken to be: absolute paths reach the model and count against budgets. */
  readonly homePath?: string;
  readonly checkoutPath?: string;
  readonly approveExternalImports?: boolean;
  readonly appendSystemPrompt?: string;
  /** The Agent SDK's options of the same names. */
  readonly settingSources?: readonly ('user' | 'project' | 'local')[];
  readonly skills?: readonly string[];
  /** Answers, by the id of an Unknown. */
  readonly given?: Readonly<Record<string, Given>>;
}

/** The file that a step reads, writes or shows. */
export function touchedPath(step: Step): string | undefined {
  if ('read' in step) return cleanPath(step.read);
  if ('write' in step) return cleanPath(step.write);
  return 'cat' in step ? cleanPath(step.cat) : undefined;
}

/** The step with another path for the file that it reads, writes or shows. */
export function withPathChanged(step: Step, change: (path: string) => string): Step {
  if ('read' in step) return { ...step, read: change(step.read) };
  if ('write' in step) return { ...step, write: change(step.write) };
  return 'cat' in step ? { ...step, cat: change(step.cat) } : step;
}

export type Options = Omit<Scenario, 'steps'>;

/** All of a scenario but its steps, which are what most changes touch. */
export function setupKey(options: Options): string {
  return JSON.stringify({ ...options, steps: undefined });
}
