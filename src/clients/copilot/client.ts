// GitHub's Copilot CLI, in a folder that the user trusts.
import { fromJson, isData } from '../../formats/values.ts';
import type { LoadDraft } from '../../model/session.ts';
import { clientOf } from '../common/engine/client.ts';
import type { Finder, SettingsFile } from '../common/engine/finder.ts';
import { byteLength } from '../common/engine/lines.ts';
import type { Behaviour, Context, Place } from '../common/engine/rules.ts';
import { fileCaveats, readJsonSettings, Settings } from '../common/engine/settings.ts';
import { isSkillBody, isTypedPrompt } from '../common/engine/tail.ts';
import { inEach } from '../common/places.ts';
import { agentEntries, findAgents } from './agents.ts';
import { findingsOf } from './checks.ts';
import { findImports } from './imports.ts';
import { COPILOT, USER_FOLDER, wording } from './info.ts';
import { findInstructions, resolveInstructions } from './instructions.ts';
import { findSkills, resolveSkills } from './skills.ts';

const USER_SETTINGS = `${USER_FOLDER}/settings.json`;
const PROJECT_SETTINGS = ['.github/copilot/settings.json', '.github/copilot/settings.local.json'];
const NOT_COUNTED = { '.mcp.json': 'MCP servers', '.github/mcp.json': 'MCP servers', '.github/hooks': 'hooks' };
const PROSE_KEY =
  /^(name|description|argument-hint|allowed-tools|applyTo|paths|globs|excludeAgent|infer|user-invocable|disable-model-invocation)$/;
const SETTING_KEY = /^(model|disabledSkills|skillDirectories|hooks|enabledPlugins)$/;
const MAX_READ_BYTES = 20_480;
/** The tokens that the client's own two skills lose where the list is full. */
const BUILT_IN_ENTRIES = 230;
const COMPACTS_AT = 0.8;
/** Tokens of a tool's call without its path, of the answers to a read that is too large and to a skill that is not listed, and around a summary. */
const FRAMING = { call: 39, tooLarge: 48, unknownSkill: 80, summary: 260 };

function parseJson(text: string): SettingsFile['data'] {
  const data = fromJson(text);
  if (isData(data)) return data;
  throw new Error('It is not a plain JSON object. A comment or a trailing comma voids it.');
}

/** Only the user's own file may have comments. */
async function readSettings(finder: Finder): Promise<SettingsFile[]> {
  const own = await readJsonSettings(finder, [USER_SETTINGS], { allowTrailingComma: true });
  return [...own, ...(await finder.settings(inEach(finder.foldersWith('.github'), ...PROJECT_SETTINGS), parseJson))];
}

const settingsAt = (files: readonly SettingsFile[], { folders }: Place): Settings =>
  new Settings(files, [USER_SETTINGS, ...inEach(folders.slice(0, 1), ...PROJECT_SETTINGS)]);

function fileResult({ tokensOf, absolute, model }: Context): Behaviour['fileResult'] {
  return (tool, path, text) => {
    const call = wording(model, FRAMING.call) + tokensOf(absolute(path));
    if (tool === 'write' || byteLength(text) <= MAX_READ_BYTES) return { tokens: call + tokensOf(text) };
    return {
      tokens: call + wording(model, FRAMING.tooLarge),
      cut: 'Copilot shows no file of more than 20 KiB at once. The model must ask for parts of it.',
    };
  };
}

/** The typed prompts stay, and the skill that was used last. */
function keeps(history: readonly LoadDraft[]): LoadDraft[] {
  const latest = history.findLast(isSkillBody);
  return history.filter((load) => load === latest || isTypedPrompt(load));
}

export const client = clientOf({
  info: COPILOT,

  async discover(finder) {
    const files = await readSettings(finder);
    const folders = await findInstructions(finder);
    const [skills, agents] = await Promise.all([findSkills(finder, files), findAgents(finder)]);
    await findImports(
      finder,
      [...folders.values()].flatMap(({ onRead }) => onRead),
    );
    return { files, folders, skills, agents, sources: finder.files };
  },

  namedModel: ({ files }, place) => settingsAt(files, place).named('model'),

  configure(found, context) {
    const { baseline, window } = context.model;
    const settings = settingsAt(found.files, context);
    const { start, reads } = resolveInstructions(context, found.folders);
    const uncounted = fileCaveats(context.disk, context.folders[0] ?? '', NOT_COUNTED);
    const skills = resolveSkills(context, settings, found.skills);
    const isFull = skills.known.some(({ source, entry }) => source.kind === 'skill' && entry?.outcome === 'name-only');
    const offline = 'It was recorded offline. A signed-in session also has web tools and GitHub’s MCP server.';
    return {
      baseline: [
        {
          id: 'System prompt',
          tokens: baseline.systemPrompt - (isFull ? wording(context.model, BUILT_IN_ENTRIES) : 0),
        },
        { id: 'Tool definitions', tokens: baseline.tools, reason: offline },
      ],
      start: [...start, ...agentEntries(context, found.agents)],
      reads,
      skills,
      fileResult: fileResult(context),
      unknownSkillTokens: wording(context.model, FRAMING.unknownSkill),
      compaction: {
        at: Math.floor(window * COMPACTS_AT),
        framingTokens: wording(context.model, FRAMING.summary),
        keeps,
      },
      caveats: [...settings.caveats({ hooks: 'hooks', enabledPlugins: 'plugins' }), ...uncounted],
      findings: () => findingsOf(context, [...found.sources.values()], start),
    };
  },

  sharing: {
    values: [
      [/^model$/, /^[\w.-]{0,60}$/],
      [/^(name|disabledSkills)$/, 'name'],
      [/^(skillDirectories|applyTo|paths)$/, 'path'],
    ],
    renameKey: (_parent, key, { renamePath }) => (PROSE_KEY.test(key) || SETTING_KEY.test(key) ? key : renamePath(key)),
    sentKeys: /^description$/,
    proseKeys: PROSE_KEY,
    placeholders: /\$ARGUMENTS/g,
    conventionalNames: [
      'copilot',
      'copilot-instructions',
      'github',
      'instructions',
      'agents',
      'agent',
      'claude',
      'gemini',
      'skill',
      'skills',
      'rules',
      'commands',
      'settings',
      'local',
    ],
  },
});
