import type { Project } from '../../../model/client.ts';
import type { FindingDraft, Stake } from '../../../model/finding.ts';
import { type Listing, listingOf, type Load } from '../../../model/session.ts';
import type { Availability, DocumentSource, Source } from '../../../model/source.ts';
import { parentPath } from '../../../repo/path.ts';
import { isSpecimenFolder } from '../../common/working-copy.ts';
import type { AgentSource } from '../discovery/agents.ts';
import type { HookSource } from '../discovery/hooks.ts';
import type { AnySource } from '../discovery/inventory.ts';
import { coveredFolder, type MemorySource } from '../discovery/memory.ts';
import type { SkillSource } from '../discovery/skills.ts';
import { availabilityOf, NEVER } from '../session/availability.ts';
import { tokensOf } from '../session/loads.ts';
import type { ClaudeSetup } from '../session/setup.ts';
import { simulate } from '../session/simulate.ts';

/** What the checks look at. Its lists hold only what is the user's to change, whether or not it is switched on. */
export interface Audit {
  readonly project: Pick<Project, 'tree' | 'disk'>;
  readonly setup: ClaudeSetup;
  readonly startLoads: readonly Load[];
  readonly listing: Listing;
  readonly sources: readonly AnySource[];
  /** The memory files, rules and imports that load, at start or on a read. */
  readonly memory: readonly MemorySource[];
  /** Skills and commands in a place where the client looks. */
  readonly skills: readonly SkillSource[];
  readonly agents: readonly AgentSource[];
  readonly hooks: readonly HookSource[];
  readonly availabilityFor: (source: Source) => Pick<Availability, 'when' | 'reason' | 'cause' | 'listed'>;
  /** Whether a path outside any plugin is a live part of the set-up, rather than a specimen of one. */
  readonly isLive: (path: string) => boolean;
  readonly stake: (effect: Stake['effect'], text: string) => Stake;
}

export const isMemory = (source: AnySource): source is MemorySource => 'imports' in source;
export const isSkill = (source: AnySource): source is SkillSource =>
  source.kind === 'skill' || source.kind === 'command';
export const isDocument = (source: AnySource): source is AnySource & DocumentSource => 'frontmatter' in source;

export function isLiveFrom(cwd: string, path: string): boolean {
  return !isSpecimenFolder(coveredFolder({ path }), cwd);
}

export async function openAudit(setup: ClaudeSetup): Promise<Audit> {
  const session = await simulate(setup, []);
  const availability = availabilityOf(setup);
  const availabilityFor: Audit['availabilityFor'] = ({ id }) => availability.get(id) ?? NEVER;
  const installed = setup.inventory.plugins.filter(({ home }) => home === 'installed').map(({ folder }) => folder);

  const isLive = (path: string): boolean => isLiveFrom(setup.cwd, path);

  function isChecked(source: AnySource): boolean {
    const { when, cause } = availabilityFor(source);
    if (cause === 'duplicate') return false;
    if (source.plugin === undefined) return when === 'start' || isLive(source.path);
    return !installed.includes(source.plugin) && (when !== 'never' || !isSpecimenFolder(parentPath(source.plugin), ''));
  }

  const sources = withoutTwins(setup, setup.inventory.sources.filter(isChecked), availabilityFor);
  return {
    project: { tree: setup.inventory.input.tree, disk: setup.disk },
    setup,
    listing: listingOf(session),
    sources,
    availabilityFor,
    isLive,
    startLoads: session.steps[0]?.loads ?? [],
    memory: sources.filter(isMemory).filter((source) => availabilityFor(source).when !== 'never'),
    skills: sources.filter(isSkill).filter(({ flaw }) => !flaw),
    agents: sources.filter((source) => source.kind === 'agent').filter(({ flaw }) => flaw?.cause !== 'wrong-place'),
    hooks: sources.filter((source) => source.kind === 'hook'),
    stake: (effect, text) => ({ effect, tokens: tokensOf(setup, text) }),
  };
}

/** A file that several plugins or links share is checked once, in a role in which it loads if it has one. */
function withoutTwins(
  { disk }: ClaudeSetup,
  sources: readonly AnySource[],
  availabilityFor: Audit['availabilityFor'],
): AnySource[] {
  const chosen = new Map<string, AnySource>();
  for (const source of sources) {
    const key = isDocument(source) ? `${source.category}\n${disk.realPath(source.path)}` : source.id;
    const earlier = chosen.get(key);
    if (!earlier || (availabilityFor(earlier).when === 'never' && availabilityFor(source).when !== 'never'))
      chosen.set(key, source);
  }
  return [...chosen.values()];
}

/** The folder that each loading memory file covers. An import covers what its importer does. */
export function coveredFolders({ memory, setup }: Audit): Map<MemorySource, string> {
  const folders = new Map(
    memory.flatMap((source) => (source.kind === 'import' ? [] : [[source, coveredFolder(source)]])),
  );
  // The loop also comes to the entries that it adds.
  for (const [{ imports }, folder] of folders) {
    for (const { target } of imports) {
      const imported = setup.inventory.memory.byPath.get(target);
      if (imported?.kind === 'import' && folder.length < (folders.get(imported)?.length ?? Infinity))
        folders.set(imported, folder);
    }
  }
  return folders;
}

/** A finding that has yet to be given its place. */
export type Fault = Omit<FindingDraft, 'path'>;

export type Check = (audit: Audit) => Iterable<FindingDraft> | AsyncIterable<FindingDraft>;

/** What a text in a memory file costs: it is paid for in every session, or whenever the file loads. */
export function memoryStake({ stake, availabilityFor }: Audit, source: Source, text = source.body): Stake {
  return stake(availabilityFor(source).when === 'start' ? 'every-session' : 'on-load', text);
}
