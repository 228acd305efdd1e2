import { normalize } from 'pathe';
import type { Reading } from '../common/typed-number.ts';
import { InputError } from './input-error.ts';
import { cleanPath, isAbsolute } from './path.ts';
import type { FileTree } from './tree.ts';

export const HOME_FOLDER = /^(~|\/root|\/home\/[^/]+|([A-Z]:)?\/Users\/[^/]+)(?=\/|$)/;

const QUOTED = /^["'`‘“<](.*)["'`’”>]$/;
/** As compilers, editors and code hosts add it: `:12`, `:12:5`, `:12-20`, `#L12-L20`, `(12,5)`. */
const POSITION = /(:\d+([:-]\d+)*:?|#L\d+(-L?\d+)?|\(\d+,\d+\):?)$/;
const URL_START = /^[a-z]{2,}:\/\/[^/]*/i;
/** What stands before the path in a code host's address of a file. */
const HOSTED_FILE = /^.*?\/(blob|tree)\/[^/]+\//;

/** Whether a folder's name is that of the repository, which a download extends: `shop-main`, `shop (1)`. */
export function isNameOf({ name }: FileTree, folder: string): boolean {
  const [whole, start] = [name.toLowerCase(), folder.toLowerCase()];
  return start !== '' && whole.startsWith(start) && /^($|[-@ .])/.test(whole.slice(start.length));
}

/**
 * Reads a path as people type it, or copy it from an editor, a terminal or a prompt, and gives it from the
 * repository's root. The file need not exist. A name that does exist is taken as it is, whatever marks it holds.
 */
export function readPath(typed: string, tree: FileTree, checkoutPath?: string): Reading<string> {
  const exact = typed.trim();
  const literal = [exact, exact.replace(/^\.\//, '')].find((path) => !isAbsolute(path) && isInTree(tree, path));
  if (literal !== undefined) return { value: cleanPath(literal) };

  const text = withoutMarks(exact, tree);
  const path = normalize(text);
  const isFromElsewhere = isAbsolute(path) || /^(~|\.\.|\$\w+|%\w+%|[A-Z]:)(\/|$)/.test(path);
  const names = cleanPath(path).split('/');
  const from = (index: number): string => names.slice(index).join('/');
  const belowName = names.flatMap((name, index) =>
    isNameOf(tree, name) && (isFromElsewhere || index === 0) ? [from(index + 1)] : [],
  );
  if (!isFromElsewhere) return { value: likeliest(tree, [from(0), ...(/^\.[/\\]/.test(text) ? [] : belowName)]) };

  const checkout = checkoutPath && `${cleanPath(checkoutPath)}/`;
  if (checkout && `${from(0)}/`.startsWith(checkout)) return { value: from(0).slice(checkout.length) };
  const fromRoot = path.startsWith('/') && !HOME_FOLDER.test(path) && tree.kind(names[0] ?? '') ? [from(0)] : [];
  if (fromRoot.length + belowName.length > 0) return { value: likeliest(tree, [...fromRoot, ...belowName]) };

  // In a checkout of another name, only a folder and a file that both match show where the root is.
  const homeDepth = HOME_FOLDER.exec(path)?.[0].split('/').filter(Boolean).length ?? 0;
  const start = names.findIndex((_, at) => at > homeDepth && at < names.length - 1 && isInTree(tree, from(at)));
  if (start > 0 && names[0] !== '..') return { value: from(start) };
  return { problem: `"${exact}" is outside the repository. Give a path from the root of ${tree.name}.` };
}

/** As `readPath`, for callers that stop at bad input. */
export function requirePath(typed: string, tree: FileTree): string {
  const { value, problem } = readPath(typed, tree);
  if (problem !== undefined) throw new InputError(problem);
  return value;
}

function isInTree(tree: FileTree, path: string): boolean {
  return !/^\.\.(\/|$)/.test(path) && tree.kind(path) !== undefined;
}

/** Without the bullet, the emphasis, the brackets and the punctuation that a sentence or a list puts around a path. */
function outOfSentence(typed: string): string {
  const text = typed.replace(/^[-*•] +/, '').replace(/(?<=[^./\\])[,;.!?:]{1,3}$/, '');
  const [, ...inner] = /^(?:\*\*([^*]+)\*\*|\(([^()]*[.`][^()]*)\)|\[[^\]]*\]\((.+)\))$/.exec(text) ?? [];
  const path = inner.find(Boolean);
  return path === undefined ? text : outOfSentence(path);
}

function withoutMarks(typed: string, tree: FileTree): string {
  const unquoted = (text: string): string => QUOTED.exec(text)?.[1] ?? text;
  const bare = unquoted(unquoted(outOfSentence(typed)).replace(POSITION, ''));
  const isMention = bare.startsWith('@') && !tree.kind(bare.split(/[/\\]/)[0] ?? '');
  const text = isMention ? unquoted(bare.slice(1)).replace(POSITION, '') : bare;
  if (URL_START.test(text)) return pathOfUrl(text);
  // A shell escapes a space or a bracket with the mark that Windows puts between folders.
  return text.includes('/') || /^[^\\]*\\ /.test(text) ? text.replace(/\\([ ()[\]&'])/g, '$1') : text;
}

function pathOfUrl(url: string): string {
  const escaped = url.replace(URL_START, '').replace(/[?#].*/, '');
  const path = new URLSearchParams(`path=${escaped.replace(/[+&]/g, encodeURIComponent)}`).get('path') ?? '';
  return /^https?:/i.test(url) ? path.replace(HOSTED_FILE, './') : path;
}

/** The reading that needs the fewest new files and folders, and of those the first. */
function likeliest(tree: FileTree, paths: readonly string[]): string {
  const newNames = (path: string): number =>
    path.split('/').filter((_, index, names) => !tree.kind(names.slice(0, index + 1).join('/'))).length;
  return paths.reduce((best, path) => (newNames(path) < newNames(best) ? path : best));
}

/** An existing file that a new path may have been meant for: the same but for its case or its first folders. */
export function lookalikeOf(path: string, tree: FileTree): string | undefined {
  const lower = path.toLowerCase();
  return tree.paths.find((other) => {
    const name = other.toLowerCase();
    return name === lower || name.endsWith(`/${lower}`) || (name.includes('/') && lower.endsWith(`/${name}`));
  });
}
