import fc from 'fast-check';
import type { Files } from './from-files.ts';
import type { FileTree } from './tree.ts';

export async function readText(tree: Pick<FileTree, 'read'>, path: string): Promise<string> {
  return new TextDecoder().decode(await tree.read(path));
}

/** The text of every listed file, by path. */
export async function contentsOf(tree: FileTree): Promise<Record<string, string>> {
  return Object.fromEntries(await Promise.all(tree.paths.map(async (path) => [path, await readText(tree, path)])));
}

// Few names, so that random links often hit something. Folders and files differ in name, so they never collide.
const folderName = fc.constantFrom('a', 'b', 'é');
const fileName = fc.constantFrom('x.md', 'y.md', '__proto__');

export const arbitraryPath = fc
  .tuple(fc.array(folderName, { maxLength: 2 }), fileName)
  .map(([folders, name]) => [...folders, name].join('/'));

const arbitraryLink = fc
  .array(fc.oneof(folderName, fileName, fc.constantFrom('..', '.')), { minLength: 1, maxLength: 3 })
  .map((names) => ({ symlink: names.join('/') }));

export const arbitraryFiles: fc.Arbitrary<Files> = fc
  .array(fc.tuple(arbitraryPath, fc.oneof(fc.string(), arbitraryLink)), { maxLength: 12, size: 'max' })
  .map((entries) => Object.fromEntries(entries));
