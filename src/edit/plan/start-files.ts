// Which files the plan may change: those that load at the start, belong to the whole team and are plain Markdown.
import { reachOfOthers } from '../../analysis/agents/reach.ts';
import { otherClients } from '../../analysis/clients.ts';
import { goneFrom } from '../../analysis/findings/stale/stale.ts';
import { holderOf } from '../../clients/common/places.ts';
import { loadRefactors } from '../../clients/registry.ts';
import { groupBy } from '../../common/collections.ts';
import { fittedTo, readSavedText } from '../../formats/saved-text.ts';
import type { Project } from '../../model/client.ts';
import type { Places } from '../../model/places.ts';
import type { FindingDraft } from '../../model/finding.ts';
import type { Options } from '../../model/scenario.ts';
import { listingOf, type Load } from '../../model/session.ts';
import { type DocumentSource, importsPath, isDocument, type Source } from '../../model/source.ts';
import { isInRepository } from '../../repo/locations.ts';
import { childPath, lastName, parentPath } from '../../repo/path.ts';
import type { FileTree } from '../../repo/tree.ts';
import { type GeneratedBlock, generatedBlocksIn } from './generated.ts';
import { type Outline, outlineOf, type Part, partsIn } from './outline.ts';
import { type Language, languageOf } from './wording.ts';

export interface StartFile extends Outline {
  readonly source: DocumentSource;
  /** With links resolved. */
  readonly path: string;
  readonly saved: string;
  readonly lineEnd: string;
  readonly tokens: number;
  /** How often the first window holds it, which multiplies what a change to it saves. */
  readonly copies: number;
  /** The client loads only its beginning. */
  readonly isCut: boolean;
  /** The folder whose work it is about. */
  readonly base: string;
  /** Other agents read it too, so its text never goes where only this client looks. */
  readonly isShared: boolean;
  /** A `main` file covers the whole project, a `topic` file one subject, and a `document` was written for people. */
  readonly role: 'main' | 'topic' | 'document';
  readonly language?: Language;
  readonly generated: readonly GeneratedBlock[];
  /** The lines that import a file. */
  readonly importLines: ReadonlySet<number>;
}

/** What the caller knows and the project does not. */
export interface PlanInput {
  /** Whether a path belongs to one person or is ignored by git. Such a file is neither changed nor made. */
  readonly isPersonal: (path: string) => boolean;
  /** Where to read manifests, for a project whose own are withheld. */
  readonly manifests?: FileTree;
  /** Skills that are listed but never used, by the source's id, each with a sentence that says how that is known. */
  readonly unused?: ReadonlyMap<string, string>;
}

/** All that the makers of changes work from. */
export interface Survey extends PlanInput {
  readonly project: Project;
  readonly loads: readonly Load[];
  readonly places?: Places;
  /** A new skill would push no other's description out of the list. */
  readonly hasRoomForSkills: boolean;
  readonly files: readonly StartFile[];
  /** What those files name that no longer exists. */
  readonly gone: readonly FindingDraft[];
  readonly tokensOf: (text: string) => number;
  /** Gives a path that is free. Only changes that move the same part, and so replace each other, get the same. */
  readonly reserve: (name: string, pathOf: (name: string) => string, owner?: Part) => { name: string; path: string };
}

/** Some teams give other agents a short file that only sends them to this client's. */
const POINTER_FILE_CHARS = 1000;
const PROSE_KINDS = new Set(['memory', 'import', 'rule']);

