import type { Project } from '../../session/project.ts';
import type { MemorySource } from '../../sources/memory.ts';
import { isInRepository } from '../../sources/place.ts';

const PERSONAL_NAME =
  /(^|\/)((claude|agents)\.local\.md$|\.claude\/([^/]+\.local\.(md|json)$|agent-memory(-local)?\/)|settings\.local\.json$)/i;

function withImports(roots: readonly MemorySource[], { inventory }: Project): Set<MemorySource> {
  const reached = new Set(roots);
  for (const { imports } of reached) {
    for (const { target } of imports) {
      const imported = inventory.memory.byPath.get(target);
      if (imported && !PERSONAL_NAME.test(target)) reached.add(imported);
    }
  }
  return reached;
}

/** The files in a repository that belong to one person: by their name, or because only such files link to or import them. */
export function personalPaths(project: Project): Set<string> {
  const { tree, inventory } = project;
  const isPersonal = ({ path, scope }: Pick<MemorySource, 'path' | 'scope'>): boolean =>
    scope === 'user' || PERSONAL_NAME.test(path);
  const roots = [...inventory.memory.byPath.values()].filter(({ kind }) => kind !== 'import');
  const shared = new Set(
    [
      ...withImports(
        roots.filter((source) => !isPersonal(source)),
        project,
      ),
      ...[...inventory.skills, ...inventory.agents, ...inventory.outputStyles].filter((source) => !isPersonal(source)),
    ].map(({ path }) => tree.realPath(path)),
  );
  const named = tree.paths.filter((path) => PERSONAL_NAME.test(path));
  const personalRoots = [...inventory.memory.byPath.values()].filter(isPersonal);
  const memories = inventory.sources.flatMap(({ kind, path }) => (kind === 'auto-memory' ? path : []));
  const reached = [...named, ...memories, ...[...withImports(personalRoots, project)].map(({ path }) => path)]
    .filter(isInRepository)
    .flatMap((path) => tree.realPath(path) ?? [])
    .filter((path) => !shared.has(path));
  return new Set([...named, ...reached]);
}
