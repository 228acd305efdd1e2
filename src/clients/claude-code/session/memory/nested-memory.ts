import { memoize } from '../../../../common/memoize.ts';
import { indexGlobs } from '../../../../formats/glob-index.ts';
import { quoteGlobs } from '../../../../formats/globs.ts';
import { type Explained, saidOf } from '../../../../model/reason.ts';
import type { Availability } from '../../../../model/source.ts';
import { absolutePath, below, HOME, isInRepository } from '../../../../repo/locations.ts';
import { parentPath } from '../../../../repo/path.ts';
import type { MemorySource } from '../../discovery/memory.ts';
import { AvailabilityLog } from '../../../common/availability.ts';
import { type Resolving, scopeIsOn } from '../config.ts';
import { NO_LEAD, type Reached, reasonThrough, type Walk, type WalkRules } from './memory-walk.ts';
import { isNewText, isScoped, projectFolder, startFolders, type StartMemory } from './start-memory.ts';

/** A file that loads because of a path. */
export interface Covering extends Explained {
  readonly source: MemorySource;
  /** Its own path, unless it was reached through a linked folder. */
  readonly path: string;
  /** An AGENTS.md or its import. These load on the Read tool only, and never come back after compaction. */
  readonly agentsMd?: true;
}

interface FolderPlan {
  readonly decided: readonly Availability[];
  readonly always: readonly Covering[];
  readonly scoped: (path: string) => readonly Covering[];
}

export interface NestedMemory {
  /**
   * Every instruction file that covers a path, in the order of loading, those that load at start aside.
   * They come in runs, each of which is the same array for all the paths that it covers.
   */
  covering(path: string): (readonly Covering[])[];
  /** What becomes of the files in every folder below the start folder. It has to work out each folder. */
  availability(): Availability[];
}

const NONE: readonly Covering[] = [];
const NO_RULES: FolderPlan['scoped'] = () => NONE;

export function resolveNestedMemory(config: Resolving, walk: Walk, start: StartMemory): NestedMemory {
  const { inventory, cwd, disk, locations } = config;
  const atStart = new Set(start.files.map(({ source }) => source));

  function scopedIndex(found: readonly Reached[], folder: string, log: AvailabilityLog): FolderPlan['scoped'] {
    const scoped = found.filter((reached) => isScoped(reached) && !atStart.has(reached.source));
    if (scoped.length === 0) return NO_RULES;
    for (const { source, via } of scoped) {
      const globs = quoteGlobs(source.globs);
      log.loads(source, {
        when: 'path',
        ...reasonThrough(NO_LEAD, via, `It loads when a file that matches ${globs} is read or written.`),
      });
    }
    const match = indexGlobs(
      scoped,
      ({ source }) => source.globs,
      ({ source, via }, glob) => ({
        source,
        path: source.path,
        ...reasonThrough(
          { reason: [`It matches \`${glob}\` in \`${source.path}\`.`], brief: `The path matches \`${glob}\`.` },
          via,
        ),
      }),
    );
    const relative = (path: string): string | undefined =>
      isInRepository(folder)
        ? below(folder, path)
        : below(absolutePath(locations, folder), absolutePath(locations, path));
    return (path) => match(relative(path) ?? '');
  }

  function planFolder(path: string): FolderPlan | undefined {
    // A folder is worked out when it is first asked about, so it has a log of its own.
    const log = new AvailabilityLog();
    const resolving = { ...config, log };
    const folder = projectFolder(resolving, path);
    if (!folder) return undefined;
    const rules: WalkRules = { log, seen: new Map(), external: 'never' };
    const main = walk([...folder.claude, ...folder.local], rules);
    const ruled = walk(folder.rules, rules);
    const cover = ({ source, root, via }: Reached): Covering => {
      log.loads(source, {
        when: 'path',
        ...reasonThrough(saidOf(root.path, `loads when a file under \`${path}/\` is read or written.`), via),
      });
      const reason = [`It is under \`${path}/\`, which \`${root.path}\` covers.`];
      const brief = `The path is under \`${path}/\`, which it covers.`;
      return { source, path: source.path, ...reasonThrough({ reason, brief }, via) };
    };
    const agents = folder.agents.filter((source) => {
      if (start.agentsMd === 'beside') return isNewText(resolving, source, main);
      if (start.agentsMd !== 'instead') return false;
      const [claim] = main;
      if (!claim || rules.seen.has(source.realPath)) return true;
      return log.never(source, 'shadowed', `\`${claim.root.path}\` is in the same folder, and is read instead.`);
    });
    const always = [
      ...[...main, ...ruled.filter((reached) => !isScoped(reached))].map(cover),
      ...walk(agents, rules).map((reached): Covering => ({ ...cover(reached), agentsMd: true })),
    ];
    const scoped = scopedIndex(ruled, path, log);
    return { always: always.filter(({ source }) => !atStart.has(source)), scoped, decided: [...log.byId.values()] };
  }

  const planOf = memoize((folder: string): FolderPlan | undefined => {
    const real = disk.realPath(folder);
    if (real === undefined) return undefined;
    return real === folder ? planFolder(folder) : throughLink(planOf(real), real, folder);
  });
  const plansDownTo = memoize((folder: string): readonly FolderPlan[] => {
    if (folder.length <= cwd.length) return [];
    const [above, plan] = [plansDownTo(parentPath(folder)), planOf(folder)];
    return plan ? [...above, plan] : above;
  });

  const indexRules = (
    rules: readonly MemorySource[],
    folder: string,
    external: WalkRules['external'] = 'never',
  ): FolderPlan['scoped'] =>
    scopedIndex(walk(rules, { log: config.log, seen: new Map(), external }), folder, config.log);
  const personal = [
    indexRules(inventory.memory.managed.rules, cwd),
    indexRules(scopeIsOn(config.options, 'user') ? inventory.memory.user.rules : [], cwd, 'allowed'),
  ];
  const outer = startFolders(config)
    .filter(([path]) => path !== HOME || !scopeIsOn(config.options, 'user'))
    .map(([path, { rules }]) => indexRules(rules, path));

  const matchersOf = memoize((plans: readonly FolderPlan[]) =>
    [...personal, ...plans.flatMap(({ always, scoped }) => [() => always, scoped]), ...outer].filter(
      (match) => match !== NO_RULES,
    ),
  );
  const matchersIn = memoize((folder: string) => matchersOf(plansDownTo(folder)));

  return {
    covering(path) {
      if (!below(cwd, path)) return [];
      return matchersIn(parentPath(path)).map((match) => match(path));
    },
    availability: () =>
      [...inventory.memory.folders.keys()].flatMap((folder) => (below(cwd, folder) && planOf(folder)?.decided) || []),
  };
}

function throughLink(plan: FolderPlan | undefined, real: string, link: string): FolderPlan | undefined {
  if (!plan) return undefined;
  const rename = (file: Covering): Covering =>
    file.source.kind === 'memory' && below(real, file.path)
      ? { ...file, path: `${link}/${below(real, file.path)}` }
      : file;
  return { ...plan, always: plan.always.map(rename), scoped: (path) => plan.scoped(real + path.slice(link.length)) };
}
