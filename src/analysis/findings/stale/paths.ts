import { join, relative } from 'pathe';
import { isSpecimenFolder, mayExistLocally } from '../../../clients/common/working-copy.ts';
import { groupBy } from '../../../common/collections.ts';
import { code } from '../../../common/format.ts';
import { memoizeWeakly } from '../../../common/memoize.ts';
import { likelyMeant } from '../../../common/spelling.ts';
import { type NamedPath, namedPaths } from '../../../formats/references.ts';
import { scriptCalledBy } from '../../../formats/shell.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { type DocumentSource, isDocument, isHook } from '../../../model/source.ts';
import { below, foldersDownTo } from '../../../repo/locations.ts';
import { childPath, foldersHolding, lastName, parentPath } from '../../../repo/path.ts';
import type { FileTree } from '../../../repo/tree.ts';
import {
  homeOf,
  isExample,
  isInUse,
  isTakenToExist,
  isToBeMade,
  MOST_MISSING,
  PLACEHOLDER,
  surroundingsIn,
  type Surroundings,
  type Texts,
} from './texts.ts';

const FILE = /[^/.]\.[a-z][a-z\d]{0,6}$/;
const HOST = /^(www\.|[\w.-]+\.(com|org|io|net|dev|ai)(\/|$))/;
const USUAL_FOLDER = /^(docs?|src|lib|scripts|tests?|packages|apps)$/;
const OUTSIDE = /^\.\.(\/|$)/;
/** What tools write, whether or not git is told to ignore it. */
const OUTPUT =
  /(^|\/)(dist|build|out|target|coverage|te?mp|logs?|generated|\.?cache|\.?venv|\.env[^/]*)(\/|$)|\.(log|db|lock|pid)$/;
/** A name of several words, which two unrelated files are unlikely to share. */
const DISTINCT_NAME = /[a-z\d][-_A-Z][a-z\d]|[A-Z]_[A-Z]/;
/** A tool's own folder, such as `.cursor/rules/`, is named for what it would hold. */
const CONVENTION = /^\.[\w-]+\/[\w-]+\/$/;
/** The folders that the Agent Skills format gives a skill for its own files. */
const BUNDLED = /^(\.\/)?(references?|assets|resources)\//;

/** Every file and folder by its last name. */
export const pathsByName = memoizeWeakly(({ paths }: FileTree) =>
  groupBy([...paths, ...foldersHolding(paths)], lastName),
);

const stem = (name: string): string => name.replace(/\.\w+$/, '');

/** Where a missing file or folder probably is now: beside itself under a near name, or the only one of its name. */
function likelyPlace(tree: FileTree, target: string): string | undefined {
  const [folder, name] = [parentPath(target), lastName(target)];
  const recased = pathsByName(tree)
    .get(name)
    ?.find((path) => path.toLowerCase() === target.toLowerCase());
  if (recased !== undefined) return recased;
  const siblings = tree.children(folder);
  const retyped = siblings.filter((sibling) => stem(sibling) === stem(name) && FILE.test(sibling) && FILE.test(name));
  const near = retyped.length === 1 ? retyped[0] : likelyMeant(name, siblings);
  if (near !== undefined) return childPath(folder, near);
  const namesakes = (pathsByName(tree).get(name) ?? []).filter(
    (path) => !isSpecimenFolder(homeOf(path), '') && !/(^|\/)archived?\//.test(path),
  );
  if (namesakes.length === 1 && FILE.test(name) && DISTINCT_NAME.test(name)) return namesakes[0];
  const isRelated = (path: string): boolean =>
    /^(src|lib|docs)$/.test(lastName(folder))
      ? below(folder, path) !== undefined
      : `/${path}`.includes(`/${lastName(folder)}/`);
  const related = namesakes.filter(isRelated);
  return related.length === 1 && !/^(index|README|SKILL)\./.test(name) ? related[0] : undefined;
}

