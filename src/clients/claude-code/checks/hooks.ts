import { readCommand } from '../../../formats/shell.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { childPath } from '../../../repo/path.ts';
import { channelOf, shellWorld } from '../discovery/hook-output.ts';
import { HOOK_EVENTS, type HookSource } from '../discovery/hooks.ts';
import { matcherFault, TOOL_EVENT } from '../session/hooks/matchers.ts';
import type { Audit, Fault } from './audit.ts';

/** A one-line reminder is a fair use of a prompt hook. */
const MIN_PROMPT_WARNING_TOKENS = 100;

function badShape({ flaw, name }: HookSource): Fault | undefined {
  // JSON has no comments, so people write them as keys.
  if (!flaw || /^(_|\$|\/\/|#|comment|description)/.test(name)) return undefined;
  const fix = !HOOK_EVENTS.has(name)
    ? "Use an event's exact name, such as `PreToolUse` or `SessionStart`."
    : 'Write the entry as `{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }`, in a list under the event.';
  return { code: 'hook-invalid', severity: 'error', message: `${flaw.reason} This hook never runs.`, fix };
}

function badMatcher(hook: HookSource): Fault | undefined {
  const fault = matcherFault(hook);
  const line = hook.matcherLine ?? hook.line;
  return fault && { code: 'hook-matcher', severity: 'error', line, message: fault.reason, fix: fault.fix };
}

async function unseenOutput({ setup: { disk, locations, cwd } }: Audit, hook: HookSource): Promise<Fault | undefined> {
  const { name, command = '', resolved, body } = hook;
  if (!resolved || body !== '' || !channelOf(name)) return undefined;
  const printed = (await readCommand(command, shellWorld(disk, locations, cwd, hook)))?.stdout.trim() ?? '';
  const fix = `Print \`{ "hookSpecificOutput": { "hookEventName": "${name}", "additionalContext": "…" } }\`.`;
  if (/"additionalContext"\s*:\s*"[^"]/.test(printed)) {
    const message = `The client takes \`additionalContext\` only from valid JSON, inside a \`hookSpecificOutput\` that names \`${name}\`. The model gets nothing.`;
    return { code: 'hook-output-unseen', severity: 'error', message, fix };
  }
  if (printed === '' || printed.startsWith('{') || !TOOL_EVENT.test(name)) return undefined;
  const message = `Plain text from a \`${name}\` hook is not sent, so the model never sees what this one prints.`;
  return {
    code: 'hook-output-unseen',
    severity: 'info',
    message,
    fix: `If it is meant for the model: ${fix.replace('Print', 'print')}`,
  };
}

export async function* checkHooks(audit: Audit): AsyncIterable<FindingDraft> {
  const loads = new Map(audit.startLoads.map((load) => [load.source, load]));
  // Several handlers can stand under one wrong matcher or event.
  const said = new Set<string>();
  for (const hook of audit.hooks) {
    const about = { ...at(hook, hook.flaw ? hook.line : hook.commandLine), subject: hook.name };
    const fault = badShape(hook) ?? (hook.flaw ? undefined : (badMatcher(hook) ?? (await unseenOutput(audit, hook))));
    const key = [hook.path, hook.name, fault?.line ?? about.line, fault?.message].join();
    if (fault && !said.has(key)) yield { ...about, ...fault };
    said.add(key);

    const load = hook.name === 'UserPromptSubmit' ? loads.get(hook.id) : undefined;
    if (!load) continue;
    const isKnown = load.certainty !== 'unknown';
    yield {
      ...about,
      code: 'hook-every-prompt',
      severity: isKnown && load.tokens >= MIN_PROMPT_WARNING_TOKENS ? 'warning' : 'info',
      stake: isKnown ? { effect: 'every-prompt', tokens: load.tokens } : undefined,
      message: `${isKnown ? 'What it prints' : 'Files cannot tell what it prints, but any output'} is added with every prompt, and the copies pile up until a compaction.`,
      fix: 'Print only when the prompt calls for it. Fixed text is paid for once in CLAUDE.md or a `SessionStart` hook.',
    };
  }
}

/** Only a plugin has a file of its own for hooks. */
export function* checkHookFiles({ setup: { disk, inventory }, isLive }: Audit): Iterable<FindingDraft> {
  const read = new Set(inventory.hooks.map(({ path }) => path));
  for (const folder of inventory.memory.folders.keys()) {
    const settings = childPath(folder, '.claude/settings.json');
    for (const name of ['hooks.json', 'hooks/hooks.json']) {
      const path = childPath(folder, `.claude/${name}`);
      if (disk.kind(path) !== 'file' || read.has(path) || !isLive(path)) continue;
      yield {
        path,
        code: 'setting-ignored',
        // Beside hooks that do run, it may be the file from which they are copied.
        severity: read.has(settings) ? 'info' : 'error',
        message: 'Outside a plugin, the client reads hooks from settings files only, so nothing in this file runs.',
        fix: `Move its hooks under \`hooks\` in \`${settings}\`.`,
      };
    }
  }
}
