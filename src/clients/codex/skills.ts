// Where Codex finds skills, how it lists them, and what using one sends.
import { groupBy } from '../../common/collections.ts';
import { formatNumber } from '../../common/format.ts';
import { parseYaml } from '../../formats/frontmatter.ts';
import { asData, asString, type Data, fromJson, isData } from '../../formats/values.ts';
import type { FindingDraft } from '../../model/finding.ts';
import type { Flaw } from '../../model/source.ts';
import type { Disk } from '../../repo/disk.ts';
import { below, foldersDownTo, HOME, resolvePath } from '../../repo/locations.ts';
import { lastName, parentPath } from '../../repo/path.ts';
import { type Finder, isLink } from '../common/engine/finder.ts';
import type { Context, FileSource, Skill, Skills } from '../common/engine/rules.ts';
import type { Settings } from '../common/engine/settings.ts';
import { inEach } from '../common/places.ts';
import { OUTPUT_BYTES, shortenedOutput } from './bytes.ts';
import { listSkills, type Located } from './listing.ts';
import { readSkillFile } from './skill-file.ts';

const MAX_DEPTH = 6;
const MANIFESTS = inEach(['.codex-plugin', '.claude-plugin', '.cursor-plugin'], 'plugin.json');
/** Tokens around a typed skill, a shell command and a shortened output, without names and paths. */
export const FRAMING = { typed: 17, command: 30, shortened: 24 };

const LINKED: Flaw = {
  cause: 'wrong-place',
  reason: 'Codex follows a link to a skill’s folder, but not a link to its `SKILL.md`.',
};
const NOT_UTF_8: Flaw = { cause: 'bad-shape', reason: 'Codex rejects the skill: it is not saved as UTF-8.' };

export interface FoundSkills {
  readonly byRoot: ReadonlyMap<string, readonly FileSource[]>;
  /** The ids of those whose `agents/openai.yaml` keeps them out of the list. */
  readonly unlisted: ReadonlySet<string>;
}

/** The skill files below a folder, level by level. Links to folders are followed, and links to files are not. */
function skillFiles(disk: Disk, root: string): string[] {
  const files: string[] = [];
  const seen = new Set([disk.realPath(root)]);
  for (let depth = 0, level = [root]; depth <= MAX_DEPTH; depth++) {
    files.push(...inEach(level, 'SKILL.md').filter((path) => disk.kind(path) === 'file'));
    level = level
      .flatMap((folder) => inEach([folder], ...disk.children(folder).filter((name) => !name.startsWith('.'))))
      .filter(
        (path) => disk.kind(path) === 'folder' && !seen.has(disk.realPath(path)) && seen.add(disk.realPath(path)),
      );
  }
  return files;
}

/** The name of the nearest plugin at or above a folder, which Codex puts before the names of its skills. */
async function pluginName(disk: Disk, folder: string): Promise<string | undefined> {
  for (const above of foldersDownTo(folder).reverse()) {
    const path = inEach([above], ...MANIFESTS).find((each) => disk.kind(each) === 'file');
    const manifest = path === undefined ? undefined : fromJson((await disk.read(path)) ?? '');
    if (isData(manifest)) return asString(manifest.name)?.trim() || lastName(above);
  }
  return undefined;
}

async function addSkill(finder: Finder, path: string): Promise<FileSource | undefined> {
  const { disk } = finder;
  const folder = disk.realPath(parentPath(path)) ?? '';
  const [plugin, isUtf8] = await Promise.all([pluginName(disk, folder), disk.isUtf8(path)]);
  return finder.add(path, 'skill', ({ raw }) => {
    const { name = lastName(folder), description, flaw } = disk.cache.parsed(raw, readSkillFile);
    return {
      name: plugin ? `${plugin}:${name}` : name,
      description,
      flaw: isLink(disk, path) ? LINKED : isUtf8 ? flaw : NOT_UTF_8,
    };
  });
}

function parseMetadata(text: string): Data {
  const parsed = parseYaml(text);
  if ('value' in parsed) return asData(parsed.value);
  throw new Error(parsed.message);
}

export async function findSkills(finder: Finder): Promise<FoundSkills> {
  const roots = inEach([HOME, ...finder.foldersWith('.agents', '.codex')], '.codex/skills', '.agents/skills');
  const unlisted = new Set<string>();
  async function read(path: string): Promise<FileSource[]> {
    const source = await addSkill(finder, path);
    const [metadata] = await finder.settings([`${parentPath(path)}/agents/openai.yaml`], parseMetadata);
    if (asData(metadata?.data.policy).allow_implicit_invocation === false) unlisted.add(path);
    return source ? [source] : [];
  }
  const found = roots.map(
    async (root) => [root, (await Promise.all(skillFiles(finder.disk, root).map(read))).flat()] as const,
  );
  return { byRoot: new Map(await Promise.all(found)), unlisted };
}

