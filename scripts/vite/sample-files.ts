import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { join, relative } from 'pathe';

const SAMPLES = fileURLToPath(new URL('../../samples', import.meta.url));
const LESSONS = 'lessons';
const OVERLAY = 'overlay.json';

/** Makes a sample a change to another, so that no file is stored twice. */
interface Overlay {
  readonly base: string;
  readonly removed?: readonly string[];
  /** Old path to new path. */
  readonly renamed?: Readonly<Record<string, string>>;
}

/** Such as `harbor` and `lessons/compaction`. */
export function sampleNames(): string[] {
  const lessons = foldersIn(join(SAMPLES, LESSONS)).map((name) => `${LESSONS}/${name}`);
  return [...foldersIn(SAMPLES).filter((name) => name !== LESSONS), ...lessons];
}

/** A sample's repository: the text of each file, by its real path, in path order. */
export function sampleFiles(name: string): Record<string, string> {
  const { [OVERLAY]: overlay, ...own } = storedFiles(join(SAMPLES, name));
  const files = { ...(overlay && inheritedFiles(JSON.parse(overlay) as Overlay)), ...own };
  return Object.fromEntries(Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function foldersIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
}

function storedFiles(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((file) => [realPath(relative(folder, file)), readFileSync(file, 'utf8')]));
}

/** `_CLAUDE.md` and `_.claude` lose their underscore, which keeps tools from taking them for this checkout's own. */
function realPath(storedPath: string): string {
  return storedPath.replaceAll(/(?<=^|\/)_/g, '');
}

function inheritedFiles({ base, removed = [], renamed = {} }: Overlay): Record<string, string> {
  const files = sampleFiles(base);
  const stale = [...removed, ...Object.keys(renamed)].find((path) => !Object.hasOwn(files, path));
  if (stale) throw new Error(`An ${OVERLAY} names ${stale}, which is not in the sample ${base}.`);
  const kept = Object.entries(files).filter(([path]) => !removed.includes(path));
  return Object.fromEntries(kept.map(([path, text]) => [renamed[path] ?? path, text]));
}