export async function surveyOf(project: Project, options: Options, input: PlanInput): Promise<Survey> {
  const { tree, disk, client } = project;
  const setup = project.configure(options);
  const session = await setup.play([]);
  const loads = session.steps[0]?.loads ?? [];
  const places = (await loadRefactors(client))?.places;
  const tokensOf = (text: string): number => disk.cache.tokens(text, setup.model.tokenizer);
  const loaded = loads.flatMap(({ source = '', tokens, truncated }) => {
    const found = project.byId.get(source);
    return found && PROSE_KINDS.has(found.kind) && isDocument(found)
      ? [{ source: found, tokens, isCut: truncated === true }]
      : [];
  });
  const importersOf = ({ path }: Source): Source[] =>
    loaded.map(({ source }) => source).filter((source) => importsPath(source, path));
  /** The file itself, and all through which it is imported. */
  const chainOf = (source: Source): Source[] => {
    const chain = new Set([source]);
    for (const link of chain) for (const importer of importersOf(link)) chain.add(importer);
    return [...chain];
  };
  const realPathOf = ({ path }: Source): string => tree.realPath(path) ?? path;
  const linkedFrom = new Set(
    [...tree.links.keys()].flatMap((link) => (places?.isOwn(link) ? [] : tree.realPath(link))),
  );

  const others = await reachOfOthers(project, options);
  // An exported page cannot ask them.
  const othersGet = (path: string): boolean =>
    others?.some(({ got }) => got.has(path)) ??
    otherClients(project).some(({ layout }) => layout.instructionFiles.includes(lastName(path)));

  const copiesOf = groupBy(loaded, ({ source }) => realPathOf(source));
  const files = new Map<string, StartFile>();
  for (const { source, tokens, isCut } of loaded) {
    const path = realPathOf(source);
    if (!isInRepository(path) || input.isPersonal(source.path) || input.isPersonal(path) || files.has(path)) continue;
    const saved = /\.(?:md[c]?|markdown)$/i.test(path) ? await readSavedText(tree, path) : undefined;
    // A lone carriage return ends a line for some readers and not for others.
    if (!saved?.isExact || /\r(?!\n)/.test(saved.text)) continue;
    const chain = chainOf(source);
    const sharedFile = await readSavedText(tree, childPath(parentPath(path), 'AGENTS.md')).catch(() => undefined);
    const isPointedAt =
      sharedFile && sharedFile.text.length < POINTER_FILE_CHARS && sharedFile.text.includes(lastName(path));
    const outline = outlineOf(saved.text, tokensOf);
    const prose = partsIn(outline.root).flatMap(({ passages }) => passages.filter(({ kind }) => kind === 'prose'));
    const isMain = source.kind === 'memory' || client.layout.instructionFiles.includes(lastName(path));
    const isInClientFolder = `/${path}`.includes(`/${client.layout.folder}/`);
    const top = chain.find(({ kind }) => kind !== 'import') ?? source;
    const written = (source.imports ?? [])
      .filter(({ outcome }) => outcome !== 'missing')
      .map((one) => `@${one.written}`);
    files.set(path, {
      ...outline,
      source,
      path,
      isCut,
      saved: saved.text,
      lineEnd: fittedTo(saved.text, '\n'),
      tokens,
      copies: copiesOf.get(path)?.length ?? 1,
      base: isInRepository(top.path) ? holderOf(top.path) : '',
      isShared:
        !places?.isOwn(path) ||
        linkedFrom.has(path) ||
        isPointedAt === true ||
        (source.kind !== 'rule' && othersGet(path)),
      role: isMain ? 'main' : source.kind === 'rule' || isInClientFolder ? 'topic' : 'document',
      language: languageOf(prose.map(({ text }) => text).join(' ')),
      generated: generatedBlocksIn(outline),
      importLines: new Set(
        outline.lines.flatMap((line, at) => (written.some((one) => line.includes(one)) ? at + 1 : [])),
      ),
    });
  }

  const taken = new Map<string, Part | undefined>();
  const reserve: Survey['reserve'] = (wanted, pathOf, owner) => {
    for (let number = 1; ; number++) {
      const name = number === 1 ? wanted : `${wanted}-${number}`;
      const path = pathOf(name);
      // Many file systems take names that differ in case for one.
      const siblings = tree.children(parentPath(path)).map((sibling) => sibling.toLowerCase());
      if (
        (taken.has(path) && (!owner || taken.get(path) !== owner)) ||
        tree.links.has(path) ||
        siblings.includes(lastName(path).toLowerCase())
      )
        continue;
      taken.set(path, owner);
      return { name, path };
    }
  };
  const { budget, builtInWidth, entries } = listingOf(session);
  const hasRoomForSkills = entries.reduce((sum, { fullWidth }) => sum + fullWidth, builtInWidth) <= budget * 0.8;
  const gone = await goneFrom(
    project,
    setup,
    [...files.values()].map(({ source }) => source),
  );
  return { ...input, gone, hasRoomForSkills, project, loads, places, files: [...files.values()], tokensOf, reserve };
}

/** Whether a folder, which need not exist, is reached from `base` through no link and no file. */
export function canHoldFiles(tree: FileTree, folder: string, base = ''): boolean {
  if (folder === base) return true;
  return !tree.links.has(folder) && tree.kind(folder) !== 'file' && canHoldFiles(tree, parentPath(folder), base);
}

/** Files that make a site of their folder, where a new page would be published or break the build. */
const SITE_FILE =
  /^(?:package\.json|(?:docs|mint)\.json|conf\.py|_config\.yml|book\.toml|\.vitepress|index\.html|CNAME)$/;
const SITE_AT_ROOT = /^(?:mkdocs\.ya?ml|docusaurus\.config\.\w+)$/;

/** Where the pages of a file go; undefined where git would ignore them. */
export function pageFolderOf({ project: { tree }, isPersonal }: Survey, { base }: StartFile): string | undefined {
  const docs = childPath(base, 'docs');
  const isSite =
    tree.children(docs).some((name) => SITE_FILE.test(name)) ||
    tree.children(base).some((name) => SITE_AT_ROOT.test(name));
  return [...(isSite ? [] : [`${docs}/agents`]), childPath(base, 'agent-docs')].find(
    (folder) => canHoldFiles(tree, folder, base) && !isPersonal(`${folder}/page.md`),
  );
}
