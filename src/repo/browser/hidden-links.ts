// Chromium leaves links out of a folder without a trace, yet instruction files and folders of skills are often links.
// Git's index names each link, with a hash of its target. Hashing the paths that could be that target finds it for sure.
import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { addToGroup } from '../../common/collections.ts';
import { entryPath } from '../flat-store.ts';
import { lastName, parentPath } from '../path.ts';
import type { TreeProblem } from '../tree.ts';
import type { IndexedLink } from './git-index.ts';

/** For all links together. It bounds the time at a second or two. */
const MAX_GUESSES = 40_000;
/** How a target may be written: what comes before it, and what after. */
const SPELLINGS = [
  ['', ''],
  ['./', ''],
  ['', '/'],
  ['./', '/'],
] as const;

const encoder = new TextEncoder();
const byteLength = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : encoder.encode(text).length);

/** The links that git knows of but `paths` lacks. One whose target is not found goes to `problems`. */
export function recoverLinks(
  links: readonly IndexedLink[],
  paths: readonly string[],
  problems: TreeProblem[],
): { path: string; link: string }[] {
  const indexed = links.filter(({ path }) => entryPath(path) === path);
  if (indexed.length === 0) return [];

  const places = withFolders(paths);
  const hidden = indexed.filter(({ path }) => !places.has(path));
  const candidates = groupCandidates(new Set([...places, ...withFolders(hidden.map(({ path }) => path))]));
  const targets = new Map<string, string>();
  let guessesLeft = MAX_GUESSES;

  function search(link: IndexedLink, name: string): void {
    if (targets.has(link.id) || guessesLeft <= 0) return;
    for (const target of guesses(link, (length) => candidates.get(`${length}/${name}`) ?? [])) {
      if (blobId(target, link.id.length) === link.id) targets.set(link.id, target);
      if (targets.has(link.id) || --guessesLeft <= 0) return;
    }
  }
  // Most links have the name of their target, and those searches are short, so they go first.
  for (const link of hidden) search(link, lastName(link.path));
  for (const link of hidden) search(link, '');

  return hidden.flatMap(({ path, id }) => {
    const link = targets.get(id);
    if (link !== undefined) return [{ path, link }];
    const message = `${path} is a link, which this browser hides. To include it, drop a zip made with git archive.`;
    problems.push({ path, code: 'unreadable', message });
    return [];
  });
}

function withFolders(paths: readonly string[]): Set<string> {
  const places = new Set<string>();
  for (const path of paths) {
    for (let place = path; place !== '' && !places.has(place); place = parentPath(place)) places.add(place);
  }
  return places;
}

/** Paths by `LENGTH/NAME`. Folders and Markdown, which a link of another name may lead to, are also under `LENGTH/`. */
function groupCandidates(places: ReadonlySet<string>): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const place of places) {
    const name = lastName(place);
    for (const key of /^\.?[^.]*$|\.md$/.test(name) ? [name, ''] : [name])
      addToGroup(groups, `${byteLength(place)}/${key}`, place);
  }
  return groups;
}

/** Every relative path of the right length from a link to a candidate. */
function* guesses(link: IndexedLink, ofLength: (length: number) => readonly string[]): Generator<string> {
  const names = link.path.split('/').slice(0, -1);
  for (let up = 0; up <= names.length; up++) {
    const base = names.slice(0, names.length - up).reduce((path, name) => `${path}${name}/`, '');
    for (const [before, after] of SPELLINGS) {
      const start = before + '../'.repeat(up);
      for (const place of ofLength(link.size - start.length - after.length + byteLength(base))) {
        if (place.startsWith(base)) yield start + place.slice(base.length) + after;
      }
    }
  }
}

/** A page that is served over plain http has no `crypto.subtle`. */
function blobId(text: string, digits: number): string {
  const hash = digits === 2 * sha256.outputLen ? sha256 : sha1;
  return bytesToHex(hash(encoder.encode(`blob ${byteLength(text)}\0${text}`)));
}
