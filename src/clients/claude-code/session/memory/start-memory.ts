import { missedFrontmatter } from '../../../../formats/frontmatter.ts';
import { asData, asString } from '../../../../formats/values.ts';
import { type Explained, saidOf } from '../../../../model/reason.ts';
import type { AccidentCause } from '../../../../model/source.ts';
import { below, foldersAboveCheckout, foldersDownTo, isInRepository } from '../../../../repo/locations.ts';
import { isScopedRule, type MemoryFolder, type MemorySource } from '../../discovery/memory.ts';
import { type Config, isTrusted, type Resolving, scopeIsOn } from '../config.ts';
import { NO_LEAD, type Reached, reasonThrough, type Walk, type WalkRules } from './memory-walk.ts';

interface StartFile extends Explained {
  readonly source: MemorySource;
}

export interface StartMemory {
  readonly files: readonly StartFile[];
  /** Whether AGENTS.md files load: `instead` in a folder with no CLAUDE.md, `beside` in any. */
  readonly agentsMd: 'instead' | 'beside' | { readonly off: string };
}

/** The folders whose instructions apply from the start, outermost first, with the files of the scopes that are on. */
export function startFolders(config: Resolving): [string, MemoryFolder][] {
  return [...foldersAboveCheckout(config.locations), ...foldersDownTo(config.cwd)].flatMap((path) => {
    const folder = projectFolder(config, path);
    return folder ? [[path, folder]] : [];
  });
}

const WORKTREES_FOLDER = /(^|\/)\.claude\/worktrees(\/[^/]+)?$/;

export function projectFolder(config: Resolving, path: string): MemoryFolder | undefined {
  const { inventory, options, log, checkout, cwd } = config;
  const folder = inventory.memory.folders.get(path);
  if (!folder) return undefined;
  const local = scopeIsOn(options, 'local') ? folder.local : [];
  const onlyLocal = { claude: [], rules: [], agents: [], local };
  if (!scopeIsOn(options, 'project')) return onlyLocal;
  const { main } = checkout;
  if (main !== undefined && below(main, path) !== undefined && below(checkout.folder, path) === undefined) {
    for (const source of [...folder.claude, ...folder.rules, ...folder.agents])
      log.never(
        source,
        'outside-start-folder',
        'A session in a worktree leaves out the shared files of the main checkout.',
      );
    return onlyLocal;
  }
  if (!below(cwd, path) || !WORKTREES_FOLDER.test(path)) return { ...folder, local };
  for (const source of [...folder.claude, ...folder.rules, ...local])
    log.never(source, 'outside-start-folder', 'Only a session that starts in this worktree loads it.');
  return { claude: [], rules: [], local: [], agents: folder.agents };
}

export const isScoped = ({ source }: Reached): boolean => source.globs.length > 0;

