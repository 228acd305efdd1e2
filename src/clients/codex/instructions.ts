// What Codex sends at start: the user's own file, then one file from each folder between the root and the start
// folder, for as long as a budget of bytes lasts. Nothing below the start folder ever loads.
import { formatNumber } from '../../common/format.ts';
import { findImports } from '../../formats/mentions.ts';
import { lineFinder } from '../../formats/text.ts';
import { asString, asStrings } from '../../formats/values.ts';
import type { FindingDraft } from '../../model/finding.ts';
import { below, resolvePath } from '../../repo/locations.ts';
import { parentPath } from '../../repo/path.ts';
import { type Finder, scopeOf, type SettingsFile } from '../common/engine/finder.ts';
import { byteLength } from '../common/engine/lines.ts';
import type { Context, FileSource, Sent } from '../common/engine/rules.ts';
import type { Settings } from '../common/engine/settings.ts';
import { withHeading } from '../common/loads.ts';
import { folderLabel, inEach, isLiveFolder } from '../common/places.ts';
import { firstBytes } from './bytes.ts';

const NAMES = ['AGENTS.override.md', 'AGENTS.md'];
const USER_FILES = inEach(['~/.codex'], ...NAMES);
const FALLBACKS = 'project_doc_fallback_filenames';
const DEVELOPER = 'developer_instructions';
export const PROMPT_FILE = 'model_instructions_file';
const DEFAULT_MAX_BYTES = 32_768;
/** Tokens of the heading without its path, and of the line between the user's file and the project's. */
const FRAMING = { heading: 15, separator: 5 };

const fallbackNames = (written: readonly string[]): string[] => written.map((name) => name.trim()).filter(Boolean);

function promptPath(locations: Context['locations'], file: SettingsFile | undefined): string[] {
  const written = asString(file?.data[PROMPT_FILE]);
  return file && written ? [resolvePath(locations, parentPath(file.path), written)] : [];
}

export async function findInstructions(finder: Finder, configs: readonly SettingsFile[]): Promise<void> {
  const fallbacks = fallbackNames(configs.flatMap(({ data }) => asStrings(data[FALLBACKS])));
  const names = [...new Set([...NAMES, ...fallbacks])];
  const folders = finder.foldersWith(...names.map((name) => name.split('/')[0] ?? name));
  await finder.addAll([...USER_FILES, ...inEach(folders, ...names)], 'memory');
  await finder.addAll(
    configs.flatMap((file) => promptPath(finder.reader.locations, file)),
    'system-prompt',
  );
  for (const { path, raw, data } of configs) {
    const body = asString(data[DEVELOPER]);
    if (!body) continue;
    const line = lineFinder(raw)(raw.indexOf(DEVELOPER));
    const place = { id: `${path}#${DEVELOPER}`, path, line, scope: scopeOf(path) };
    finder.parts.push({ ...place, kind: 'system-prompt', category: 'style', name: DEVELOPER, raw: body, body });
  }
}

/** What the settings add to the client's own prompt, or put in its place. */
export function promptParts(context: Context, config: Settings, parts: Finder['parts']): Sent[] {
  const file = promptPath(context.locations, config.fileOf(PROMPT_FILE)).flatMap((path) => context.fileAt(path) ?? []);
  const decider = config.fileOf(DEVELOPER)?.path;
  for (const part of parts)
    if (part.path !== decider && config.files.some(({ path }) => path === part.path))
      context.log.never(part, 'shadowed', `\`${decider}\` sets it too, and takes its place.`);
  return [...file, ...parts.filter(({ path }) => path === decider)].map((source) => ({
    source,
    kind: 'system-prompt',
    text: source.body,
    framingTokens: 0,
    reason: [source.name === DEVELOPER ? `\`${decider}\` sets it.` : `\`${PROMPT_FILE}\` makes it the system prompt.`],
  }));
}

/** The first of the files, which switches off the others. */
function preferred({ log }: Context, [first, ...others]: readonly FileSource[]): FileSource | undefined {
  for (const other of others)
    if (other.realPath !== first?.realPath)
      log.never(other, 'shadowed', `Codex reads one file in a folder, and \`${first?.path}\` comes first.`);
  return first;
}

