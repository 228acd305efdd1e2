// Copilot reads every agent's instruction files, and all of them at once. The folders from the root to the start
// folder load at start. Any other folder loads when a file in it is read, and so does a rule whose pattern matches.
import { memoize } from '../../common/memoize.ts';
import { quoteGlobs } from '../../formats/globs.ts';
import type { Disk } from '../../repo/disk.ts';
import { below, foldersDownTo, isInRepository } from '../../repo/locations.ts';
import { childPath, lastName, parentPath } from '../../repo/path.ts';
import { flawed } from '../common/engine/documents.ts';
import { type Finder, isLink } from '../common/engine/finder.ts';
import type { Context, FileSource, Reads, Sent } from '../common/engine/rules.ts';
import { withHeading } from '../common/loads.ts';
import { folderLabel, inEach } from '../common/places.ts';
import { cleaned, escapeXml, readRule, readRuleHead } from './documents.ts';
import { importsOf, withImports } from './imports.ts';
import { USER_FOLDER, wording } from './info.ts';
import { indexPatterns, matcherOf, patternsOf } from './patterns.ts';

const OWN_FILE = '.github/copilot-instructions.md';
const NAMES = [OWN_FILE, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'];
const ANY_NAME = /(^|\/)(agents|claude|gemini)\.md$/i;
/** Tokens of the wording before the table of rules, and around a file that a read adds. */
const FRAMING = { table: 150, reminder: 37 };

/** A folder's instruction files and rules, each in the order in which it is sent. */
interface Folder {
  readonly files: readonly FileSource[];
  readonly rules: readonly FileSource[];
  /** The same files as a read finds them. It follows a link first, so that imports run from the link's target. */
  readonly onRead: readonly FileSource[];
}

export type Folders = ReadonlyMap<string, Folder>;

/** Copilot takes a name in any case where the exact one is not there. */
function inAnyCase(disk: Disk, path: string): string {
  if (disk.kind(path)) return path;
  const [folder, name] = [parentPath(path), lastName(path).toLowerCase()];
  return childPath(folder, disk.children(folder).find((other) => other.toLowerCase() === name) ?? lastName(path));
}

/** It passes by hidden folders and links to folders. */
export function markdownBelow(disk: Disk, folder: string): string[] {
  return disk
    .children(folder)
    .toSorted()
    .flatMap((name) => {
      const path = childPath(folder, name);
      if (disk.kind(path) === 'file') return /\.md$/i.test(name) ? path : [];
      return name.startsWith('.') || isLink(disk, path) ? [] : markdownBelow(disk, path);
    });
}

async function readFolder(finder: Finder, folder: string): Promise<Folder> {
  const { disk } = finder;
  const isUsers = folder === USER_FOLDER;
  const paths = inEach([folder], ...(isUsers ? [lastName(OWN_FILE)] : NAMES)).map((path) => inAnyCase(disk, path));
  const own = markdownBelow(disk, childPath(folder, isUsers ? 'instructions' : '.github/instructions'));
  const isNamed = (path: string): boolean => /\.instructions\.md$/i.test(path);
  const [files, rules] = await Promise.all([
    finder.addAll(paths, 'memory', (file) => ({
      body: cleaned(file.raw),
      ...(!/gemini\.md$/i.test(file.path) && { imports: importsOf(finder, file) }),
    })),
    finder.addAll(
      [...own.filter(isNamed), ...markdownBelow(disk, childPath(folder, '.claude/rules'))],
      'rule',
      readRule,
    ),
    finder.addAll(
      own.filter((path) => !isNamed(path)),
      'rule',
      () => flawed('wrong-extension', 'Copilot reads only the files whose names end in `.instructions.md`.'),
    ),
  ]);
  const onRead = files.map((file) =>
    file.imports && file.realPath !== file.path
      ? { ...file, imports: importsOf(finder, { ...file, path: file.realPath }) }
      : file,
  );
  return { files, rules, onRead };
}

export async function findInstructions(finder: Finder): Promise<Folders> {
  const { paths, links } = finder.tree;
  const named = [...paths, ...links.keys()].filter((path) => ANY_NAME.test(path)).map(parentPath);
  const folders = new Set([USER_FOLDER, ...finder.foldersWith('.github', '.claude'), ...named.filter(isInRepository)]);
  return new Map(await Promise.all([...folders].map(async (each) => [each, await readFolder(finder, each)] as const)));
}

/** The start folder's own, as opposed to those between it and the root. The root can be both. */
export function endsOf({ folders, cwd }: Context): { root: string; ends: string[]; between: string[] } {
  const [root = ''] = folders;
  return { root, ends: [...new Set([root, cwd])], between: folders.slice(1, -1).reverse() };
}

function placeOf({ cwd }: Context, folder: string): string[] {
  if (folder === USER_FOLDER) return ['It is your own, for every project.'];
  return [`It belongs to ${folder === cwd ? 'the start folder' : 'a folder above the start folder'}.`];
}

function startFiles(context: Context, found: Folders): Sent[] {
  const { ends, between } = endsOf(context);
  const filesOf = (folders: readonly string[]): { source: FileSource; reason: string[] }[] =>
    folders.flatMap((folder) =>
      (found.get(folder)?.files ?? []).map((source) => ({ source, reason: placeOf(context, folder) })),
    );
  const atEnds = (name: RegExp): ReturnType<typeof filesOf> =>
    ends.flatMap((folder) => filesOf([folder]).filter(({ source }) => name.test(below(folder, source.path) ?? '')));
  for (const { source } of atEnds(/^\.claude\//))
    context.log.never(source, 'wrong-place', 'Copilot does not read this file in the root or in the start folder.');
  const sentAs = new Map<string, FileSource>();
  const inOrder = [...filesOf([USER_FOLDER]), ...atEnds(/^\.github\//), ...atEnds(/^[^.]/), ...filesOf(between)];
  return inOrder.flatMap((file) => {
    const { source } = file;
    const sent = withImports(context, file, '<custom_instruction>\n\n</custom_instruction>\n\n');
    const imported = sent.slice(1).map((each) => each.source.id);
    const keys = [`file ${source.realPath}`, `text ${source.body} ${imported.join()}`];
    const twin = keys.map((key) => sentAs.get(key)).find(Boolean);
    if (twin)
      return context.log.never(source, 'duplicate', `\`${twin.path}\` has the same text, and counts once.`) || [];
    for (const key of keys) sentAs.set(key, source);
    return sent;
  });
}

function rulesOf({ log, disk }: Context, found: Folders, folder: string): FileSource[] {
  return (found.get(folder)?.rules ?? []).filter((rule) => {
    if (rule.body === '') return log.never(rule, 'empty', 'It is empty.');
    const { isExcluded } = disk.cache.parsed(rule.raw, readRuleHead);
    return !isExcluded || log.never(rule, 'excluded', 'Its `excludeAgent` keeps it from the coding agent.');
  });
}

function readsOf(context: Context, found: Folders, scoped: readonly FileSource[]): Reads {
  const { folders, log } = context;
  const { root } = endsOf(context);
  function triggered(source: FileSource, reason: string): { sent: Sent[]; matches: (path: string) => boolean }[] {
    if (source.body.trim() === '') return log.never(source, 'empty', 'It is empty.') || [];
    const scope = source.globs ? [`It applies to ${quoteGlobs(source.globs)}.`] : [];
    const sent = withImports(context, { source, reason: [reason, ...scope] }, source.path, escapeXml);
    const keyed = sent.map((each, index) => ({ ...each, once: `${index} ${source.realPath}` }));
    const matches = source.globs ? matcherOf(patternsOf(source), root) : (): boolean => true;
    return [{ sent: withHeading(keyed, wording(context.model, FRAMING.reminder)), matches }];
  }
  const everywhere = scoped.flatMap((rule) => triggered(rule, 'It is a rule that the table at start names.'));
  const nested = new Map(
    [...found]
      .filter(([folder]) => below(root, folder) && !folders.includes(folder))
      .map(([folder, { onRead }]) => {
        const sources = [...onRead, ...rulesOf(context, found, folder)];
        return [folder, sources.flatMap((source) => triggered(source, `It belongs to ${folderLabel(folder)}.`))];
      }),
  );
  const nestedIn = memoize((folder: string) =>
    foldersDownTo(folder)
      .reverse()
      .flatMap((each) => nested.get(each) ?? []),
  );
  const suspectsFor = indexPatterns(everywhere, ({ sent }) => patternsOf(sent[0]?.source));
  return {
    all: [everywhere, ...nested.values()].flat().flatMap(({ sent }) => sent),
    covering(path, earlier = []) {
      // Once a read has found a folder, its rules with a pattern wait for any path.
      const known = [...new Set(earlier.map(parentPath))].flatMap(nestedIn).filter(({ sent }) => sent[0]?.source.globs);
      const seen = new Set<string | undefined>();
      return [...suspectsFor(path), ...known, ...nestedIn(parentPath(path))]
        .filter(({ sent: [first], matches }) => matches(path) && !seen.has(first?.once) && seen.add(first?.once))
        .flatMap(({ sent }) => sent);
    },
    loadAgain: false,
  };
}

export function resolveInstructions(context: Context, found: Folders): { start: Sent[]; reads: Reads } {
  const { log, tokensOf, absolute } = context;
  const { ends, between } = endsOf(context);
  for (const rule of between.flatMap((folder) => found.get(folder)?.rules ?? []))
    log.never(rule, 'outside-start-folder', 'Copilot reads no rules between the root and the start folder.');
  const seen = new Set<string>();
  const rules = [USER_FOLDER, ...ends]
    .flatMap((folder) => rulesOf(context, found, folder).map((source) => ({ source, folder })))
    .filter(({ source }) => !seen.has(source.realPath) && seen.add(source.realPath));
  const always = rules
    .filter(({ source }) => !source.globs)
    .map(({ source, folder }): Sent => {
      const reason = [...placeOf(context, folder), 'No `applyTo` holds it back.'];
      return { source, text: source.body, framingTokens: 1, reason };
    });
  const scoped = rules.filter(({ source }) => source.globs);
  const rows = scoped.map(({ source, folder }): Sent => {
    const { path, globs = [], description = '' } = source;
    const shown = folder === USER_FOLDER ? absolute(path) : below(folder, path);
    const text = `${globs.map(({ written }) => written).join(', ')} | '${shown}' | ${description.replaceAll('|', '\\|')}`;
    const reason = ['A table names each rule that has a pattern.'];
    return { source, kind: 'rule-entry', text, framingTokens: tokensOf('|  |\n'), reason };
  });
  const start = [...startFiles(context, found), ...always, ...withHeading(rows, wording(context.model, FRAMING.table))];
  const sources = scoped.map(({ source }) => source);
  return { start, reads: readsOf(context, found, sources) };
}
