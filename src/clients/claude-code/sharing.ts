// What the gate may let through of Claude Code's files: the keys, names and words that decide what loads.
import { readCommand, scriptCalledBy } from '../../formats/shell.ts';
import type { Project } from '../../model/client.ts';
import type { Rename, Renamers, SharingRules, Shell, SizedAnswer } from '../../model/sharing.ts';
import { isDocument, type Source } from '../../model/source.ts';
import { InputError } from '../../repo/input-error.ts';
import { absolutePath, isInRepository, locationsOf, resolvePath } from '../../repo/locations.ts';
import { lastName, parentPath } from '../../repo/path.ts';
import { mayExistLocally } from '../common/working-copy.ts';
import { folderName, repositoryNames } from './discovery/auto-memory.ts';
import { shellWorld } from './discovery/hook-output.ts';
import { asToolName, toolPrefix } from './discovery/mcp.ts';
import type { AnySource, Inventory } from './discovery/inventory.ts';
import { HOOK_EVENTS } from './discovery/hooks.ts';
import { SETTING_KEYS } from './discovery/settings.ts';
import { ALIASES, familyOf, TOOLS } from './release-models.ts';
import { modelName, RELEASE } from './release.ts';
import { type Config, resolveConfig } from './session/config.ts';
import { ruledOutcome, unapprovedStart } from './session/skills/approval.ts';
import {
  definition,
  isFromContext,
  isToolsId,
  listOfSizes,
  parseToolsList,
  serverOfToolsId,
  sizesAsToolsList,
} from './session/mcp/mcp-tools.ts';

/** A pattern for any of these keys, below any parent. */
const under = (keys: string): RegExp => new RegExp(`(?:^|/)(?:${keys.trim().split(/\s+/).join('|')})$`);

const CHOICES = under(`type effort effortLevel context memory defaultMode permissionMode instructionFiles
  skillOverrides/[^/]+ disable-model-invocation user-invocable keep-coding-instructions force-for-plugin omitClaudeMd
  alwaysApply arguments scope source/source promptCacheTtl disableAutoMode
  strictPluginOnlyCustomization`);
const NAMES = under(
  'name agent outputStyle (?:en|dis)abledMcp(?:json)?Servers serverName dependencies matcher skills mcpServers',
);
const PATHS = under(`paths globs claudeMdExcludes autoMemoryDirectory installPath projectPath pluginRoot plugins/source
  commands/[^/]+/source commands agents outputStyles ^hooks`);
const CHOICE = /^[\w.:[\] -]{0,60}$/;
const SWITCH =
  /^env\/(?:CLAUDE_|ANTHROPIC_|DISABLE_|ENABLE_|SLASH_|MAX_|MCP_|BASH_|USE_|FORCE_)(?!.*(?:KEY|TOKEN|SECRET|PASSWORD|PASSPHRASE)$)\w*$/;
const SWITCH_VALUE =
  /^(?:[\d.]{0,8}k?|true|false|on|off|yes|no|5m|1h|best|default|inherit|auto(?::\d+)?|[\w.]*(?:claude-|sonnet|opus|haiku|fable)[\w.:[\]-]*)$/i;

/** The keys that the engine reads, beyond those of the settings. In a personal file, any other gets a neutral name. */
const KEYS = `allow ask deny defaultMode commit pr claudeMd autoMemoryDirectory extraKnownMarketplaces agents-md
  cc-plugin-agents-md builtin options instructionFiles serverName serverCommand serverUrl matcher type if args async
  asyncRewake once timeout mcpServers servers disabledMcpServers alwaysLoad headers name description version source strict
  content metadata pluginRoot dependencies outputStyles scope installPath projectPath`.split(/\s+/);
