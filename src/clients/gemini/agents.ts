// Gemini CLI lists subagents in its system prompt. It refuses a file with any key or tool that it does not know,
// so one that was written for another client seldom loads. A project's subagents are taken to be approved.
import * as v from 'valibot';
import { HOME } from '../../repo/locations.ts';
import { childPath } from '../../repo/path.ts';
import { bodyFrom, flawed, lastOfEachName, parseStrictYaml } from '../common/engine/documents.ts';
import { type Finder, isLink } from '../common/engine/finder.ts';
import type { Context, FileSource, Sent } from '../common/engine/rules.ts';
import type { Settings } from '../common/engine/settings.ts';
import { inEach } from '../common/places.ts';
import { asInSystemPrompt } from './instructions.ts';
import { FRONTMATTER } from './skills.ts';

const FOLDER = '.gemini/agents';
const BUILT_IN = ['codebase_investigator', 'cli_help', 'generalist'];
const TOOLS = `glob write_todos write_file google_web_search web_fetch replace run_shell_command grep_search
  search_file_content read_many_files read_file list_directory activate_skill ask_user get_internal_docs enter_plan_mode
  exit_plan_mode update_topic complete_task invoke_agent read_mcp_resource list_mcp_resources tracker_\\w+
  discovered_tool_.* mcp_\\* mcp_[^_]+_.+ \\*`.split(/\s+/);
export const TOOL_NAME = new RegExp(`^(?:${TOOLS.join('|')})$`);

const count = v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)));
const AGENT = v.strictObject({
  kind: v.optional(v.literal('local')),
  name: v.pipe(v.string(), v.regex(/^[a-z0-9_-]+$/)),
  description: v.pipe(v.string(), v.nonEmpty()),
  display_name: v.optional(v.string()),
  tools: v.optional(v.array(v.pipe(v.string(), v.regex(TOOL_NAME)))),
  mcp_servers: v.optional(v.record(v.string(), v.unknown())),
  model: v.optional(v.string()),
  temperature: v.optional(v.number()),
  max_turns: count,
  timeout_mins: count,
});

function readAgentFile(raw: string): Partial<FileSource> {
  const [head, yaml = ''] = FRONTMATTER.exec(raw) ?? [];
  const data = head && parseStrictYaml(yaml);
  if (!head || !data)
    return flawed('bad-shape', 'Gemini CLI refuses a subagent whose frontmatter is missing or not valid YAML.');
  if ('agent_card_url' in data || 'agent_card_json' in data)
    return flawed('other-tool', 'It is a remote subagent, whose entry comes from its server and is not counted.');
  const { success, output, issues } = v.safeParse(AGENT, data);
  if (success) return { name: output.name, description: output.description, ...bodyFrom(raw, head.length) };
  return flawed(
    'bad-shape',
    `Gemini CLI refuses the subagent: its \`${String(issues[0].path?.[0].key)}\` is missing, unknown or not valid.`,
  );
}

export async function findAgents(finder: Finder): Promise<FileSource[]> {
  const { disk } = finder;
  const paths = inEach([HOME, ...finder.foldersWith('.gemini')], FOLDER).flatMap((folder) =>
    disk
      .children(folder)
      .filter((name) => /^[^_].*\.md$/.test(name))
      .map((name) => childPath(folder, name))
      .filter((path) => !isLink(disk, path)),
  );
  return finder.addAll(paths, 'agent', ({ raw }) => disk.cache.parsed(raw, readAgentFile));
}

export function agentEntries(
  { cwd, log, tokensOf }: Context,
  settings: Settings,
  found: readonly FileSource[],
): Sent[] {
  const inReach = inEach([HOME, cwd], `${FOLDER}/`).flatMap((folder) =>
    found.filter(({ path }) => path.startsWith(folder)).reverse(),
  );
  return lastOfEachName(log, inReach).flatMap((source): Sent[] => {
    const { name, description = '' } = source;
    const off = ['experimental.enableAgents', `agents.overrides.${name}.enabled`].find(
      (key) => settings.value(key) === false,
    );
    if (off) return log.never(source, 'switched-off', `\`${off}\` is false.`) || [];
    if (BUILT_IN.includes(name))
      return log.never(source, 'name-collision', 'A subagent of the client has that name.') || [];
    const reason = [
      source.scope === 'user'
        ? 'It is your own subagent.'
        : 'It is a subagent of the start folder, once you approve it.',
    ];
    log.loads(source, { when: 'subagent', reason });
    const framingTokens = tokensOf(
      `  <subagent>\n    <name>${name}</name>\n    <description></description>\n  </subagent>\n`,
    );
    return [{ source, kind: 'agent-entry', text: asInSystemPrompt(description), framingTokens, reason }];
  });
}