export function resolveStartMemory(config: Resolving, walk: Walk): StartMemory {
  const { inventory, options, log } = config;
  const mode = instructionFiles(config);
  const shared: WalkRules = {
    log,
    seen: new Map(),
    external: options.approveExternalImports ? 'allowed' : 'unapproved',
  };
  const files: StartFile[] = [];

  function add(found: readonly Reached[], predicate: string): void {
    for (const reached of found) {
      const { source, root, via } = reached;
      if (mode === 'managed-only' && root.scope !== 'managed') {
        log.never(source, 'switched-off', '`instructionFiles` is set to `managed-only`.');
        continue;
      }
      const [cause, explanation] = accidentOf(reached) ?? [];
      const lead = cause === 'imported-by-scoped-rule' ? NO_LEAD : saidOf(root.path, predicate);
      const chain = reasonThrough(lead, via, ...(explanation ? [explanation] : []));
      files.push({ source, ...chain });
      log.loads(source, { when: 'start', ...chain, cause });
    }
  }

  function addFolder({ claude, rules, local }: MemoryFolder, where: string, walkRules: WalkRules): Reached[] {
    const main = walk(claude, walkRules);
    add(main, `is ${where}.`);
    add(
      walk(rules, walkRules).filter((reached) => !isScoped(reached)),
      'is a rule with no `paths`, so it always loads.',
    );
    const personal = walk(local, walkRules);
    add(personal, `is ${where}.`);
    return [...main, ...personal];
  }

  const whereIs = (path: string): string =>
    path === config.cwd ? 'in the start folder' : 'in a folder above the start folder';
  addFolder(inventory.memory.managed, 'managed by the organization, for every session', shared);
  if (scopeIsOn(options, 'user'))
    addFolder(inventory.memory.user, 'personal, for every project', { ...shared, external: 'allowed' });
  const folders = startFolders(config);
  const added = folders.flatMap(([path, folder]) => addFolder(folder, whereIs(path), shared).map(({ root }) => root));
  // One that a personal file has imported already counts too.
  const loaded = new Set(files.map(({ source }) => source.realPath));
  const claudeMd =
    added[0] ??
    folders
      .flatMap(([path, { claude, local }]) => (isInRepository(path) ? [...claude, ...local] : []))
      .find(({ realPath }) => loaded.has(realPath));

  if (mode === 'claude-md' || mode === 'managed-only')
    return { files, agentsMd: { off: `\`instructionFiles\` is set to \`${mode}\`.` } };
  if (claudeMd && mode !== 'claude-md-and-agents-md') {
    return { files, agentsMd: { off: `\`${claudeMd.path}\` loads at start, and then no AGENTS.md is read.` } };
  }
  const earlier = [...files];
  // AGENTS.md has a walk of its own, so it also imports files that a rule's `paths` held back.
  const apart: WalkRules = { ...shared, seen: new Map() };
  const isNew = ({ source, root }: Reached): boolean =>
    source === root ? isNewText(config, source, earlier) : !loaded.has(source.realPath);
  for (const [path, { agents }] of folders) {
    add(walk(agents, apart).filter(isNew), `is ${whereIs(path)}${claudeMd ? '' : ', and no CLAUDE.md was read'}.`);
  }
  return { files, agentsMd: mode === 'claude-md-and-agents-md' ? 'beside' : 'instead' };
}

/** An AGENTS.md that only repeats a file already loaded is left out. */
export function isNewText(
  { log }: Resolving,
  source: MemorySource,
  loaded: readonly { source: MemorySource }[],
): boolean {
  const twin = loaded.find((file) => file.source.body.trim() === source.body.trim());
  return !twin || log.never(source, 'duplicate', `\`${twin.source.path}\` has the same text, which counts once.`);
}

/** The option of the built-in plugin that reads AGENTS.md. A project's own settings cannot set it. */
function instructionFiles({ settingsFiles }: Config): string | undefined {
  return settingsFiles
    .filter(isTrusted)
    .flatMap(({ settings }) =>
      ['agents-md@builtin', 'cc-plugin-agents-md@builtin'].map((id) => settings.pluginConfigs?.[id]),
    )
    .map((plugin) => asString(asData(asData(plugin).options).instructionFiles))
    .findLast((mode) => mode !== undefined);
}

export const MEANT_TO_SCOPE = /^(paths?|globs?|applyTo|applies[-_]?to|files?|(file[-_]?)?patterns?)$/i;

function accidentOf({ source, root }: Reached): [AccidentCause, string] | undefined {
  if (root !== source && isScopedRule(root)) {
    return ['imported-by-scoped-rule', "A rule's `paths` do not hold back what it imports, so it loads at start."];
  }
  if (source.kind !== 'rule') return undefined;
  if (source.globs.length > 0) return ['scoped-rule-imported', 'An import loads it whatever its `paths` say.'];
  const missed = missedFrontmatter(source);
  if (missed?.keys.some((name) => MEANT_TO_SCOPE.test(name))) return ['unreadable-frontmatter', missed.reason];
  const { status, keys, data } = source.frontmatter;
  const key = keys.find(({ name }) => MEANT_TO_SCOPE.test(name))?.name;
  if (key === undefined) return undefined;
  if (status === 'unreadable')
    return ['unreadable-frontmatter', 'Its frontmatter is not valid YAML, so the client ignores all of it.'];
  if (data.paths !== undefined) return ['matches-everything', '`paths` that are empty or only `**` count as none.'];
  return ['wrong-key', `Only \`paths\` scopes a rule; \`${key}\` does nothing.`];
}
