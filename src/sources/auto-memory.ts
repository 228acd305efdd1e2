import { USER_FOLDER } from './place.ts';
import { memorySource } from './memory.ts';
import type { DocumentSource, Reader } from './reader.ts';
import type { Scope } from './source.ts';

/** The MEMORY.md that Claude keeps for a repository, or that a subagent keeps for itself. */
export interface AutoMemorySource extends DocumentSource {
  readonly kind: 'auto-memory';
}

const PROJECTS = `${USER_FOLDER}/projects`;

const folderName = (path: string): string => path.replace(/[^a-zA-Z0-9]/g, '-');

/** Memory is filed under the checkout's absolute path. A zip does not tell it, so the repository's name stands in. */
export function autoMemoryPath(repositoryName: string, { disk, place }: Reader): string | undefined {
  const name = folderName(repositoryName.replace(/\.zip$/i, ''));
  const endings = [name, name.replace(/-(main|master)$/, '')].map((ending) => `-${ending}`);
  const named = disk.children(PROJECTS).filter((folder) => endings.some((ending) => folder.endsWith(ending)));
  return [folderName(place.checkoutPath), ...named.sort((a, b) => a.length - b.length)]
    .map((folder) => `${PROJECTS}/${folder}/memory/MEMORY.md`)
    .find((path) => disk.kind(path) === 'file');
}

export async function readAutoMemory(path: string, scope: Scope, reader: Reader): Promise<AutoMemorySource[]> {
  return (await reader.documentsAt([path])).map((document) => {
    const { id, name, category, body, stripped } = memorySource(document, 'memory', scope, reader);
    return { ...document, id, name, category, scope, body, stripped, kind: 'auto-memory' };
  });
}