/** A link, a file or a folder, and no address on the web. Most words with a slash are none of these. */
const MAY_BE_OWN_PATH = /^(?!.{0,12}:\/\/)(?:\]\([^#]|.*(?:\.[a-z]|\/`))/;

/** Runs the grammar of paths on the matching parts of a text alone, which leaves out most of it. */
function pathFinder(parts: RegExp): (text: string) => NamedPath[] {
  return (text) =>
    [...text.matchAll(parts)].flatMap(({ 0: rest, 1: lead = '', index }) => {
      const [part, start] = [lead + rest, index - lead.length];
      return (MAY_BE_OWN_PATH.test(part) ? namedPaths(part) : [])
        .filter(
          ({ form, path }) =>
            (form === 'link' ? path !== '' : form === 'word' && path.includes('/')) && path[0] !== '/',
        )
        .map((named) => ({ ...named, start: named.start + start, end: named.end + start }));
    });
}

const LINK = String.raw`\]\((?:<[^<>\n]{1,300}>|[^)\s]{1,300})`;
/** A word with a slash that is no link's address. Looking back from the slash is far quicker than trying each word. */
const WITH_SLASH = String.raw`\/(?<=(?<![^\s[\]])(?!(?<=\])\([^)\s])([^\s[\]/]*)\/)[^\s[\]]*`;
const pathsIn = pathFinder(new RegExp(`${LINK}|${WITH_SLASH}`, 'g'));
/** The paths in a plugin's text are mostly those of its user's project. Its links and bundled files are its own. */
const ownPathsIn = pathFinder(new RegExp(String.raw`${LINK}|\x60(?:references?|assets|resources)\/[^\x60\s]+`, 'g'));

const isBundled = ({ kind }: DocumentSource, path: string): boolean => kind === 'skill' && BUNDLED.test(path);

/** What a path could mean, the likeliest first. None where nothing shows that it is one of this repository's. */
function readingsOf(tree: FileTree, source: DocumentSource, { form, path }: NamedPath): string[] {
  const folder = parentPath(tree.realPath(source.path) ?? source.path);
  const bases = [...new Set([folder, ...foldersDownTo(parentPath(source.path)).reverse()])];
  const [first = '', second = ''] = path.replace(/^\.\//, '').split('/');
  const isAnchor = (base: string): boolean =>
    second !== '' && first !== '..' && tree.kind(childPath(base, first)) === 'folder';
  const anchors = form === 'link' || source.plugin === undefined ? bases.filter(isAnchor) : [];
  // A file that loads for a whole folder is about this repository, even where all of `docs/` has gone.
  if (anchors.length === 0 && source.category === 'memory' && USUAL_FOLDER.test(first) && FILE.test(path))
    anchors.push(homeOf(source.path), '');
  const isLinked = form === 'link' && (FILE.test(path) || path.startsWith('.'));
  const meant = isBundled(source, path) ? [folder, ...anchors] : isLinked ? [...anchors, folder] : anchors;
  if (meant.length === 0 || bases.some((base) => tree.kind(childPath(base, path)))) return [];
  const readings = meant.map((base) => join(base, path).replace(/\/$/, ''));
  return readings.some((reading) => OUTSIDE.test(reading)) ? [] : readings;
}

/** A path may run from a package that the text is about, and an import may leave out or change an extension. */
function existsFromElsewhere(tree: FileTree, path: string, target: string): boolean {
  const tail = `/${path.replace(/^\.\/|\/$/g, '')}`;
  if (
    pathsByName(tree)
      .get(lastName(target))
      ?.some((other) => other.endsWith(tail))
  )
    return true;
  return (
    !FILE.test(target) && tree.children(parentPath(target)).some((name) => name.startsWith(`${lastName(target)}.`))
  );
}

/** Beyond this, the text before a path on its line is not looked at. */
const LINE_CHARS = 4000;

/** A path is a link, all of a code span, a word in prose that ends like a file, or the script that a command runs. */
function useOf(raw: string, { form, path, start, end }: NamedPath): 'name' | 'call' | undefined {
  const before =
    raw
      .slice(Math.max(0, start - LINE_CHARS), start)
      .split('\n')
      .at(-1) ?? '';
  const [after, parts] = [raw.slice(end, end + 20), before.split('`')];
  const isInSpan = parts.length % 2 === 0;
  if (form === 'link') return !isInSpan && /^([)>]| ["'])/.test(after) ? 'name' : undefined;
  // The text of a link is judged by its address, which may be in another repository.
  if (/^`?\]\(/.test(after)) return undefined;
  const command = `${parts.at(-1)}${path}`;
  if (scriptCalledBy(command)?.path === path && /^\s*(\w+ |\.\/)/.test(command) && /^([\s`]|$)/.test(after))
    return 'call';
  // These line numbers are those of made-up output.
  const isName = isInSpan
    ? before.endsWith('`') && /^(:(?!123`|42`)[\d,-]+)?`/.test(after) && (FILE.test(path) || path.endsWith('/'))
    : FILE.test(path) && /(^|[\s(*：])$/.test(before) && /^([\s),;*，。]|\.\s|\.?$)/.test(after);
  return isName ? 'name' : undefined;
}

/** In a block of code, only a shell's commands count, and only while they stay in this folder. */
function isInPlace({ passage: { kind, text } }: Surroundings, use: 'name' | 'call'): boolean {
  return kind !== 'code' || (use === 'call' && /^`+(ba|z)?sh(ell)?\b/.test(text) && !/\bcd |\bgit clone\b/.test(text));
}

function rewritten(source: DocumentSource, { form, path }: NamedPath, target: string, place: string): string {
  const written = path.replace(/^\.\/|\/$/g, '');
  const base = form === 'link' ? parentPath(source.path) : target.slice(0, -written.length).replace(/\/$/, '');
  const from = form === 'link' || below(base, place) ? base : '';
  const mended = relative(`/${from}`, `/${place}`) + (path.endsWith('/') ? '/' : '');
  return path.startsWith('./') && !mended.startsWith('../') ? `./${mended}` : mended;
}

const mentionsIn = ({ project }: Texts, source: DocumentSource): NamedPath[] =>
  project.disk.cache.parsed(source.raw, source.plugin === undefined ? pathsIn : ownPathsIn);

const mentionsByPath = memoizeWeakly((texts: Texts) =>
  groupBy(
    texts.sources
      .filter(isDocument)
      .flatMap((source) => mentionsIn(texts, source).map(({ path, start }) => ({ path, start, source }))),
    ({ path }) => path,
  ),
);
const MOST_OTHER_MENTIONS = 20;

/** One skill often reads what another writes. */
function isMadeByAnother(texts: Texts, source: DocumentSource, path: string): boolean {
  const others =
    mentionsByPath(texts)
      .get(path)
      ?.filter((mention) => mention.source !== source) ?? [];
  return others.slice(0, MOST_OTHER_MENTIONS).some((mention) => {
    const around = surroundingsIn(texts.project, mention.source)(mention.start);
    return around && isToBeMade(around, path);
  });
}

async function* missingIn(texts: Texts, source: DocumentSource): AsyncIterable<FindingDraft> {
  const { project } = texts;
  const { tree } = project;
  const surroundingsAt = surroundingsIn(project, source);
  let missing = 0;
  for (const [path, same] of groupBy(mentionsIn(texts, source), (named) => named.path)) {
    const named = same.find(({ form }) => form === 'link') ?? same[0];
    const readings = readingsOf(tree, source, named);
    const [target] = readings;
    const isLink = named.form === 'link';
    if (target === undefined || [PLACEHOLDER, OUTPUT, CONVENTION, HOST].some((pattern) => pattern.test(path))) continue;
    const uses = same.slice(0, MOST_MISSING).map((each) => ({ ...each, use: useOf(source.raw, each) }));
    if (!uses.some(({ use }) => use)) continue;
    if (!isLink && !isBundled(source, path) && existsFromElsewhere(tree, path, target)) continue;
    if (++missing > MOST_MISSING) return;
    const inside = FILE.test(path) ? '' : '/x';
    if ((await Promise.all(readings.map((reading) => mayExistLocally(project, reading + inside)))).includes(true))
      continue;

    const sent = uses.flatMap(({ form, start, use }) => {
      const around = surroundingsAt(start);
      return around ? { form, use, around } : [];
    });
    const first = sent.find(({ form, use, around }) => form === named.form && use && isInPlace(around, use));
    const place = likelyPlace(tree, target);
    const hasMoved = place !== undefined && lastName(place) === lastName(target) && DISTINCT_NAME.test(lastName(place));
    // One sentence that tells the agent to make a file speaks for every other mention of it.
    const isMeant = isLink
      ? first && !isExample({ ...first.around, headings: [] }, path)
      : sent.every(({ use, around }) => (use === 'call' || hasMoved ? isInUse : isTakenToExist)(around, path));
    if (!first || !isMeant) continue;
    if (!isLink && !hasMoved && !isBundled(source, path) && isMadeByAnother(texts, source, path)) continue;
    const replacement = place && !/\s/.test(place) ? rewritten(source, named, target, place) : undefined;
    yield {
      ...at(source, first.around.line),
      code: isLink ? 'link-missing' : 'path-missing',
      severity: 'warning',
      subject: path,
      replacement,
      message: `There is no ${code(target)}.${place ? ` It is probably ${code(place)} now.` : ''}`,
      fix: replacement ? `Write ${code(replacement)}.` : 'Correct the path, or remove what is said about it.',
    };
  }
}

export async function* missingPaths(texts: Texts): AsyncIterable<FindingDraft> {
  for (const source of texts.documents) yield* missingIn(texts, source);
}

export async function* missingHookScripts({ project, sources }: Texts): AsyncIterable<FindingDraft> {
  const { tree } = project;
  for (const hook of sources.filter(isHook)) {
    const call = scriptCalledBy(hook.command ?? '');
    if (!call) continue;
    const { variable = '', path } = call;
    // A plugin's hook runs in its user's project, so only a path from the plugin's own folder can be judged.
    const isProjects = hook.plugin === undefined && /^$|PROJECT/.test(variable);
    const base = isProjects ? homeOf(hook.path) : variable.endsWith('PLUGIN_ROOT') ? hook.plugin : undefined;
    const target = join(base ?? '..', path);
    if (OUTSIDE.test(target) || OUTPUT.test(target) || tree.kind(target) || (await mayExistLocally(project, target)))
      continue;
    const place = likelyPlace(tree, target);
    yield {
      ...at(hook, hook.commandLine),
      code: 'hook-script-missing',
      severity: 'error',
      subject: path,
      message: `There is no \`${target}\`, so this \`${hook.name}\` hook fails each time it runs.`,
      fix: place ? `Point it at \`${place}\`.` : 'Correct the path, or remove the hook.',
    };
  }
}