/** Whether the last entry of the user's `[[skills.config]]` that names a skill switches it off. */
function isSwitchedOff({ disk, locations }: Context, config: Settings, { name, realPath }: FileSource): boolean {
  const own = config.files.filter(({ path }) => below(HOME, path));
  const entries = own.flatMap(({ data }) => [asData(data.skills).config].flat()).map(asData);
  const realPathOf = (written = ''): string | undefined => disk.realPath(resolvePath(locations, '~/.codex', written));
  return (
    entries.findLast((entry) => entry.name === name || realPathOf(asString(entry.path)) === realPath)?.enabled === false
  );
}

const compare = (a: string, b: string): number => (a === b ? 0 : a < b ? -1 : 1);

/** In the order of the list: the project's skills before the user's, and each by name. */
function skillsInReach(context: Context, config: Settings, { byRoot }: FoundSkills): Located[] {
  const { folders, log } = context;
  const roots = [
    ...inEach([...folders.toReversed(), HOME], '.codex/skills'),
    ...inEach([HOME, ...folders], '.agents/skills'),
  ];
  const seen = new Set<string>();
  return roots
    .flatMap((root) => (byRoot.get(root) ?? []).map((source) => ({ source, root })))
    .filter(({ source }) => !source.flaw && !seen.has(source.realPath) && seen.add(source.realPath))
    .filter(
      ({ source }) =>
        !isSwitchedOff(context, config, source) ||
        log.never(source, 'switched-off', '`skills.config` switches it off.'),
    )
    .sort(
      ({ source: a }, { source: b }) =>
        compare(a.scope, b.scope) || compare(a.name, b.name) || compare(a.realPath, b.realPath),
    );
}

export function resolveSkills(
  context: Context,
  config: Settings,
  found: FoundSkills,
  window: number,
): Skills & { readonly listTokens: number; readonly findings: readonly FindingDraft[] } {
  const { tokensOf, absolute } = context;
  const inReach = skillsInReach(context, config, found);
  const listable = inReach.filter(({ source }) => !found.unlisted.has(source.id));
  const { entries, listing, ownTokens } = listSkills(context, config, listable, window);
  const known = inReach.map(({ source, root }): Skill => {
    const entry = entries.get(source);
    const why = found.unlisted.has(source.id)
      ? 'Its `agents/openai.yaml` keeps it out of the list'
      : ownTokens === 0
        ? 'The settings switch the list off'
        : 'The list has no room for it';
    return {
      source,
      entry,
      reason: [`It is in \`${root}\`.`, ...(entry ? [] : [`${why}, so it loads only when the user names it.`])],
    };
  });
  const byName = groupBy(known, ({ source }) => source.name);
  const findings = listable
    .filter(({ source }) => ownTokens > 0 && !entries.has(source))
    .map(({ source: { id, path, raw } }): FindingDraft => ({
      code: 'skill-unlisted',
      severity: 'warning',
      path,
      source: id,
      stake: { effect: 'never-loads', tokens: tokensOf(raw) },
      message: 'The skill list is full before Codex comes to it, so the model never learns of it.',
      fix: 'Keep fewer skills, or raise `max_context_tokens` under `[skills]` in `.codex/config.toml`.',
    }));
  return {
    listTokens: ownTokens,
    findings,
    known,
    listing,
    namedIn: (prompt) => [...new Set(prompt.match(/(?<=\$)[\w:-]+/g))].flatMap((name) => byName.get(name)?.[0] ?? []),
    invoke({ source: { name, raw, path, realPath }, entry }, by) {
      if (by === 'user') {
        if (byName.get(name)?.length !== 1) return `Several skills are named \`${name}\`, so Codex sends none of them.`;
        if (!/^[\w:-]+$/.test(name)) return `\`$${name}\` cannot be typed as one word.`;
        return { text: raw, framingTokens: FRAMING.typed + tokensOf(name) + tokensOf(absolute(realPath)) };
      }
      if (!entry) return `\`${name}\` is not in the list, so the model does not know of it.`;
      const framingTokens = FRAMING.command + tokensOf(absolute(path));
      const short = shortenedOutput(raw);
      if (!short) return { text: raw, framingTokens };
      const reason = `The model reads a skill with a shell command, whose output loses its middle beyond ${formatNumber(OUTPUT_BYTES)} bytes.`;
      const cut = { offset: short.start, lost: raw.slice(short.start, short.end), reason };
      return { text: short.text, framingTokens: framingTokens + FRAMING.shortened, cut };
    },
  };
}