function userFile(context: Context): Sent[] {
  const files = USER_FILES.flatMap((path) => context.fileAt(path) ?? []);
  const source = preferred(
    context,
    files.filter((file) => file.raw.trim() !== '' || context.log.never(file, 'empty', 'It is empty.')),
  );
  return source
    ? [{ source, text: source.raw.trim(), framingTokens: 0, reason: ['It is your own file for every project.'] }]
    : [];
}

function projectFiles(context: Context, config: Settings): Sent[] {
  const { folders, fileAt, log } = context;
  const names = [...new Set([...NAMES, ...fallbackNames(asStrings(config.value(FALLBACKS)))])];
  const budget = config.number('project_doc_max_bytes') ?? DEFAULT_MAX_BYTES;
  const cap = `Codex sends ${formatNumber(budget)} bytes of a project's instructions in all`;
  let left = budget;
  return folders.flatMap((folder): Sent[] => {
    const source = preferred(
      context,
      inEach([folder], ...names).flatMap((path) => fileAt(path) ?? []),
    );
    if (!source) return [];
    const size = byteLength(source.raw);
    const text = size > left ? firstBytes(source.raw, left) : source.raw;
    if (text.trim() === '') {
      if (source.raw.trim() === '') log.never(source, 'empty', 'It is empty.');
      else if (budget === 0) log.never(source, 'switched-off', '`project_doc_max_bytes` is 0.');
      else log.never(source, 'too-large', `${cap}, and the files above it use them up.`);
      return [];
    }
    const why = `${cap}, so it stops after ${formatNumber(left)} of this file's ${formatNumber(size)}. The model is not told.`;
    const offset = source.raw.startsWith(text) ? text.length : text.length - 1;
    const cut = size > left ? { offset, lost: source.raw.slice(offset), reason: why } : undefined;
    left = Math.max(0, left - size);
    const place = folder === context.cwd ? 'the start folder' : 'a folder above the start folder';
    return [{ source, text, framingTokens: 0, reason: [`It is in ${place}.`], cut }];
  });
}

export function startFiles(context: Context, config: Settings, files: Iterable<FileSource>): Sent[] {
  const [user, project] = [userFile(context), projectFiles(context, config)];
  for (const file of files) {
    const folder = parentPath(file.path);
    if (file.kind !== 'memory' || file.flaw || file.scope !== 'project') continue;
    if (context.folders.includes(folder)) {
      if (!project.some(({ source }) => context.fileAt(source.id)?.realPath === file.realPath))
        context.log.never(file, 'not-selected', `No setting that is read names it in \`${FALLBACKS}\`.`);
    } else if (below(context.cwd, folder)) {
      const reason = `Codex loads nothing on a read, so only a session that starts in ${folderLabel(folder)} or below gets it.`;
      context.log.never(file, 'outside-start-folder', reason);
    }
  }
  const heading = FRAMING.heading + context.tokensOf(context.absolute(context.cwd));
  return withHeading([...user, ...withHeading(project, user.length * FRAMING.separator)], heading);
}

/** What an author expects to reach the model, as it does with other agents, and what Codex leaves out. */
export function* checkInstructions(context: Context, files: Iterable<FileSource>): Iterable<FindingDraft> {
  const { log, cwd, disk, locations, tokensOf } = context;
  for (const { id, path, raw, kind, flaw } of files) {
    const { when, cause } = log.byId.get(id) ?? {};
    const folder = parentPath(path);
    if (kind !== 'memory' || flaw || !isLiveFolder(cwd, folder)) continue;
    if (cause === 'outside-start-folder' && below(cwd, folder) && raw.trim() !== '')
      yield {
        code: 'nested-unread',
        severity: 'info',
        path,
        source: id,
        stake: { effect: 'never-loads', tokens: tokensOf(raw) },
        message:
          'Codex sends no file from below the start folder, whatever is read there. The model may open it itself.',
        fix: 'Start Codex in that folder, or say in the root `AGENTS.md` when to read this file.',
      };
    for (const { path: written, start } of when === 'start' ? findImports(raw) : []) {
      if (!written.endsWith('.md') || disk.kind(resolvePath(locations, folder, written)) !== 'file') continue;
      yield {
        code: 'import-ignored',
        severity: 'warning',
        path,
        source: id,
        line: lineFinder(raw)(start),
        subject: written,
        message: `Codex has no imports, so it sends \`@${written}\` as text and not the file.`,
        fix: 'Put the text here, or say in words when to read that file.',
      };
    }
  }
}
