// Gemini CLI sends the instruction files of every folder from the root to the start folder, and those of a deeper
// folder with the first file that is read or written in it. `context.fileName` adds names to `GEMINI.md`.
import { normalize } from 'pathe';
import { memoize } from '../../common/memoize.ts';
import { asStrings } from '../../formats/values.ts';
import { saidOf } from '../../model/reason.ts';
import { below, foldersDownTo, isInRepository } from '../../repo/locations.ts';
import { parentPath } from '../../repo/path.ts';
import type { Finder, SettingsFile } from '../common/engine/finder.ts';
import { addImports } from '../common/engine/imports.ts';
import type { Context, FileSource, Reads, Sent } from '../common/engine/rules.ts';
import { type Settings, valueAt } from '../common/engine/settings.ts';
import { withHeading } from '../common/loads.ts';
import { folderLabel, inEach } from '../common/places.ts';
import { expandFlat, expandInPlace, importsOf } from './imports.ts';

export const FILE_NAMES = 'context.fileName';
const USER_FOLDER = '~/.gemini';
/** Tokens of what opens the user's files, the project's, and those that come with a read. */
const HEADING = { user: 190, project: 19, read: 14 };

function namesFrom(values: readonly unknown[]): string[] {
  const written = values.flatMap(asStrings).map((name) => name.trim());
  return [...new Set([...written.filter(Boolean).map(normalize), 'GEMINI.md'])];
}

export async function findInstructions(finder: Finder, settings: readonly SettingsFile[]): Promise<FileSource[]> {
  const names = namesFrom(settings.map((file) => valueAt(file, FILE_NAMES)));
  const folders = finder.foldersWith(...names.map((name) => name.split('/')[0] ?? name));
  const paths = inEach([USER_FOLDER, ...folders], ...names);
  const files = await finder.addAll(paths, 'memory', (file) => ({ imports: importsOf(finder, file) }));
  // A repository's file cannot import from the home folder, so nothing there is read on its word.
  const isSameTree = (importer: string, target: string): boolean =>
    isInRepository(importer) === isInRepository(finder.disk.realPath(target) ?? target);
  await addImports(finder, files, importsOf, isSameTree);
  return files;
}

/** The system prompt holds no more than one empty line in a row. */
export const asInSystemPrompt = (text: string): string => text.replace(/\n{3,}/g, '\n\n');

export function resolveInstructions(
  context: Context,
  settings: Settings,
  found: readonly FileSource[],
  isIgnored: (path: string) => boolean,
): { start: Sent[]; reads: Reads } {
  const { cwd, folders, disk, fileAt, log, tokensOf, absolute } = context;
  const names = namesFrom([settings.value(FILE_NAMES)]);
  const filesIn = (...places: string[]): FileSource[] => inEach(places, ...names).flatMap((path) => fileAt(path) ?? []);

  /** A file counts once, under the first of its names. */
  function distinct(files: readonly FileSource[], seen: Set<string>): FileSource[] {
    return files.filter(({ realPath }) => !seen.has(realPath) && seen.add(realPath));
  }

  function send(source: FileSource, predicate: string, expand = expandInPlace): Sent[] {
    if (source.raw.trim() === '' && expand === expandInPlace) return log.never(source, 'empty', 'It is empty.') || [];
    const path = absolute(source.path);
    const framingTokens = tokensOf(`--- Context from: ${path} ---\n--- End of Context from: ${path} ---\n\n`);
    const parts = expand(context, {
      source,
      text: source.raw.trim(),
      framingTokens,
      ...saidOf(source.path, predicate),
    });
    return parts.map((part) => ({ ...part, once: source.realPath }));
  }

  const atStart = new Set<string>();
  const expand = settings.text('context.importFormat') === 'flat' ? expandFlat : expandInPlace;
  const user = distinct(filesIn(USER_FOLDER), atStart)
    .flatMap((file) => send(file, 'is your own file for every project.', expand))
    .map((sent) => ({ ...sent, text: asInSystemPrompt(sent.text) }));
  const project = distinct(filesIn(...folders), atStart).flatMap((file) =>
    send(
      file,
      `is in ${filesIn(cwd).includes(file) ? 'the start folder' : 'a folder above the start folder'}.`,
      expand,
    ),
  );

  const nested = memoize((file: FileSource) =>
    withHeading(
      send(file, `covers ${folderLabel(parentPath(file.path))}, which is below the start folder.`),
      HEADING.read,
    ),
  );
  const inFolder = memoize((folder: string): Sent[] => {
    const way = foldersDownTo(folder).filter((each) => below(cwd, each));
    return distinct(filesIn(...way), new Set(atStart)).flatMap(nested);
  });
  const holders = new Set(
    found.flatMap(({ path }) =>
      names.flatMap((name) => (path.endsWith(`/${name}`) ? path.slice(0, -name.length - 1) : [])),
    ),
  );
  const named = new Set(filesIn('', USER_FOLDER, ...holders));
  for (const file of found.filter((each) => !named.has(each))) {
    const where = isInRepository(file.path)
      ? 'Settings count in the start folder and at home, and those'
      : 'The settings';
    log.never(file, 'not-selected', `${where} do not name it in \`${FILE_NAMES}\`.`);
  }
  const readable = [...holders].filter((folder) => !isIgnored(`${folder}/`));
  for (const file of filesIn(...[...holders].filter((folder) => isIgnored(`${folder}/`))))
    log.never(file, 'excluded', 'An ignore file keeps the model from reading anything in its folder.');
  return {
    start: [...withHeading(user, HEADING.user), ...withHeading(project, HEADING.project)],
    reads: {
      all: [...new Set(readable.flatMap(inFolder))],
      covering: (path) => inFolder(parentPath(disk.realPath(path) ?? path)),
      tools: ['read', 'write'],
      loadAgain: false,
    },
  };
}
