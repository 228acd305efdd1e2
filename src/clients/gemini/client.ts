// Google's Gemini CLI, in a folder that the user trusts.
import { totalTokens } from '../../model/categories.ts';
import { below, HOME } from '../../repo/locations.ts';
import { adoptBySetting } from '../common/engine/adopt.ts';
import { clientOf } from '../common/engine/client.ts';
import { MOST_IMPORTS } from '../common/engine/imports.ts';
import { withSkillPlaces } from '../common/engine/places.ts';
import type { SettingsFile } from '../common/engine/finder.ts';
import { shownLines } from '../common/engine/lines.ts';
import type { Behaviour, Context, Overhead } from '../common/engine/rules.ts';
import { readJsonSettings, Settings } from '../common/engine/settings.ts';
import { newestSteps } from '../common/engine/tail.ts';
import { inEach } from '../common/places.ts';
import { agentEntries, findAgents, TOOL_NAME } from './agents.ts';
import { checkAgents, checkMentions, checkNothingLoads } from './findings.ts';
import { BASELINE, GEMINI } from './info.ts';
import { FILE_NAMES, findInstructions, resolveInstructions } from './instructions.ts';
import { builtInTokensGone, findSkills, resolveSkills } from './skills.ts';
import { folderTree, type IgnoreFiles, ignoreMatcher, readIgnoreFiles } from './workspace.ts';

const SETTINGS = '.gemini/settings.json';
/** The share of the window at which it is compacted, and the share of the conversation that then stays. */
const [COMPACTS_AT, KEPT_SHARE] = [0.5, 0.3];
const FRAMING = { tool: 29, refusal: 75, summary: 10 };
const MAX_LINES = 2000;
const CLOSED_PATH = /(^|\/)(\.git|node_modules|\.env(\.(?!(example|sample|template|dist)(\/|$))[^/]*)?)(\/|$)/i;
const MODEL_ALIASES: Readonly<Record<string, string>> = {
  auto: 'gemini-3.1-pro-preview',
  'auto-gemini-3': 'gemini-3.1-pro-preview',
  pro: 'gemini-3.1-pro-preview',
  flash: 'gemini-3.8-flash',
};
const TOO_MANY_IMPORTS = 'Of the imports that one file leads to, only the first 10,000 are counted.';
const NOT_COUNTED = {
  mcpServers: 'MCP servers',
  hooks: 'hooks',
  'tools.core': 'a choice of tools',
  'tools.exclude': 'a choice of tools',
  'tools.discoveryCommand': 'a choice of tools',
  'context.includeDirectories': 'further folders',
  'context.memoryBoundaryMarkers': 'its own marks for the root',
  'context.fileFiltering.customIgnoreFilePaths': 'further ignore files',
};

const KNOWN_KEY =
  /^(context|fileName|importFormat|include\w+|memoryBoundaryMarkers|fileFiltering|respect\w+Ignore|customIgnoreFilePaths|skills|(en|dis)abled|model|name|compressionThreshold|experimental|enableAgents|agents|overrides|mcpServers|hooks|tools|core|exclude|discoveryCommand)$/;

/** A start folder below the root does not get the root's settings. */
const settingsAt = (files: readonly SettingsFile[], cwd: string): Settings =>
  new Settings(files, inEach([HOME, cwd], SETTINGS));

function treeOverhead(context: Context, settings: Settings, ignoreFiles: IgnoreFiles): Overhead[] {
  if (settings.value('context.includeDirectoryTree') === false) return [];
  const isIgnored = ignoreMatcher(ignoreFiles, context.cwd, { git: true, gemini: true });
  const { text, prefaceTokens } = folderTree(context, context.cwd, isIgnored);
  const reason =
    'The client shows up to 200 entries of the start folder, unless `context.includeDirectoryTree` is false.';
  return [{ id: 'Folder tree', tokens: prefaceTokens + context.tokensOf(text), reason }];
}

/** The settings decide which ignore files keep the model from reading. The tree heeds them all. */
function unreadable(cwd: string, settings: Settings, ignoreFiles: IgnoreFiles): (path: string) => boolean {
  const respects = (name: string): boolean => settings.value(`context.fileFiltering.respect${name}Ignore`) !== false;
  return ignoreMatcher(ignoreFiles, cwd, { git: respects('Git'), gemini: respects('Gemini') });
}

