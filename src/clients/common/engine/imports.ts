// Imports, for the clients that have them. Each client finds and resolves the mentions in its own way.
import type { MarkdownFile } from '../../../formats/frontmatter.ts';
import type { ImportMention } from '../../../model/source.ts';
import type { Finder } from './finder.ts';
import type { FileSource } from './rules.ts';

/** Files that import each other many times over would otherwise expand without end. */
export const MOST_IMPORTS = 10_000;

/** Adds every file that some sources import, to any depth. Those sources must have been given their `imports`. */
export async function addImports(
  finder: Finder,
  first: readonly FileSource[],
  importsOf: (finder: Finder, file: MarkdownFile) => ImportMention[],
  mayImport: (importer: string, target: string) => boolean = () => true,
): Promise<void> {
  for (let level = first; level.length > 0;) {
    const targets = level.flatMap((source) => targetsOf(source).filter((target) => mayImport(source.path, target)));
    const unread = [...new Set(targets)].filter((path) => !finder.files.has(path));
    level = await finder.addAll(unread, 'import', (file) => ({ imports: importsOf(finder, file) }));
  }
}

export const targetsOf = ({ imports = [] }: FileSource): string[] =>
  imports.flatMap(({ outcome, target }) => (outcome === 'file' ? target : []));

/** A mention of a person or a package is no import that its author meant. */
export const isMissingImport = ({ outcome, written }: ImportMention): boolean =>
  outcome === 'missing' && /^\.\.?\/|\.md$/.test(written);