const VARIABLES = [
  ...`AUTO_COMPACT_WINDOW DISABLE_1M_CONTEXT DISABLE_AGENT_VIEW DISABLE_AUTO_MEMORY DISABLE_BUNDLED_SKILLS
  DISABLE_CLAUDE_MDS DISABLE_CRON DISABLE_EXPERIMENTAL_BETAS DISABLE_EXPLORE_PLAN_AGENTS DISABLE_GIT_INSTRUCTIONS
  DISABLE_WORKFLOWS FILE_READ_MAX_OUTPUT_TOKENS MAX_CONTEXT_TOKENS PROMPT_CACHE_TTL SIMPLE SIMPLE_SYSTEM_PROMPT
  SUBAGENT_MODEL USE_BEDROCK USE_FOUNDRY USE_VERTEX`
    .split(/\s+/)
    .map((name) => `CLAUDE_CODE_${name}`),
  ...`ANTHROPIC_BASE_URL ANTHROPIC_DEFAULT_MODEL ANTHROPIC_MODEL CLAUDE_AUTOCOMPACT_PCT_OVERRIDE DISABLE_AUTO_COMPACT
  DISABLE_COMPACT DISABLE_PROMPT_CACHING ENABLE_PROMPT_CACHING_1H ENABLE_TOOL_SEARCH FORCE_PROMPT_CACHING_5M
  SLASH_COMMAND_TOOL_CHAR_BUDGET`.split(/\s+/),
  ...[...ALIASES.values()]
    .map(familyOf)
    .flatMap((family) => [`ANTHROPIC_DEFAULT_${family}_MODEL`, `DISABLE_PROMPT_CACHING_${family}`]),
];

const DOTTED_SKILL = /(?:^|\/)(?:skills|commands)\/([^/.]+\.[^/]+)(?:\/SKILL)?\.md$/;
const MODEL_WORD = /claude|sonnet|opus|haiku|fable/i;
/** The client's own tools, skills, subagents, styles, events and keys, and the values that its settings choose among. */
const CLIENT_WORDS = [
  ...[
    TOOLS,
    RELEASE.deferredToolShares,
    RELEASE.bundledSkills,
    RELEASE.providerSkills,
    RELEASE.builtInCommands,
    RELEASE.builtInAgents,
    RELEASE.builtInStyles,
  ].flatMap(Object.keys),
  ...RELEASE.mainOnlyTools,
  ...HOOK_EVENTS,
  ...RELEASE.models.map(({ id }) => id),
  ...SETTING_KEYS,
  ...KEYS,
  ...VARIABLES,
  ...`Grep Glob Task TaskCreate TaskGet TaskList TaskUpdate TaskOutput TodoWrite MultiEdit LSP PowerShell ToolSearch domain
  startup resume clear compact manual auto command prompt agent http mcp_tool stdio sse ws sdk streamable-http low medium
  high xhigh max fork user project managed default acceptEdits dontAsk bypassPermissions true false yes no on off
  name-only user-invocable-only github git git-subdir directory file url npm 5m 1h disable`.split(/\s+/),
];

function baseUrl(url: string): string {
  return /^https:\/\/api\.anthropic\.com(?=\/|$)/.exec(url)?.[0] ?? 'https://gateway.invalid';
}

const choice = (shape: RegExp, value: string): string => (shape.test(value) ? value : 'withheld');

/** Of a model that one person names, only what decides the figures stays: an alias, or the family and the version. */
function model(value: string, { isPersonal }: Renamers): string {
  const [, name = '', suffix = ''] = /^(.*?)(\[1m\])?$/s.exec(value.trim().toLowerCase()) ?? [];
  if (!isPersonal || ALIASES.has(name) || /^(?:inherit|default|)$/.test(name)) return value;
  const known = modelName(name)?.replace(/[a-z]+/g, (word) => MODEL_WORD.exec(word)?.[0] ?? 'personal');
  return (known ?? 'claude-personal') + suffix;
}

function toolRule(rule: string, { rename, renamePath, isPersonal }: Renamers): string {
  if (isPersonal) return renamePath(rule);
  return rule
    .replace(/(?<=\b(?:Read|Edit|Write|Bash)\()[^)]*/g, renamePath)
    .replace(/(?<=(?:Skill|Agent|Task)\(|mcp__)[^)]*/g, rename);
}

