// What one agent gets of a repository's guidance, in terms that can be held against another agent's. A file goes by its
// real path, so a link or an import is the same file for everyone, and a copy is known by its sentences or its name.
import { groupBy } from '../../common/collections.ts';
import { memoize, memoizeWeakly } from '../../common/memoize.ts';
import { indexSentenceEnds } from '../../formats/passage-search.ts';
import { passagesOf, sentencesOf } from '../../formats/passages.ts';
import { namedPaths, resolveNamed, searchWordFor } from '../../formats/references.ts';
import { plainText } from '../../formats/text.ts';
import type { ClientInfo, Project, Setup } from '../../model/client.ts';
import { REFUSALS } from '../../model/finding.ts';
import type { Options } from '../../model/scenario.ts';
import type { Load, LoadDraft } from '../../model/session.ts';
import { type Availability, isSkill, type Source, type SourceKind } from '../../model/source.ts';
import { treeFor } from '../../repo/build-tree.ts';
import { isInRepository } from '../../repo/locations.ts';
import type { FileTree } from '../../repo/tree.ts';
import type { Tokenizer } from '../../tokens/tokenizer.ts';
import { otherClients } from '../clients.ts';
import { DISTINCTIVE_CHARS } from '../compare/statements.ts';
import { loadsAtStart, openProject, perSetup } from '../project.ts';

/** A file of guidance, as one agent treats it. */
export interface Guidance extends Omit<Availability, 'source'> {
  /** With links resolved. */
  readonly path: string;
  readonly source: Source;
  /** Under any of its names. A skill has only its entry in the list. */
  readonly atStart: readonly Load[];
  /** Less what a cap cuts off at start. */
  readonly text: string;
}

export interface Reach {
  readonly project: Project;
  readonly setup: Setup;
  /** All that the agent finds, whether or not it loads, by real path. */
  readonly found: ReadonlyMap<string, Guidance>;
  /** Those that load. */
  readonly got: ReadonlyMap<string, Guidance>;
  /** The file in which it gets a sentence. */
  holderOf(sentence: string): string | undefined;
  /** The file from which it gets the same guidance: a skill of that name, or `share` of the sentences. */
  copyOf(file: Guidance, share: number): string | undefined;
  /** Whether something that it gets names the file, so that the model can go and read it. */
  isPointedTo(path: string): boolean;
}

const GUIDANCE: ReadonlySet<SourceKind> = new Set(['memory', 'import', 'rule', 'skill', 'command']);

/** Whether the agent finds the file and will not take it as it is written. */
export const isRefused = ({ cause }: Pick<Availability, 'cause'>): boolean => cause !== undefined && cause in REFUSALS;

export const isCutAtStart = ({ atStart }: Pick<Guidance, 'atStart'>): boolean =>
  atStart.some(({ kind, truncated }) => kind === 'memory' && truncated);

/** Whether the loads of one file hold it more than once. */
const isRepeated = (loads: readonly Pick<Load, 'kind'>[]): boolean =>
  new Set(loads.map(({ kind }) => kind)).size < loads.length;

/** Whether the first window holds it more than once. */
export const isSentTwice = ({ atStart }: Guidance): boolean => isRepeated(atStart);

/** The loads of a file that the agent gets more than once, at start or with one read, and otherwise none. */
export async function repeatsOf({ setup }: Reach, file: Guidance): Promise<readonly LoadDraft[]> {
  const { id } = file.source;
  const loads = file.when === 'path' ? (await setup.onDemand(id)).filter(({ source }) => source === id) : file.atStart;
  return isRepeated(loads) ? loads : [];
}

/** The sentences that would not stand in two files by chance, each with its line. */
function distinctiveSentences(text: string): Map<string, number> {
  const passages = passagesOf(plainText(text)).filter(({ kind }) => kind !== 'heading');
  return new Map(
    passages.flatMap((passage) =>
      sentencesOf(passage).flatMap((one) =>
        one.length < DISTINCTIVE_CHARS ? [] : [[one, passage.startLine] as const],
      ),
    ),
  );
}

export const sentencesIn = ({ disk }: Project, text: string): ReadonlyMap<string, number> =>
  disk.cache.parsed(text, distinctiveSentences);

/** Whether a text, which stands in `file`, names a path. */
export function pointsTo(tree: FileTree, file: string, text: string, path: string): boolean {
  if (file === path || !text.includes(searchWordFor(path))) return false;
  return namedPaths(text).some((named) => tree.realPath(resolveNamed(tree, file, named)?.target ?? file) === path);
}

