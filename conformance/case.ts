import type { Scenario, Step } from '../src/model/scenario.ts';
import type { LoadKind } from '../src/model/session.ts';

/** Where a case's folders are while it is recorded. Absolute paths reach the model, so the engine is told the same. */
export const HOME = '/home/dev';
export const ROOT = `${HOME}/repo`;
export const MANAGED = '/etc/claude-code';

/** `repeat` keeps a file of megabytes out of the repository. */
export type Content = string | { symlink: string } | { base64: string } | { repeat: string; times: number };
export type Files = Record<string, Content>;

export interface ToolCall {
  name: string;
  /** Plain text is for a tool that takes a script. */
  input: Record<string, unknown> | string;
}

/** `tools` are further calls that the mock makes after the step's own, for looking at raw requests. */
export type CaseStep = Step & { tools?: ToolCall[] };

export interface MockServer {
  instructions?: string;
  tools: { name: string; description?: string; inputSchema: object }[];
}

/** A load as it is stored. Long text is kept as a fingerprint only. */
export interface RecordedLoad {
  kind: LoadKind;
  id: string;
  /** Characters that the client wrapped around the text. */
  framing: number;
  truncated?: true;
  window?: 'subagent';
  chars: number;
  sha256: string;
  text?: string;
}

export interface RecordedStep {
  step: CaseStep | { start: true };
  loads: RecordedLoad[];
  /** The size of the whole window after it, for a client with an adapter. */
  tokens?: number;
}

/** A repository and a scenario. docs/accuracy.md says how to write one. */
export interface Case {
  name: string;
  about?: string;
  files?: Files;
  home?: Files;
  managed?: Files;
  /** Absolute once the case has been read. */
  zip?: string;
  /** Files of the archive that neither the client nor the engine gets. */
  omit?: string[];
  servers?: Record<string, MockServer>;
  scenario: Omit<Scenario, 'steps'> & { steps: CaseStep[] };
  /** The client runs in a terminal, where it has more tools than headless. Only the start is played. */
  interactive?: boolean;
  /** The mode that the client is started in, where it is not `acceptEdits`. */
  permissionMode?: string;
  alsoCompare?: LoadKind[];
  restoreOrderUnsettled?: boolean;
  /** Which of the newest steps a compaction keeps is not compared. */
  keptTailUnsettled?: boolean;
}

export interface RecordedCase extends Case {
  client: string;
  expected: RecordedStep[];
}

const ALWAYS_COMPARED: readonly LoadKind[] = [
  'memory',
  'auto-memory',
  'skill-entry',
  'agent-entry',
  'rule-entry',
  'skill-body',
  'skill-reinjected',
  'attached-file',
  'output-style',
  'hook-output',
];

export function comparedKinds({ alsoCompare = [] }: Case): Set<LoadKind> {
  return new Set([...ALWAYS_COMPARED, ...alsoCompare]);
}

export function bytesOf(content: Exclude<Content, { symlink: string }>): Uint8Array {
  if (typeof content === 'string') return Buffer.from(content);
  return 'base64' in content
    ? Buffer.from(content.base64, 'base64')
    : Buffer.from(content.repeat.repeat(content.times));
}

export function isLink(content: Content): content is { symlink: string } {
  return typeof content === 'object' && 'symlink' in content;
}
