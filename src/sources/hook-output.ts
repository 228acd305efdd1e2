import type { Disk } from './disk.ts';
import { absolutePath, isInRepository, resolvePath, type Place } from './place.ts';
import type { ShellResult, ShellWorld } from './shell.ts';
import { asData, asString } from './values.ts';

/** What of a hook's output reaches the model. */
export interface HookOutput {
  readonly channel: 'plain' | 'context' | 'blocked';
  readonly text: string;
}

const PLAIN_EVENTS = ['SessionStart', 'UserPromptSubmit', 'UserPromptExpansion'];
const CONTEXT_EVENTS = [
  ...PLAIN_EVENTS,
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PostToolBatch',
  'SubagentStart',
  'Stop',
];
const BLOCKING_EVENTS = ['PreToolUse', 'PostToolUse', 'Stop'];
const BLOCKING_STATUS = 2;

/** `plain` output is sent as it is; otherwise only `additionalContext`, or the reason for a block. */
export function channelOf(event: string): HookOutput['channel'] | undefined {
  if (PLAIN_EVENTS.includes(event)) return 'plain';
  return CONTEXT_EVENTS.includes(event) ? 'context' : undefined;
}

/** What a command may know without being run: two folders, and the files of the repository and its plugin. */
export function shellWorld(disk: Disk, place: Place, cwd: string, plugin?: string): ShellWorld {
  const variables = new Map([
    ['CLAUDE_PROJECT_DIR', absolutePath(place, cwd)],
    ['HOME', place.homePath],
  ]);
  if (plugin !== undefined) variables.set('CLAUDE_PLUGIN_ROOT', absolutePath(place, plugin));
  return {
    variables,
    readFile(written) {
      const path = resolvePath(place, cwd, written);
      return isInRepository(path) && disk.kind(path) !== 'file' ? null : disk.peek(path);
    },
  };
}

export function hookOutput(event: string, { stdout, stderr, status }: ShellResult): HookOutput | undefined {
  const block = (text = ''): HookOutput | undefined =>
    BLOCKING_EVENTS.includes(event) ? { channel: 'blocked', text: text.trim() } : undefined;
  if (status === BLOCKING_STATUS) return block(stderr);
  const reply = asData(parseReply(stdout));
  if (!/^\{[^]*\}$/.test(stdout.trim())) {
    const isSent = status === 0 && PLAIN_EVENTS.includes(event) && stdout.trim() !== '';
    return isSent ? { channel: 'plain', text: stdout.trim() } : undefined;
  }
  const specific = asData(reply.hookSpecificOutput);
  if (reply.decision === 'block') return block(asString(reply.reason));
  if (specific.hookEventName !== event) return undefined;
  if (specific.permissionDecision === 'deny') return block(asString(specific.permissionDecisionReason));
  const text = asString(specific.additionalContext);
  return text && CONTEXT_EVENTS.includes(event) ? { channel: 'context', text } : undefined;
}

function parseReply(stdout: string): unknown {
  try {
    return JSON.parse(stdout);
  } catch {
    return undefined;
  }
}
