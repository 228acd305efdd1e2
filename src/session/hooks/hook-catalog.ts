import { MAX_PATTERN_LENGTH } from '../../repo/limits.ts';
import { channelOf } from '../../sources/hook-output.ts';
import type { HookSource } from '../../sources/hooks.ts';
import { mayTakeTooLong } from '../backtracking.ts';
import type { Config } from '../config.ts';
import { toolName } from '../permissions.ts';

/** The hooks that are set up. One with an `owner` runs only once that skill is invoked, or inside that agent. */
export function resolveHooks(config: Config): HookSource[] {
  const { inventory, settingsFiles, settings, verdicts } = config;
  const read = new Map(settingsFiles.map((file) => [file.path, file]));
  const managedOff = settingsFiles.some((file) => file.scope === 'managed' && file.settings.disableAllHooks);
  // A repository's own settings can switch hooks off, but not back on.
  const othersOff = settingsFiles
    .map((file) =>
      file.scope === 'project' ? file.settings.disableAllHooks || undefined : file.settings.disableAllHooks,
    )
    .findLast((flag) => flag !== undefined);

  return inventory.hooks.filter((hook) => {
    const { owner, plugin, name: event } = hook;
    if (hook.flaw || (plugin !== undefined && !config.plugins.has(plugin))) return false;
    if (owner !== undefined) {
      const source = inventory.byId.get(owner);
      const verdict = source && verdicts.of(source);
      if (!verdict || verdict.when === 'never')
        return verdicts.never(hook, 'importer-never-loads', `\`${owner}\` declares it, and never loads.`);
    } else if (plugin === undefined) {
      const file = read.get(hook.path);
      if (!file) return false;
      if (file.error)
        return verdicts.never(
          hook,
          'settings-invalid',
          `The client ignores all of \`${file.path}\`.`,
          file.error.message,
        );
    }
    if (hook.scope === 'managed' ? managedOff : othersOff)
      return verdicts.never(hook, 'switched-off', '`disableAllHooks` is set.');
    if (settings.allowManagedHooksOnly && hook.scope !== 'managed')
      return verdicts.never(hook, 'switched-off', '`allowManagedHooksOnly` is set.');

    const unseen = whyUnseen(hook);
    if (unseen) return verdicts.never(hook, 'output-unseen', unseen);
    const atStart = event === 'SessionStart' && matcherAccepts(hook.matcher, 'startup');
    const reason = [
      `It runs on ${event === 'UserPromptSubmit' ? 'every prompt' : `\`${event}\``}${hook.matcher && event !== 'UserPromptSubmit' ? ` for \`${hook.matcher}\`` : ''}.`,
    ];
    if (channelOf(event) === 'context')
      reason.push('Only its `additionalContext`, or its reason for blocking, reaches the model.');
    verdicts.loads(hook, { when: atStart ? 'start' : event === 'SubagentStart' ? 'subagent' : 'event', reason });
    return true;
  });
}

function whyUnseen({ name: event, type, background, owner, silent }: HookSource): string | undefined {
  if (!channelOf(event)) return `What a \`${event}\` hook prints is not sent to the model.`;
  if (type === 'prompt' || type === 'agent') return `A hook of type \`${type}\` runs in a window of its own.`;
  if (background) return 'It runs in the background, and what it prints is not sent.';
  if (owner !== undefined && /^(Session|Subagent)Start$/.test(event))
    return `A \`${event}\` hook in frontmatter is set up too late to run.`;
  if (!silent) return undefined;
  return channelOf(event) === 'plain'
    ? 'It prints nothing for the model.'
    : `Only \`additionalContext\` reaches the model from \`${event}\`, and it gives none.`;
}

/** A matcher of plain names is a list; anything else is a regular expression. */
export function matcherAccepts(matcher: string | undefined, subject: string): boolean {
  if (!matcher || matcher === '*') return true;
  if (matcher.length > MAX_PATTERN_LENGTH) return false;
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/[|,]/).some((name) => toolName(name.trim()) === subject);
  if (mayTakeTooLong(matcher, subject.length)) return false;
  try {
    return new RegExp(matcher).test(subject);
  } catch {
    return false;
  }
}
