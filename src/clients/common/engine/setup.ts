import { memoize } from '../../../common/memoize.ts';
import { type ClientInfo, type Model, pickModel } from '../../../model/client.ts';
import { followedBy } from '../../../model/reason.ts';
import type { Options } from '../../../model/scenario.ts';
import type { LoadDraft, ModelChoice } from '../../../model/session.ts';
import type { Availability, NeverCause, Source } from '../../../model/source.ts';
import { absolutePath, foldersDownTo, locationsOf } from '../../../repo/locations.ts';
import type { Tokenizer } from '../../../tokens/tokenizer.ts';
import { AvailabilityLog } from '../availability.ts';
import { folderLabel, holderOf, isNestedCheckout, startFolder } from '../places.ts';
import type { Finder, SettingsFile } from './finder.ts';
import type { Behaviour, Context, Place, Rules, Sent, Skill } from './rules.ts';

/** A client's behaviour under one choice of options, with what every answer needs beside it. */
export interface Configured extends Context, Behaviour {
  readonly info: ClientInfo;
  readonly modelChoice: ModelChoice;
  readonly sources: readonly Source[];
  readonly settingsFiles: readonly SettingsFile[];
  readonly availability: ReadonlyMap<string, Availability>;
  /** The load for something sent, which is the same object each time. */
  readonly loadOf: (sent: Sent) => LoadDraft;
}

function chooseModel<Found, Own extends Model>(
  rules: Rules<Found, Own>,
  found: Found,
  place: Place,
): [Own, ModelChoice] {
  const { info } = rules;
  const picked = place.options.model;
  const named = picked === undefined ? rules.namedModel?.(found, place) : undefined;
  const known = named && info.findModel(named.name);
  const model = known ?? (pickModel(info, picked) as Own);
  if (!named) return [model, { by: picked === undefined ? 'default' : 'user' }];
  return [model, { by: 'settings', path: named.path, ...(!known && { isStandIn: true }) }];
}

export function configure<Found, Own extends Model>(
  rules: Rules<Found, Own>,
  found: Found,
  { tree, disk, files, settingsFiles }: Finder,
  sources: readonly Source[],
  options: Options,
  countedBy?: Tokenizer,
): Configured {
  const [cwd, locations] = [startFolder(disk, options.cwd), locationsOf(options)];
  const way = foldersDownTo(cwd);
  const root = way.findLastIndex((folder) => isNestedCheckout(tree, folder));
  const place = { options, tree, disk, locations, cwd, folders: way.slice(Math.max(root, 0)) };
  const [model, modelChoice] = chooseModel(rules, found, place);
  const context: Context<Own> = {
    ...place,
    model,
    log: new AvailabilityLog(),
    fileAt: (path) => files.get(path),
    tokensOf: (text) => disk.cache.tokens(text, countedBy ?? model.tokenizer),
    absolute: (path) => absolutePath(locations, path),
  };
  const behaviour = rules.configure(found, context);
  return {
    ...context,
    ...behaviour,
    info: rules.info,
    modelChoice,
    sources,
    settingsFiles,
    availability: availabilityOf(context, behaviour, sources),
    loadOf: memoize((sent: Sent) => draftOf(context, sent)),
  };
}

export function draftOf({ tokensOf }: Context, { source, text, framingTokens, cut, ...sent }: Sent): LoadDraft {
  return {
    kind: sent.kind ?? 'memory',
    id: sent.id ?? source.name,
    category: source.category,
    source: source.id,
    text,
    tokens: tokensOf(text) + framingTokens,
    framingTokens,
    ...followedBy(sent, ...(cut ? [cut.reason] : [])),
    ...(cut && { truncated: true }),
  };
}

export const isEntry = ({ kind }: Sent): boolean => kind?.endsWith('-entry') ?? false;

/** A skill's line in the list, if it has one. */
export function entryOf({ source, reason, entry }: Skill): Sent[] {
  return entry ? [{ ...entry, source, kind: 'skill-entry', reason: [...reason, ...entry.reason] }] : [];
}

function availabilityOf(
  { log, fileAt }: Context,
  { start, reads, skills }: Behaviour,
  sources: readonly Source[],
): Map<string, Availability> {
  const listed = new Set([...start.filter(isEntry), ...skills.known.flatMap(entryOf)].map(({ source }) => source.id));
  for (const { source, reason, brief } of start.filter((sent) => !isEntry(sent)))
    log.loads(source, { when: 'start', reason, brief });
  const onRead = reads?.all ?? [];
  const listedOnRead = new Set(onRead.filter(isEntry).map(({ source }) => source.id));
  for (const { source, reason, brief } of onRead.filter((sent) => !isEntry(sent)))
    log.loads(source, { when: 'path', reason, brief });
  for (const { source, reason } of skills.known) log.loads(source, { when: 'invoke', reason });
  const realPathOf = ({ id }: Source): string => fileAt(id)?.realPath ?? id;
  const loading = sources.filter(({ id }) => (log.byId.get(id)?.when ?? 'never') !== 'never');
  const loadedAs = new Map(loading.map((source) => [realPathOf(source), source.path]));

  /** For a source that the client said nothing about. */
  function passedBy(source: Source): [NeverCause, string] {
    const twin = loadedAs.get(realPathOf(source));
    if (twin !== undefined) return ['duplicate', `It is the same file as \`${twin}\`, which counts once.`];
    if (source.flaw) return [source.flaw.cause, source.flaw.reason];
    if (source.kind === 'import') return ['importer-never-loads', 'No file that loads imports it.'];
    return ['outside-start-folder', `It is found by a session that starts in ${folderLabel(holderOf(source.path))}.`];
  }

  return new Map(
    sources.map((source) => {
      if (!log.byId.has(source.id)) log.never(source, ...passedBy(source));
      const decided = log.byId.get(source.id) as Availability;
      if (listedOnRead.has(source.id)) return [source.id, { ...decided, listed: 'path' }];
      return [source.id, listed.has(source.id) ? { ...decided, listed: 'start' } : decided];
    }),
  );
}