const RULES: SharingRules = {
  manifests: /(?:^|\/)(?:\.?mcp|\.claude|hooks|plugin|marketplace|installed_plugins|known_marketplaces)\.json$/,
  values: [
    [SWITCH, (value, names) => choice(SWITCH_VALUE, MODEL_WORD.test(value) ? model(value, names) : value)],
    [/^env\/ANTHROPIC_BASE_URL$/, baseUrl],
    [/options\/instructionFiles$/, CHOICE],
    [/metadata\/pluginRoot$/, 'path'],
    // People choose the keys below these, so the rules that follow do not hold there.
    [/(?:^|\/)(?:env|headers|args|oauth|options|metadata)\//, 'withheld'],
    [under('url serverUrl'), 'address'],
    [under('model availableModels'), (value, names) => choice(CHOICE, model(value, names))],
    [CHOICES, (value, { renamePath }) => renamePath(choice(CHOICE, value))],
    [NAMES, 'name'],
    [PATHS, 'path'],
    [under('hooks/command'), 'command'],
    [/hooks\/args$/, 'file'],
    [under('permissions/deny if tools disallowedTools'), toolRule],
  ],
  numberKeys: /^(?!.*(?:pass|pin|key|secret))(?:[^/]*|modelSettings\/.*)$/is,
  sentKeys: under('description when_to_use content claudeMd hooks/args'),
  pathMaps: /^projects$/,
  proseKeys:
    /^(?:name|title|description|when[-_]?to[-_]?use|paths|globs|applyTo|alwaysApply|argument-hint|arguments|(?:(?:dis)?allowed[-_]?)?tools|skills|agent|context|memory|model|effort|color|version|license|compatibility|permissionMode|omitClaudeMd|disable[-_]?model[-_]?invocation|user[-_]?invo[ck]able|keep-coding-instructions|force-for-plugin)$/i,
  settingKeys: /^(?:hooks|mcpServers)$/,
  placeholders: /\$ARGUMENTS(?:\[\d\])?|(?<=\s)\$\d\b|\$\{CLAUDE_[A-Z_]{1,20}\}/g,
  personalPaths: /(^|\/)\.claude\/agent-memory(-local)?\//i,
  conventionalNames: `claude agents skill memory settings skills commands rules output-styles plugins plugin cache
    projects marketplaces marketplace claude-plugin installed_plugins known_marketplaces skills-dir inline hooks mcp
    agent-memory agent-memory-local claude-code managed-settings managed-mcp worktrees`
    .split(/\s+/)
    .concat(CLIENT_WORDS.map((word) => word.toLowerCase())),
  sizeAnswer: sizedTools,
};

export function sharingRules(project: Project, inventory: Inventory): SharingRules {
  const { plugins, autoMemory, settingsFiles } = inventory;
  const config = resolveConfig(inventory, { homePath: project.homePath, checkoutPath: project.checkoutPath });
  return {
    ...RULES,
    commands: {
      shellFor: (path, sources) => shellFor(project, config, path, sources),
      replyWords:
        /^(hookSpecificOutput|hookEventName|additionalContext|systemMessage|stopReason|continue|decision|reason|permissionDecision(Reason)?|block|deny|allow|updated(Input|ToolOutput)|initialUserMessage|file_path|command|content|skill|args|subagent_type|description|prompt|stdout|stderr|interrupted|type|text|file|(Session|Subagent)(Start|End|Stop)|UserPrompt(Submit|Expansion)|(Pre|Post)Tool(Use|Batch)(Failure)?|(Pre|Post)Compact|Stop)$/,
      replyNames: /^(file_path|skill|subagent_type)$/,
      replyCommands: /^command$/,
      escaped: /< ?\/? ?system-reminder\b.?/gi,
      folderVariables: /\$\{?CLAUDE_\w+\}?"?\//g,
    },
    otherNames: [
      // A plugin that only a scenario names has no sources yet, and lists a name such as `v1.2` as `v1-2`.
      ...project.tree
        .pathsMatching(DOTTED_SKILL)
        .map((path) => ({ name: DOTTED_SKILL.exec(path)?.[1]?.replaceAll('.', '-') ?? '', path })),
      ...plugins.flatMap(({ folder, name, key = '' }) =>
        [name, key].map((each) => ({ name: each, path: `${folder}/.claude-plugin/plugin.json` })),
      ),
      ...project.sources.flatMap(({ kind, name, path }) =>
        kind === 'mcp-server' ? { name: toolPrefix(name), path } : [],
      ),
    ],
    wildcards: settingsFiles.flatMap(({ path, settings: { permissions, claudeMdExcludes = [] } }) =>
      [...(permissions?.deny ?? []).filter((rule) => !rule.startsWith('Bash(')), ...claudeMdExcludes].map(
        (pattern) => ({
          // `Skill(a *)` matches every name that starts with `a`.
          pattern: pattern.replace(/[ :]\*\)$/, '*)'),
          path,
        }),
      ),
    ),
    renameInHome: (name, renameAll) => renameMemoryFolder(project, autoMemory?.path ?? '', name, renameAll),
  };
}

