// References that led somewhere before a change and lead nowhere after it. What was dead already is a finding's business.
import { code } from '../../common/format.ts';
import { memoize } from '../../common/memoize.ts';
import { referencesIn } from '../../formats/markdown.ts';
import {
  anchorsOf,
  isMarkdown,
  type NamedPath,
  namedPaths,
  resolveNamed,
  searchWordFor,
} from '../../formats/references.ts';
import { lineFinder } from '../../formats/text.ts';
import type { Project } from '../../model/client.ts';
import { isInRepository } from '../../repo/locations.ts';
import { lastName } from '../../repo/path.ts';
import type { FollowedText } from '../compare/follow-text.ts';
import { MOST_PAGES, readPage } from '../compare/ordinary-files.ts';
import { isChangedOrRenamed } from '../compare/pairing.ts';
import type { Harm } from './harm.ts';

/** A record of the past names files as they were. */
const HISTORY = /(?:^|\/)(?:changelog|history|releases?)[^/]*$/i;

function referenceTester(project: Project): (file: string, named: NamedPath) => Promise<boolean> {
  const anchors = memoize(async (path: string) => project.disk.cache.parsed(await readPage(project, path), anchorsOf));
  return async (file, named) => {
    const target = resolveNamed(project.tree, file, named)?.target;
    if (target === undefined) return false;
    return named.anchor === undefined || !isMarkdown(target) || (await anchors(target)).has(named.anchor.toLowerCase());
  };
}

export async function deadReferences({ sides, pairs, statements }: FollowedText): Promise<Harm[]> {
  const [before, after] = [sides.before.project, sides.after.project];
  const changed = pairs.filter(isChangedOrRenamed);
  // The files that are gone or have lost a heading are the only ones that an untouched file can have lost.
  const targets = changed.flatMap(({ before: old, after: fresh }) => {
    if (!old || !isInRepository(old.path)) return [];
    if (!after.tree.kind(old.path)) return [old.path, ...(old.source?.files ?? [])].map(searchWordFor);
    const anchors = anchorsOf(fresh?.text ?? '');
    return [...anchorsOf(old.text).keys()].every((anchor) => anchors.has(anchor)) ? [] : `${searchWordFor(old.path)}#`;
  });
  const realPath = (path: string): string => after.tree.realPath(path) ?? path;
  const origins = new Map<string, Set<string>>();
  function addOrigin(path: string, origin: string): void {
    origins.set(realPath(path), (origins.get(realPath(path)) ?? new Set<string>()).add(origin));
  }
  for (const pair of changed) if (pair.after) addOrigin(pair.after.path, (pair.before ?? pair.after).path);
  for (const { version, match } of statements.after) if (match) addOrigin(version.path, match.other.version.path);
  const pages = targets.length > 0 ? after.tree.paths.filter(isMarkdown).slice(0, MOST_PAGES) : [];
  const sources = targets.length > 0 ? after.sources.map(({ path }) => path) : [];

  const [wasAlive, isAlive] = [referenceTester(before), referenceTester(after)];
  const searched = [...new Set(targets)];
  // A new path that ends in a new page's name is meant for that page.
  const newPages = new Set(
    pairs.flatMap(({ before: old, after: fresh }) => (fresh && !fresh.source && !old ? lastName(fresh.path) : [])),
  );
  const harms: Harm[] = [];
  for (const path of new Set([...origins.keys(), ...sources, ...pages].map(realPath))) {
    if (!isInRepository(path) || !isMarkdown(path) || HISTORY.test(path)) continue;
    const text = await readPage(after, path);
    if (!origins.has(path) && !searched.some((word) => text.includes(word))) continue;
    const earlier = [...(origins.get(path) ?? [path])]
      .filter((origin) => isInRepository(origin) && before.tree.kind(origin))
      .map((origin) => before.tree.realPath(origin) ?? origin);
    const oldText = (await Promise.all(earlier.map((origin) => readPage(before, origin)))).join('\n');
    const links = new Set(
      origins.has(path) ? referencesIn(text)?.flatMap((at) => (at.type === 'address' ? at.start : [])) : [],
    );
    const lineAt = lineFinder(text);
    for (const named of namedPaths(text)) {
      if (await isAlive(path, named)) continue;
      const written = text.slice(named.start, named.end);
      const lived = await Promise.all(earlier.map((origin) => wasAlive(origin, named)));
      // A bare name in prose may mean a file of that name anywhere, so it is dead only beside the file that has gone.
      const isLoose = named.form === 'word' && !named.path.includes('/') && !earlier.includes(path);
      const deadPart = resolveNamed(after.tree, path, named) ? `#${named.anchor}` : written;
      const isNewLink = links.has(named.start) && !named.path.startsWith('/') && !oldText.includes(deadPart);
      const isMisdirected =
        named.path.includes('/') && newPages.has(lastName(named.path)) && !oldText.includes(written);
      if (isLoose || !(lived.includes(true) || isNewLink || isMisdirected)) continue;
      const message = `${code(written)} in ${code(path)} leads nowhere.`;
      harms.push({ code: 'dead-reference', path, line: lineAt(named.start), text: written, message });
    }
  }
  return harms;
}
