// At start OpenCode sends every `AGENTS.md` from the start folder up to the root. Only if there is none does it take
// `CLAUDE.md`, and then `CONTEXT.md`. A read adds one file from each folder on the way. Nothing is ever imported.
import picomatch from 'picomatch';
import { memoize } from '../../common/memoize.ts';
import { isQuickGlob } from '../../formats/backtracking.ts';
import { withoutByteOrderMark } from '../../formats/text.ts';
import { asStrings } from '../../formats/values.ts';
import { isSkippedFolder } from '../../repo/layout.ts';
import { below, isInRepository, resolvePath } from '../../repo/locations.ts';
import { childPath, lastName, parentPath } from '../../repo/path.ts';
import { type Finder, isLink, type SettingsFile } from '../common/engine/finder.ts';
import type { Context, FileSource, Place, Reads, Sent } from '../common/engine/rules.ts';
import type { Settings } from '../common/engine/settings.ts';
import { withHeading } from '../common/loads.ts';
import { folderLabel, inEach } from '../common/places.ts';
import { FILE_NAMES, USER_FOLDER } from './info.ts';

const USER_FILES = [`${USER_FOLDER}/AGENTS.md`, '~/.claude/CLAUDE.md'];

const REMINDER_TOKENS = 14;

export const isAddress = (entry: string): boolean => /^https?:\/\//.test(entry);

/** The files that an entry of `instructions` names from any of the folders, one part of the pattern at a time. */
function matchesOf(
  { disk, locations }: Pick<Place, 'disk' | 'locations'>,
  folders: readonly string[],
  entry: string,
): string[] {
  if (isAddress(entry) || !isQuickGlob(entry)) return [];
  const isRooted = /^~?\//.test(entry);
  const parts = isRooted ? [lastName(entry)] : entry.replace(/(^|\/)\*\*$/, '$&/*').split('/');
  const inside = (folder: string): string[] => inEach([folder], ...disk.children(folder));
  let found = new Set(isRooted ? [resolvePath(locations, '', parentPath(entry) || '/')] : folders);
  for (const part of parts.filter(Boolean)) {
    if (part === '**') {
      for (const folder of found)
        for (const path of inside(folder))
          if (!isSkippedFolder(path, []) && disk.kind(path) === 'folder' && !isLink(disk, path)) found.add(path);
    } else if (picomatch.scan(part).isGlob) {
      const fits = picomatch(part, { dot: !isRooted, nonegate: true });
      found = new Set([...found].flatMap(inside).filter((path) => fits(lastName(path))));
    } else
      found = new Set(
        [...found].map((folder) =>
          /^\.\.?$/.test(part) ? resolvePath(locations, folder, part) : childPath(folder, part),
        ),
      );
  }
  return [...found].filter((path) => disk.kind(path) === 'file');
}

export async function findInstructions(finder: Finder, configs: readonly SettingsFile[]): Promise<FileSource[]> {
  const { disk, reader } = finder;
  const named = await finder.addAll(
    [...USER_FILES, ...inEach(finder.foldersWith(...FILE_NAMES), ...FILE_NAMES)],
    'memory',
  );
  // An entry counts from the start folder and from each folder above it, and any folder can be the start folder.
  const entries = new Set(configs.flatMap(({ data }) => asStrings(data.instructions)));
  const fromAnywhere = (entry: string): string => (/^~?\//.test(entry) || isAddress(entry) ? entry : `**/${entry}`);
  const listed = [...entries].flatMap((entry) =>
    matchesOf({ disk, locations: reader.locations }, [''], fromAnywhere(entry)),
  );
  await finder.addAll(listed, 'memory');
  return named;
}

export function resolveInstructions(
  context: Context,
  config: Settings,
  found: readonly FileSource[],
): { start: Sent[]; reads: Reads } {
  const { cwd, folders, disk, fileAt, log, tokensOf, absolute } = context;
  const filesAt = (paths: readonly string[]): FileSource[] => paths.flatMap((path) => fileAt(path) ?? []);

  function send(source: FileSource, why: string, path = source.path): Sent[] {
    if (source.raw === '') return log.never(source, 'empty', 'It is empty.') || [];
    const framingTokens = tokensOf(`Instructions from: ${absolute(path)}\n`);
    return [{ source, id: path, once: path, text: withoutByteOrderMark(source.raw), framingTokens, reason: [why] }];
  }

  /** The first of the groups that has any file. It switches off the others. */
  function preferred(groups: readonly (readonly FileSource[])[], where: string): readonly FileSource[] {
    const [first = [], ...others] = groups.filter((group) => group.length > 0);
    for (const other of others.flat())
      if (!first.some(({ realPath }) => realPath === other.realPath))
        log.never(
          other,
          'shadowed',
          `OpenCode reads one name of file ${where}, and \`${first[0]?.path}\` comes first.`,
        );
    return first;
  }

  const reasons = new Map<FileSource, string>();
  for (const file of preferred(
    USER_FILES.map((path) => filesAt([path])),
    'at home',
  ))
    reasons.set(file, 'It is your own file for every project.');
  const upwards = folders.toReversed();
  for (const file of preferred(
    FILE_NAMES.map((name) => filesAt(inEach(upwards, name))),
    'at start',
  ))
    reasons.set(
      file,
      `It is in ${parentPath(file.path) === cwd ? 'the start folder' : 'a folder above the start folder'}.`,
    );
  for (const { path, data } of config.files)
    for (const file of filesAt(asStrings(data.instructions).flatMap((entry) => matchesOf(context, upwards, entry))))
      if (!reasons.has(file)) reasons.set(file, `\`instructions\` in \`${path}\` names it.`);

  // The client compares the paths as text, so a start in `api` also covers `api-v2`.
  const isCovered = (folder: string): boolean => folder !== cwd && folder.startsWith(cwd) && isInRepository(folder);
  const inFolder = memoize((folder: string): readonly Sent[] => {
    if (!isCovered(folder)) return [];
    const [file] = preferred(
      FILE_NAMES.map((name) => filesAt(inEach([disk.realPath(folder) ?? folder], name))),
      'in a folder',
    );
    const path = childPath(folder, lastName(file?.path ?? ''));
    const why = `It covers ${folderLabel(folder)}, which is ${below(cwd, folder) ? 'below' : 'named like'} the start folder.`;
    const own =
      file && !(reasons.has(file) && path === file.path) ? withHeading(send(file, why, path), REMINDER_TOKENS) : [];
    return [...own, ...inFolder(parentPath(folder))];
  });
  return {
    start: [...reasons].flatMap(([file, why]) => send(file, why)),
    reads: {
      all: [...new Set(found.flatMap(({ path }) => inFolder(parentPath(path))))],
      covering: (path) => inFolder(parentPath(path)).filter(({ id }) => id !== path),
      loadAgain: true,
    },
  };
}