function shellFor(project: Project, config: Config, path: string, sources: readonly Source[]): Shell {
  const [disk, locations] = [project.disk, locationsOf(project)];
  const origin = (sources as readonly AnySource[]).find((source) => 'folder' in source);
  const isOwnHook = origin?.kind === 'hook' && origin.plugin === undefined && isInRepository(origin.folder);
  const cwd = isOwnHook ? origin.folder : '';
  const world = shellWorld(disk, locations, cwd, origin);
  const variables = new Map(world.variables).set('CLAUDE_SKILL_DIR', absolutePath(locations, parentPath(path)));
  const isHook = (command: string): boolean =>
    sources.some((source) => 'command' in source && source.command === command);
  return {
    // The rules that decide on a skill's command are withheld, so the copy gets their outcome.
    read: async (command) =>
      (origin && isDocument(origin) && !isHook(command) ? ruledOutcome(config, command) : undefined) ??
      readCommand(command, { ...world, variables }),
    async faultyStart(command) {
      if (origin && isDocument(origin) && !isHook(command))
        return unapprovedStart(command, origin, project.settingsFiles);
      const call = scriptCalledBy(command);
      const script = call && resolvePath(locations, variables.get(call.variable ?? '') ?? cwd, call.path);
      const isMissing =
        script && isInRepository(script) && !disk.kind(script) && !(await mayExistLocally(project, script));
      return isMissing ? call.written : undefined;
    },
    pathsOf(word) {
      const expanded = word
        .replaceAll('"', '')
        .replace(/^\$\{?(\w+)\}?/, (_, name: string) => variables.get(name) ?? '.');
      // A script is often named from a variable of the command's own, or by its name alone.
      const meant = [word.startsWith('/') ? [] : expanded, `./${expanded}`, `.claude/hooks/${expanded}`].flat();
      return meant.map((written) => resolvePath(locations, cwd, written));
    },
  };
}

/** Auto memory lies in a folder that spells out the checkout's path with dashes. */
function renameMemoryFolder(project: Project, path: string, name: string, renameAll: Rename): string | undefined {
  if (!name.startsWith('-') || name !== lastName(parentPath(parentPath(path)))) return undefined;
  const { checkoutPath } = locationsOf(project);
  if (name === folderName(checkoutPath)) return folderName(renameAll(checkoutPath));
  const ending = name.lastIndexOf(`-${folderName(repositoryNames(project.tree.name).at(-1) ?? '')}`);
  return folderName(renameAll(name.slice(0, ending).replaceAll('-', '/'))) + name.slice(ending);
}

/** A deferred tool costs its name, and steps call it by name, so a list of tools keeps a name and a size for each. */
function sizedTools(id: string, pasted: string, tokensOf: (text: string) => number): SizedAnswer | undefined {
  if (!isToolsId(id)) return undefined;
  const prefix = toolPrefix(serverOfToolsId(id));
  try {
    const tools = parseToolsList(pasted);
    const hasSizes = isFromContext({ text: pasted });
    if (!hasSizes) tools.sort((a, b) => Number(b.alwaysLoad) - Number(a.alwaysLoad));
    return (correction, rename) => {
      const shown = rename(prefix);
      const sized = tools.map((tool, index) => {
        const tokens = tool.tokens ?? tokensOf(definition({ ...tool, name: prefix + tool.name }));
        const name = shown === prefix ? tool.name : rename(prefix + asToolName(tool.name)).slice(shown.length);
        return { ...tool, name, tokens: tokens + (index === 0 ? correction : 0) };
      });
      return hasSizes ? sizesAsToolsList(sized) : { text: JSON.stringify(listOfSizes(sized)) };
    };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