function toolResult(
  { cwd, disk, tokensOf, absolute }: Context,
  isIgnored: (path: string) => boolean,
): Behaviour['fileResult'] {
  return (tool, path, text) => {
    const real = disk.realPath(path) ?? path;
    const inner = below(cwd, real);
    if (tool !== 'cat' && inner === undefined)
      return `Gemini CLI refuses \`${path}\`, which is outside the start folder.`;
    if (tool !== 'cat' && CLOSED_PATH.test(inner ?? ''))
      return `Gemini CLI refuses \`${path}\`, as it does every such path.`;
    if (tool === 'read' && (isIgnored(path) || isIgnored(real)))
      return `Gemini CLI refuses to read \`${path}\`, which an ignore file names.`;
    if (text === '') return { tokens: FRAMING.tool };
    const call = FRAMING.tool + tokensOf(absolute(path));
    const { lines, isCut } = shownLines(text, { lines: MAX_LINES });
    if (tool !== 'read' || !isCut) return { tokens: call + tokensOf(text) };
    return {
      tokens: call + tokensOf(lines.join('\n')),
      cut: 'A read shows 2,000 lines, and 2,000 characters of each.',
    };
  };
}

/** A skill imports nothing. */
export const refactors = {
  ...withSkillPlaces({ own: /(^|\/)\.gemini\/|(^|\/)GEMINI\.md$/, special: /(^|\s)@[./A-Za-z]/ }),
  adopt: adoptBySetting({ files: [SETTINGS], key: FILE_NAMES, initial: ['GEMINI.md'] }),
};

export const client = clientOf({
  info: GEMINI,

  async discover(finder) {
    const paths = inEach([HOME, ...finder.foldersWith('.gemini')], SETTINGS);
    const [settingsFiles, skills, agents, ignoreFiles] = await Promise.all([
      readJsonSettings(finder, paths, { allowTrailingComma: false }),
      findSkills(finder),
      findAgents(finder),
      readIgnoreFiles(finder),
    ]);
    return { settingsFiles, skills, agents, ignoreFiles, instructions: await findInstructions(finder, settingsFiles) };
  },

  namedModel({ settingsFiles }, { cwd }) {
    const named = settingsAt(settingsFiles, cwd).named('model.name');
    return (
      named && {
        ...named,
        name: Object.hasOwn(MODEL_ALIASES, named.name) ? (MODEL_ALIASES[named.name] ?? '') : named.name,
      }
    );
  },

  configure(found, context) {
    const settings = settingsAt(found.settingsFiles, context.cwd);
    const isIgnored = unreadable(context.cwd, settings, found.ignoreFiles);
    const { start, reads } = resolveInstructions(context, settings, found.instructions, isIgnored);
    const skills = resolveSkills(context, settings, found.skills);
    const tree = treeOverhead(context, settings, found.ignoreFiles);
    // The first message counts as part of the conversation, though it is always sent again.
    const firstMessage = (): number =>
      start.reduce(
        (sum, { source, text }) => sum + (source.scope === 'user' ? 0 : context.tokensOf(text)),
        tree[0]?.tokens ?? 0,
      );
    return {
      baseline: [
        { id: 'System prompt', tokens: BASELINE.systemPrompt - builtInTokensGone(settings, skills) },
        { id: 'Tool definitions', tokens: BASELINE.tools },
        { id: 'Environment', tokens: BASELINE.environment },
        ...tree,
      ],
      start: [...start, ...agentEntries(context, settings, found.agents)],
      skills,
      reads,
      fileResult: toolResult(context, isIgnored),
      refusalTokens: FRAMING.refusal,
      compaction: {
        at: Math.ceil(context.model.window * (settings.number('model.compressionThreshold') ?? COMPACTS_AT)),
        framingTokens: FRAMING.summary,
        keeps: (history) => newestSteps(history, KEPT_SHARE * (firstMessage() + totalTokens(history))),
      },
      caveats: [
        ...settings.caveats(NOT_COUNTED),
        ...(start.length + reads.all.length >= MOST_IMPORTS ? [TOO_MANY_IMPORTS] : []),
      ],
      findings: () => [
        ...checkNothingLoads(context, start),
        ...checkMentions(context, [...start, ...reads.all]),
        ...checkAgents(context, found.agents),
      ],
    };
  },

  sharing: {
    values: [
      [/^model\/name$/, /^(auto|pro|flash|gemini)[\w.-]{0,50}$/],
      [/^context\/importFormat$/, /^(tree|flat)$/],
      [/^context\/fileName$/, 'path'],
      [/^(name|skills\/disabled)$/, 'name'],
      [/^kind$/, /^(local|remote)$/],
      [/^tools$/, (tool) => (TOOL_NAME.test(tool) ? 'read_file' : 'withheld')],
    ],
    renameKey: (_parent, key, { renamePath }) => (KNOWN_KEY.test(key) ? key : renamePath(key)),
    numberKeys: /^(model\/compressionThreshold|max_turns|timeout_mins)$/,
    sentKeys: /^description$/,
    proseKeys: /^(name|description|kind)$/i,
    conventionalNames: ['gemini', 'agents', 'claude', 'skill', 'skills', 'settings'],
  },
});
