import type { JsonPath } from '../../../formats/json.ts';
import type { Reader } from '../../../formats/reader.ts';
import { readCommand } from '../../../formats/shell.ts';
import { asData, asString, type Data } from '../../../formats/values.ts';
import type { Flaw, Source, SourceOrigin } from '../../../model/source.ts';
import { isInRepository } from '../../../repo/locations.ts';
import { eventReply, hookOutputs, type HookTiming, shellWorld } from './hook-output.ts';

/** One handler of one event, which is its `name`. Its body is what it sends, where reading can tell. */
export interface HookSource extends Source, SourceOrigin, HookTiming {
  readonly kind: 'hook';
  readonly answerId: string;
  /** `command`, `prompt`, `agent`, `http` or `mcp_tool`. */
  readonly type: string;
  readonly matcher?: string;
  readonly matcherLine?: number;
  readonly commandLine?: number;
  /** Its `if`: a permission rule that the tool call must match. */
  readonly condition?: string;
  readonly command?: string;
  /** Its `once`, which counts only in a skill. */
  readonly once: boolean;

  /** Whether its output could be told by reading. */
  readonly resolved: boolean;
  /** Whether reading shows that it sends the model nothing and changes no call. */
  readonly silent: boolean;
  /** Whether reading shows that it blocks what it runs before. */
  readonly blocks: boolean;
  /** The id of the skill or agent whose frontmatter declares it. */
  readonly owner?: string;
}

/** A `hooks` object and where it stands. */
export interface HookBlock extends SourceOrigin {
  readonly path: string;
  readonly hooks: unknown;
  readonly owner?: string;
  readonly lineOf: (path: JsonPath) => number | undefined;
}

export const HOOK_EVENTS = new Set(
  `SessionStart SessionEnd Setup UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse PostToolUseFailure
  PostToolBatch PermissionRequest PermissionDenied Notification MessageDisplay SubagentStart SubagentStop Stop
  StopFailure TeammateIdle TaskCreated TaskCompleted ConfigChange CwdChanged DirectoryAdded FileChanged
  InstructionsLoaded WorktreeCreate WorktreeRemove PreCompact PostCompact PreModelSwitch PostModelSwitch Elicitation
  ElicitationResult`.split(/\s+/),
);
const ACTING_KEYS = ['updatedInput', 'updatedToolOutput', 'initialUserMessage'];
const TYPES = ['command', 'prompt', 'agent', 'http', 'mcp_tool'];

export function readHooks(block: HookBlock, reader: Reader): Promise<HookSource[]> {
  const { path, scope, folder, plugin, owner } = block;
  const cwd = plugin === undefined && isInRepository(folder) ? folder : '';
  const world = shellWorld(reader.disk, reader.locations, cwd, block);

  async function hookSource(event: string, at: readonly number[], group: Data, handler: Data): Promise<HookSource> {
    const command = handler.type === 'command' || !handler.type ? commandOf(handler) : undefined;
    const result = command === undefined ? undefined : await readCommand(command, world);
    const background = handler.asyncRewake === true ? 'rewake' : handler.async === true ? 'async' : undefined;
    const outputs = result ? hookOutputs({ name: event, background }, result) : [];
    const reply = result ? eventReply({ name: event, background }, result) : {};
    const acts = ACTING_KEYS.some((key) => key in reply);
    const place = [event, ...at.flatMap((index, depth) => (depth === 0 ? [index] : ['hooks', index]))];
    const id = `${path}#${[event, ...at].join('.')}`;
    return {
      id,
      answerId:
        reader.answerIds?.get(id) ??
        `${path}#${event}:${shortHash(JSON.stringify([command ?? handler, group.matcher, handler.if]))}`,
      kind: 'hook',
      category: 'hook',
      name: event,
      path,
      scope,
      folder,
      plugin,
      owner,
      command,
      line: block.lineOf(HOOK_EVENTS.has(event) ? place : [event]),
      matcherLine: block.lineOf([...place.slice(0, 2), 'matcher']),
      commandLine: block.lineOf([...place, 'command']),
      raw: JSON.stringify(group === handler ? group : { ...group, hooks: [handler] }, null, 2),
      body: outputs.map(({ text }) => text).join('\n'),
      type: asString(handler.type) ?? 'command',
      matcher: asString(group.matcher),
      condition: asString(handler.if),
      background,
      once: handler.once === true,

      resolved: result !== undefined,
      // What `cat` finds can depend on the start folder.
      silent: result !== undefined && outputs.length === 0 && !acts && !/\bcat\b/.test(command ?? ''),
      blocks: outputs.some(({ channel }) => channel === 'blocked'),
      flaw: flawOf(event, group, handler),
    };
  }

  return Promise.all(
    Object.entries(asData(block.hooks)).flatMap(([event, groups]) =>
      [groups].flat().flatMap((entry, index) => {
        const group = typeof entry === 'string' ? { command: entry } : asData(entry);
        if (!Array.isArray(groups) || !Array.isArray(group.hooks)) return [hookSource(event, [index], group, group)];
        return group.hooks.map((handler, inner) => hookSource(event, [index, inner], group, asData(handler)));
      }),
    ),
  );
}

/** FNV-1a. Ids are stored and shared, so this must never change, and a command's own words must stay out of them. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 8).toString(16).padStart(6, '0');
}

/** With `args`, the command is a program's name and no shell reads it. */
function commandOf({ command, args }: Data): string | undefined {
  if (typeof command !== 'string' || !Array.isArray(args)) return asString(command);
  return [command, ...args].map((word) => JSON.stringify(word)).join(' ');
}

function flawOf(event: string, group: Data, handler: Data): Flaw | undefined {
  const flaw = (reason: string): Flaw => ({ cause: 'bad-shape', reason });
  if (!HOOK_EVENTS.has(event)) return flaw(`\`${event}\` is not a hook event.`);
  if (group === handler) return flaw('An event takes a list of entries, each with its own `hooks` list.');
  if (group.matcher !== undefined && typeof group.matcher !== 'string') return flaw('`matcher` must be a string.');
  if (!TYPES.includes(asString(handler.type) ?? '')) return flaw('A hook needs a `type`, such as `command`.');
  if (handler.type === 'command' && !asString(handler.command)) return flaw('A command hook needs a `command`.');
  return undefined;
}