export const reachOf = perSetup(async (project, setup): Promise<Reach> => {
  const { tree, sources } = project;
  const loads = groupBy(await loadsAtStart(project, setup.options), ({ source }) => source);
  const own = sources.filter(({ kind, path }) => GUIDANCE.has(kind) && isInRepository(path));
  const found = new Map<string, Guidance>();
  for (const [path, names] of groupBy(own, (source) => tree.realPath(source.path) ?? source.path)) {
    const rank = ({ when, cause }: Availability): number =>
      when === 'start' ? 0 : when !== 'never' ? 1 : cause === 'other-tool' || cause === 'duplicate' ? 3 : 2;
    const [best] = names.flatMap(({ id }) => setup.availability().get(id) ?? []).sort((a, b) => rank(a) - rank(b));
    const source = names.find(({ id }) => id === best?.source);
    if (!best || !source) continue;
    const atStart = names.flatMap(({ id }) => loads.get(id) ?? []);
    const text = isCutAtStart({ atStart }) ? (atStart[0]?.text ?? '') : source.raw;
    found.set(path, { ...best, path, source, atStart, text });
  }
  const files = [...found.values()].filter(({ when }) => when !== 'never');
  const skills = new Map(files.flatMap(({ source, path }) => (isSkill(source) ? [[source.name, path]] : [])));
  let mayHold: ((sentence: string) => readonly Guidance[]) | undefined;
  function holderOf(sentence: string): string | undefined {
    mayHold ??= indexSentenceEnds(files, project.disk.cache);
    return mayHold(sentence).findLast(({ text }) => sentencesIn(project, text).has(sentence))?.path;
  }
  return {
    project,
    setup,
    found,
    got: new Map(files.map((file) => [file.path, file])),
    holderOf,
    copyOf({ source, text }, share) {
      if (isSkill(source)) return skills.get(source.name);
      const sentences = [...sentencesIn(project, text).keys()];
      const held = sentences.flatMap((sentence) => holderOf(sentence) ?? []);
      if (held.length === 0) return files.find((file) => file.text.trim() === text.trim())?.path;
      return held.length >= share * sentences.length ? held[held.length >> 1] : undefined;
    },
    isPointedTo: memoize((path: string) => files.some((file) => pointsTo(tree, file.source.path, file.text, path))),
  };
});

/**
 * The repository alone as an agent finds it, since a team shares no home folder. Undefined in an exported page, which
 * holds only what one agent reads.
 */
export function openAs(project: Project, client: ClientInfo, countedBy?: Tokenizer): Promise<Project | undefined> {
  return opened(project)(countedBy)(client);
}

const opened = memoizeWeakly((project: Project) =>
  memoize((countedBy: Tokenizer | undefined) =>
    memoize(async (client: ClientInfo): Promise<Project | undefined> => {
      const { cache, homePath, checkoutPath, hints, home, managed } = project;
      if (client === project.client && !home && !managed) return project;
      const tree = await treeFor(project.tree, client.id, countedBy);
      return tree && openProject({ client, tree, cache, homePath, checkoutPath, hints, countedBy });
    }),
  ),
);

/** A model, a plugin or an answer that was chosen for one agent says nothing of another. */
export function optionsFor(client: ClientInfo, chosenFor: ClientInfo, options: Options): Options {
  const { cwd, homePath, checkoutPath } = options;
  return client === chosenFor ? options : { client: client.id, cwd, homePath, checkoutPath };
}

/** What each of some agents gets, in its own tokens unless a tokenizer is given. Undefined where they cannot be asked. */
export async function reachOfEach(
  project: Project,
  options: Options,
  clients: readonly ClientInfo[],
  countedBy?: Tokenizer,
): Promise<Reach[] | undefined> {
  const reaches: Reach[] = [];
  for (const client of clients) {
    const other = await openAs(project, client, countedBy);
    if (!other) return undefined;
    reaches.push(await reachOf(other, optionsFor(client, project.client, options)));
  }
  return reaches;
}

/** The same for the repository's other agents, where it matters what they get and not what that costs them. */
export function reachOfOthers(
  project: Project,
  options: Options,
  clients = otherClients(project),
): Promise<Reach[] | undefined> {
  return reachOfEach(project, options, clients, project.configure(options).model.tokenizer);
}
