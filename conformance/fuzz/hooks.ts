import type { Draft } from './draft.ts';
import { longText, markdown, saved } from './text.ts';

const TOOL_MATCHERS = [
  undefined,
  '',
  '*',
  'Read',
  'Edit|Write',
  'Bash',
  'Skill',
  'Task',
  'Agent',
  'read',
  'Wri.*',
  'Read, Bash',
];
const MATCHERS: Record<string, (string | undefined)[]> = {
  SessionStart: [undefined, undefined, '', 'startup', 'compact', 'startup|clear', 'resume', '*'],
  UserPromptSubmit: [undefined, '*', 'ignored'],
  UserPromptExpansion: [undefined, 'deploy'],
  PreToolUse: TOOL_MATCHERS,
  PostToolUse: TOOL_MATCHERS,
  PostToolUseFailure: TOOL_MATCHERS,
  PostToolBatch: [undefined],
  SubagentStart: [undefined, 'reviewer', 'Explore|Plan'],
};

/** Only commands whose output follows from files, since the engine runs nothing. */
function command(draft: Draft, event: string, pluginFolder?: string): string {
  const { random } = draft;
  const text = `Note ${random.int(1, 99)}`;
  const structured = JSON.stringify({ hookSpecificOutput: { hookEventName: event, additionalContext: text } });
  if (random.chance(0.4)) return `echo '${structured}'`;
  if (random.chance(0.5))
    return random.pick([
      `echo ${text}`,
      `echo "${text}: it's  here"`,
      `echo '${text}' && echo '' && echo more`,
      `cat <<'EOF'\n${text}\nEOF`,
    ]);
  const name = `hook-${random.int(1, 3)}.md`;
  const content = random.pick([
    markdown(random),
    markdown(random),
    structured,
    longText(random, random.int(9900, 12_000)),
  ]);
  draft.add(`${pluginFolder ?? draft.startFolder}${name}`, saved(random, content));
  const bases = pluginFolder
    ? ['${CLAUDE_PLUGIN_ROOT}/']
    : ['', './', '"$CLAUDE_PROJECT_DIR"/', '${CLAUDE_PROJECT_DIR}/'];
  return `cat ${random.pick(bases)}${name}${random.pick(['', '', ' 2>/dev/null || true'])}`;
}

export function hooks(draft: Draft, pluginFolder?: string): object {
  const { random } = draft;
  const events = random
    .some(Object.entries(MATCHERS), 0.25)
    .map(([event, matchers]) => [
      event,
      [{ matcher: random.pick(matchers), hooks: [{ type: 'command', command: command(draft, event, pluginFolder) }] }],
    ]);
  return Object.fromEntries(events) as object;
}
