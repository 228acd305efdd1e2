import { asData, asString, type Data, isData } from '../../../formats/values.ts';
import type { LoadDraft } from '../../../model/session.ts';
import { resolvePath } from '../../../repo/locations.ts';
import { RELEASE } from '../release.ts';
import { SIMPLE_MODE } from './config.ts';
import { runHooks } from './hooks/hook-runs.ts';
import { byTokenizer, framing, overheadLoad, pathTokens, reminderFraming, sourceLoad, tokensOf } from './loads.ts';
import { shellCalls, type ToolCall } from './permissions.ts';
import type { Run } from './run.ts';
import type { ClaudeSetup } from './setup.ts';
import { isWithdrawn } from './switches.ts';

export const PROMPT_CAUSE = 'The user sends a prompt.';

export interface ToolResult {
  readonly loads: readonly LoadDraft[];
  readonly failed?: boolean;
  /** What the client attaches once the tool is done. */
  readonly attach?: () => readonly LoadDraft[];
}

/** A call as it runs. It has an `input` where a hook has replaced Claude's. */
export type RunningCall = ToolCall & { readonly input?: Data };

/** What each tool's input must have. */
const REQUIRED: Readonly<Record<string, readonly string[]>> = {
  Read: ['file_path'],
  Write: ['file_path', 'content'],
  Bash: ['command'],
  Skill: ['skill'],
  Agent: ['description', 'prompt'],
};

/** The call that a hook's `updatedInput` makes; undefined where the tool rejects that input. */
function rewritten({ locations, cwd }: ClaudeSetup, { tool }: ToolCall, input: Data): RunningCall | undefined {
  if (REQUIRED[tool]?.some((key) => typeof input[key] !== 'string')) return undefined;
  const argument = asString(input.command ?? input.skill ?? input.subagent_type);
  if (tool === 'Bash') {
    const [, shown, ...more] = shellCalls(argument ?? '', locations, cwd);
    return { tool, argument, input, path: more.length === 0 ? shown?.path : undefined };
  }
  const file = asString(input.file_path);
  return { tool, argument, input, path: file && resolvePath(locations, cwd, file) };
}

/** The text of a hook's `updatedToolOutput`. The client ignores one that lacks the shape of the tool's own result. */
function replacedOutput(tool: string, output: unknown): string | undefined {
  const { stdout, stderr, interrupted, type, file } = asData(output);
  if (tool === 'Read') return type === 'text' ? asString(asData(file).content) : undefined;
  const isShells = typeof stdout === 'string' && typeof stderr === 'string' && typeof interrupted === 'boolean';
  return tool === 'Bash' && isShells ? stdout + stderr : undefined;
}

function whyRefused(setup: ClaudeSetup, call: ToolCall): string | undefined {
  const { deniedBy, isSimple } = setup;
  if (isSimple && isWithdrawn(setup, call.tool)) return SIMPLE_MODE;
  const rule = deniedBy(call) ?? (call.tool === 'Bash' ? deniedBy({ ...call, tool: 'Read' }) : undefined);
  return rule && `The deny rule \`${rule}\` refuses it.`;
}

/** Runs a tool between its hooks, which may refuse it or replace its input or its output. */
export async function callTool(
  run: Run,
  asked: ToolCall,
  cause: string,
  perform: (call: RunningCall) => Promise<ToolResult>,
): Promise<LoadDraft[]> {
  const { setup } = run;
  const fire = (event: string, call: ToolCall): ReturnType<typeof runHooks> =>
    runHooks(run, { event, subject: call.tool, call, cause });
  const refusal = whyRefused(setup, asked);
  if (refusal) return refuseTool(run, cause, refusal);
  const before = fire('PreToolUse', asked);
  const refuse = (why: string): LoadDraft[] => [...before.loads, ...refuseTool(run, cause, why)];
  if (before.blocked) return refuse('A `PreToolUse` hook blocks it.');

  const { updatedInput } = before.reply;
  const call = isData(updatedInput) ? rewritten(setup, asked, updatedInput) : asked;
  if (!call) return refuse('A `PreToolUse` hook replaces its input with one that the tool rejects.');
  if (call !== asked) run.note('A `PreToolUse` hook replaces its input.');
  const lateRefusal = call === asked ? undefined : whyRefused(setup, call);
  if (lateRefusal) return refuse(lateRefusal);

  const { loads, failed, attach } = await perform(call);
  const late = run.late.splice(0);
  const after = fire(failed ? 'PostToolUseFailure' : 'PostToolUse', call);
  const output = replacedOutput(call.tool, after.reply.updatedToolOutput);
  const replaced = (text: string, { id }: LoadDraft): LoadDraft => {
    const tokens = framing(setup, 'toolCall') + pathTokens(setup, id) + tokensOf(setup, text);
    return overheadLoad('conversation', id, tokens, cause, 'A `PostToolUse` hook replaces its output.');
  };
  return [
    ...before.loads,
    ...(output === undefined ? loads : loads.map((load) => replaced(output, load))),
    ...late,
    ...after.loads,
    ...afterTools(run, cause),
    ...(attach?.() ?? []),
  ];
}

/** A call that fails before the tool runs. */
export function refuseTool(run: Run, cause: string, why: string): LoadDraft[] {
  return [...run.note(why), ...run.late.splice(0), ...afterTools(run, cause)];
}

function afterTools(run: Run, cause: string): LoadDraft[] {
  run.conversation.files.reverseOrder();
  return [...runHooks(run, { event: 'PostToolBatch', cause }).loads, ...styleReminder(run)];
}

/** What comes with every prompt of the user's. */
export function promptLoads(run: Run): LoadDraft[] {
  return [
    ...run.late.splice(0),
    ...runHooks(run, { event: 'UserPromptSubmit', cause: PROMPT_CAUSE }).loads,
    ...styleReminder(run),
  ];
}

export function styleReminder({ setup }: Run): LoadDraft[] {
  const { style, builtInStyle } = setup;
  const reason = 'Every request names the output style again.';
  if (builtInStyle) {
    const wrapper = framing(setup, !setup.model.systemReminders && 'wrapper');
    const tokens = byTokenizer(setup, RELEASE.builtInStyles[builtInStyle].reminder) + wrapper;
    return [overheadLoad('reminder', `${builtInStyle} style`, tokens, reason)];
  }
  if (!style) return [];
  const framingTokens = reminderFraming(setup, 'styleReminder') + tokensOf(setup, style.name);
  return [sourceLoad(setup, style, { kind: 'reminder', text: '', framingTokens, reason: [reason] })];
}
