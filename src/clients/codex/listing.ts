// Codex's skill list: a line for each skill with its name and a short path, within a fiftieth of the window. A line
// that does not fit is left out. Descriptions are sent only where a setting asks for them, and then share what is left.
import { formatNumber } from '../../common/format.ts';
import { asData } from '../../formats/values.ts';
import { below } from '../../repo/locations.ts';
import { byteLength } from '../common/engine/lines.ts';
import type { Context, FileSource, Skill, Skills } from '../common/engine/rules.ts';
import type { Settings } from '../common/engine/settings.ts';

export interface Located {
  readonly source: FileSource;
  /** The skills folder that it was found in. */
  readonly root: string;
}

interface Line {
  readonly skill?: Located;
  /** The line without a description. */
  readonly bare: string;
  readonly characters: readonly string[];
  /** How many of those it gets, and its size with them. */
  kept: number;
  bytes: number;
}

export interface List {
  readonly entries: ReadonlyMap<FileSource, Skill['entry']>;
  readonly listing: Skills['listing'];
  /** Tokens of the heading and of the skills that come with Codex. */
  readonly ownTokens: number;
}

const WINDOW_SHARE = 0.02;
const BYTES_PER_TOKEN = 4;
const MAX_DESCRIPTION = 1024;
const HEADING_TOKENS = 77;
/** The skills that come with Codex, with the length of each one's description. */
const BUILT_IN = { imagegen: 570, 'openai-docs': 624, 'skill-creator': 106, 'skill-installer': 225 };
const BUILT_IN_ROOT = '~/.codex/skills/.system';
/** The lines that spell out the folders' aliases count against the budget only beyond this. */
const FREE_ALIAS_BYTES = 141;
const BUILT_IN_CHARS_PER_TOKEN = 5;

const costOf = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);

function lineOf(name: string, shortPath: string, description: string, skill?: Located): Line {
  const bare = `- ${name}: (file: ${shortPath})\n`;
  const all = Array.from(description);
  const characters = all.length > MAX_DESCRIPTION ? [...all.slice(0, MAX_DESCRIPTION - 3), '.', '.', '.'] : all;
  return { skill, bare, characters, kept: 0, bytes: byteLength(bare) };
}

/** Hands out what is left of the budget to each description in turn, a character at a time. */
function shareOut(lines: readonly Line[], budget: number): void {
  let left = budget;
  for (let growing = lines; growing.length > 0;) {
    growing = growing.filter((line) => {
      const next = line.characters[line.kept];
      const bytes = line.bytes + byteLength(next ?? '') + Number(line.kept === 0);
      const cost = costOf(bytes) - costOf(line.bytes);
      if (next === undefined || cost > left) return false;
      [left, line.bytes, line.kept] = [left - cost, bytes, line.kept + 1];
      return true;
    });
  }
}

/** `skills` are in the order of the list. */
export function listSkills(
  { tokensOf, absolute }: Context,
  config: Settings,
  skills: readonly Located[],
  window: number,
): List {
  if (config.value('skills.include_instructions') === false)
    return { entries: new Map(), listing: undefined, ownTokens: 0 };
  const budget = Number(config.value('skills.max_context_tokens')) || Math.floor(window * WINDOW_SHARE);
  const describes = config.value('features.omit_skill_descriptions') === false;
  const builtIn = asData(config.value('skills.bundled')).enabled === false ? {} : BUILT_IN;
  const folders = new Set([...Object.keys(builtIn).map(() => BUILT_IN_ROOT), ...skills.map(({ root }) => root)]);
  const aliasLine = (root: string): string => `- \`r1\` = \`${absolute(root)}\`\n`;
  let left = budget - costOf(Math.max(0, byteLength([...folders].map(aliasLine).join('')) - FREE_ALIAS_BYTES));
  const lines = [
    ...Object.entries<number>(builtIn).map(([name, chars]) => lineOf(name, `r0/${name}/SKILL.md`, 'x'.repeat(chars))),
    ...skills.map((skill) => {
      const { name, path, description = '' } = skill.source;
      return lineOf(name, `r1/${below(skill.root, path)}`, describes ? description : '', skill);
    }),
  ];
  const listed = lines.filter(({ bytes }) => costOf(bytes) <= left && (left -= costOf(bytes)) >= 0);
  if (describes && listed.length === lines.length) shareOut(listed, left);

  const roots = new Set<string>();
  /** The first skill of each folder pays for the line that spells out the folder's alias. */
  const rootTokens = (root: string): number => (roots.has(root) || !roots.add(root) ? 0 : tokensOf(aliasLine(root)));
  const entries = new Map<FileSource, Skill['entry']>();
  let [ownTokens, builtInWidth] = [listed.length > 0 ? HEADING_TOKENS : 0, 0];
  for (const { skill, bare, characters, kept, bytes } of listed) {
    const framingTokens = tokensOf(bare) + rootTokens(skill?.root ?? BUILT_IN_ROOT);
    if (!skill) {
      ownTokens += framingTokens + Math.round(kept / BUILT_IN_CHARS_PER_TOKEN);
      builtInWidth += bytes;
      continue;
    }
    const text = characters.slice(0, kept).join('');
    const { description = '' } = skill.source;
    const outcome = !describes || text === description ? 'whole' : kept === 0 ? 'name-only' : 'cut';
    const fullWidth = byteLength(bare) + (describes ? byteLength(description) + 1 : 0);
    const why =
      kept < characters.length
        ? `The list has room for ${formatNumber(kept)} characters of its description.`
        : `A description is cut at ${formatNumber(MAX_DESCRIPTION)} characters.`;
    const reason = !describes
      ? ['Codex lists its name and path, and not its description.']
      : outcome === 'whole'
        ? []
        : [why];
    entries.set(skill.source, { text, framingTokens, outcome, fullWidth, width: bytes, reason });
  }
  const listing = { budget: budget * BYTES_PER_TOKEN, builtInWidth, entryChars: MAX_DESCRIPTION };
  return { entries, ownTokens, listing: describes ? listing : undefined };
}
