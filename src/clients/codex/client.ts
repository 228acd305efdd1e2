// OpenAI's Codex CLI, in a project that the user trusts.
import { stringify } from 'smol-toml';
import { formatNumber, listOf } from '../../common/format.ts';
import { asData } from '../../formats/values.ts';
import type { Refactors } from '../../model/refactor.ts';
import { adoptBySetting } from '../common/engine/adopt.ts';
import { clientOf } from '../common/engine/client.ts';
import type { Behaviour, Context } from '../common/engine/rules.ts';
import type { Settings } from '../common/engine/settings.ts';
import { isTypedPrompt } from '../common/engine/tail.ts';
import { inEach } from '../common/places.ts';
import { OUTPUT_BYTES, shortenedOutput } from './bytes.ts';
import { configAt, readConfigs } from './config.ts';
import { CODEX } from './info.ts';
import { checkInstructions, findInstructions, PROMPT_FILE, promptParts, startFiles } from './instructions.ts';
import { findSkills, FRAMING, resolveSkills } from './skills.ts';

/** The shares of the window that a session can use, and at which it is compacted. */
const [USABLE, COMPACTS_AT] = [0.95, 0.9];
const SUMMARY_FRAMING = 75;
/** The environment names the start folder this often, and its recorded size is for this one. */
const [PATH_MENTIONS, USUAL_PATH] = [8, '/home/dev/repo'];
const NOT_COUNTED = { mcp_servers: 'MCP servers', hooks: 'hooks', plugins: 'plugins', agents: 'subagent settings' };

/** The keys that the engine reads, each after its parent. Any other can tell something of a person. */
const KNOWN_KEYS =
  /^(\/(model(_context_window|_auto_compact_token_limit|_instructions_file)?|project_doc_(max_bytes|fallback_filenames)|developer_instructions|features|skills|policy|name|description|mcp_servers|hooks|plugins|agents)|features\/omit_skill_descriptions|policy\/allow_implicit_invocation|skills(\/config|\/bundled)?\/[a-z_]+)$/;

function caveatsOf({ disk, folders }: Context, { files }: Settings): string[] {
  const others = inEach(folders, '.codex/agents', '.codex/hooks.json').filter((path) => disk.kind(path));
  const settings = files.flatMap(({ path, data }) => {
    const named = Object.entries(NOT_COUNTED).filter(([key]) => Object.keys(asData(data[key])).length > 0);
    const list = listOf(named.map(([, label]) => label));
    return list ? `\`${path}\` has ${list}. What they add is not counted.` : [];
  });
  return [...settings, ...others.map((path) => `What \`${path}\` adds is not counted.`)];
}

/** Codex has no tool for reading: the model runs a shell command. */
function shellResult({ tokensOf, absolute }: Context): Behaviour['fileResult'] {
  return (tool, path, text) => {
    const call = FRAMING.command + tokensOf(absolute(path));
    const short = tool === 'write' ? undefined : shortenedOutput(text);
    if (!short) return { tokens: call + tokensOf(text) };
    const cut = `A command's output loses its middle beyond ${formatNumber(OUTPUT_BYTES)} bytes.`;
    return { tokens: call + FRAMING.shortened + tokensOf(short.text), cut };
  };
}

export const refactors: Refactors = {
  recipes: {},
  kindsFor: () => [],
  adopt: adoptBySetting({ files: ['.codex/config.toml'], key: 'project_doc_fallback_filenames' }),
};

export const client = clientOf({
  info: CODEX,

  async discover(finder) {
    const configs = await readConfigs(finder);
    const [skills] = await Promise.all([findSkills(finder), findInstructions(finder, configs)]);
    return { configs, skills, files: finder.files, parts: finder.parts };
  },

  namedModel({ configs }, { folders }) {
    return configAt(configs, folders).named('model');
  },

  configure({ configs, skills: found, files, parts }, context) {
    const config = configAt(configs, context.folders);
    const { baseline } = context.model;
    const window = config.number('model_context_window') ?? context.model.window;
    const limit = config.number('model_auto_compact_token_limit') ?? Infinity;
    const skills = resolveSkills(context, config, found, window);
    const pathTokens = context.tokensOf(context.absolute(context.cwd)) - context.tokensOf(USUAL_PATH);
    return {
      baseline: [
        ...(config.text(PROMPT_FILE) ? [] : [{ id: 'System prompt', tokens: baseline.systemPrompt }]),
        { id: 'Tool definitions', tokens: baseline.tools },
        { id: 'Built-in skills', tokens: skills.listTokens },
        { id: 'Environment', tokens: baseline.environment + PATH_MENTIONS * pathTokens },
      ],
      start: [...promptParts(context, config, parts), ...startFiles(context, config, files.values())],
      skills,
      fileResult: shellResult(context),
      compaction: {
        at: Math.min(limit, Math.floor(window * COMPACTS_AT)),
        framingTokens: SUMMARY_FRAMING,
        keeps: (history) => history.filter(isTypedPrompt),
      },
      window: Math.floor(window * USABLE),
      caveats: caveatsOf(context, config),
      findings: () => [...skills.findings, ...checkInstructions(context, files.values())],
    };
  },

  sharing: {
    stringify: (data, path) => (path.endsWith('.toml') ? stringify(data) : JSON.stringify(data)),
    manifests: /-plugin\/plugin\.json$/,
    values: [
      [/^model$/, /^[\w.-]{0,60}$/],
      [/^(project_doc_fallback_filenames|model_instructions_file|skills\/config\/path)$/, 'path'],
      [/^(skills\/config\/)?name$/, 'name'],
    ],
    renameKey: (parent, key, { renamePath }) => (KNOWN_KEYS.test(`${parent}/${key}`) ? key : renamePath(key)),
    numberKeys: /^(project_doc_max_bytes|model_context_window|model_auto_compact_token_limit|skills\/\w+)$/,
    sentKeys: /^(developer_instructions|description)$/,
    proseKeys: /^(name|description)$/,
    conventionalNames: ['codex', 'agents', 'override', 'skill', 'skills', 'config', 'openai'],
  },
});
