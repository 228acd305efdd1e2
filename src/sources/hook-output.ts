import type { Disk } from './disk.ts';
import { absolutePath, isInRepository, resolvePath, type Place } from './place.ts';
import type { ShellResult, ShellWorld } from './shell.ts';
import type { SourceOrigin } from './source.ts';
import { asData, asString, fromJson } from './values.ts';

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
export function shellWorld(disk: Disk, place: Place, cwd: string, origin?: SourceOrigin): ShellWorld {
  const variables = new Map([
    ['CLAUDE_PROJECT_DIR', absolutePath(place, cwd)],
    ['HOME', place.homePath],
  ]);
  if (origin?.scope === 'plugin') variables.set('CLAUDE_PLUGIN_ROOT', absolutePath(place, origin.folder));
  return {
    variables,
    readFile(written) {
      const path = resolvePath(place, cwd, written);
      return isInRepository(path) && disk.kind(path) !== 'file' ? null : disk.peek(path);
    },
  };
}

export function hookOutputs(event: string, { stdout, stderr, status }: ShellResult): HookOutput[] {
  const block = (text = ''): HookOutput[] =>
    BLOCKING_EVENTS.includes(event) ? [{ channel: 'blocked', text: text.trim() }] : [];
  if (status === BLOCKING_STATUS) return block(stderr);
  const printed = stdout.trim();
  if (!printed.startsWith('{') || !printed.endsWith('}')) {
    return status === 0 && PLAIN_EVENTS.includes(event) && printed !== '' ? [{ channel: 'plain', text: printed }] : [];
  }
  const reply = asData(fromJson(printed));
  const specific = asData(reply.hookSpecificOutput);
  if (reply.hookSpecificOutput !== undefined && specific.hookEventName !== event) return [];
  const text = asString(specific.additionalContext);
  const context: HookOutput[] = text && CONTEXT_EVENTS.includes(event) ? [{ channel: 'context', text }] : [];
  const isBlock = reply.decision === 'block' || specific.permissionDecision === 'deny';
  return [...context, ...(isBlock ? block(asString(specific.permissionDecisionReason ?? reply.reason)) : [])];
}
