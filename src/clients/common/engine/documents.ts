// What clients share in reading a skill's or a subagent's file, and in choosing among those of one name.
import { groupBy } from '../../../common/collections.ts';
import { parseYaml } from '../../../formats/frontmatter.ts';
import { asData, type Data } from '../../../formats/values.ts';
import type { Flaw, Source } from '../../../model/source.ts';
import type { AvailabilityLog } from '../availability.ts';
import type { FileSource } from './rules.ts';

const TOP_KEY = /^[\w-]+(?=[ \t]*:(?:\s|$))/gm;
const UNKNOWN_TAG = /^[\w-]+:[ \t]+![^!\s]/m;
const DATE = /^([\w-]+):[ \t]+(\d{4}-\d\d-\d\d)[ \t]*$/gm;

/** As the js-yaml library reads it, which knows dates. Undefined where it fails, as on a repeated key or an unknown tag. */
export function parseStrictYaml(yaml: string): Data | undefined {
  const keys = yaml.match(TOP_KEY) ?? [];
  if (new Set(keys).size < keys.length || UNKNOWN_TAG.test(yaml)) return undefined;
  // It passes over tabs at the start of a line, where stricter parsers fail.
  const parsed = parseYaml(`${yaml.replace(/^\t+/gm, '')}\n`);
  const dates = [...yaml.matchAll(DATE)].map(([, key = '', date = '']) => [key, new Date(date)] as const);
  return 'value' in parsed ? { ...asData(parsed.value), ...Object.fromEntries(dates) } : undefined;
}

/** For a file whose text is sent from an offset on, trimmed. */
export function bodyFrom(raw: string, offset: number): Pick<FileSource, 'body' | 'stripped'> {
  const rest = raw.slice(offset).trimStart();
  return { body: rest.trimEnd(), stripped: rest === raw ? [] : [{ start: 0, end: raw.length - rest.length }] };
}

export function flawed(cause: Flaw['cause'], reason: string): { flaw: Flaw } {
  return { flaw: { cause, reason } };
}

/** The first source of each key, which takes the place of the others. */
export function firstOfEach(
  log: AvailabilityLog,
  sources: readonly FileSource[],
  keyOf: (source: FileSource) => string,
): FileSource[] {
  return [...groupBy(sources, keyOf).values()].map(([first, ...others]) => {
    for (const other of others)
      log.never(other, other.raw === first.raw ? 'duplicate' : 'name-collision', `\`${first.path}\` takes its place.`);
    return first;
  });
}

/** The last sound source of each name. */
export function lastOfEachName<Named extends Source>(log: AvailabilityLog, sources: readonly Named[]): Named[] {
  const sound = sources.filter(({ flaw }) => !flaw);
  const winners = new Map(sound.map((source) => [source.name, source]));
  for (const source of sound) {
    const winner = winners.get(source.name) ?? source;
    if (winner === source) continue;
    if (winner.raw === source.raw)
      log.never(source, 'duplicate', `\`${winner.path}\` has the same text, and counts once.`);
    else
      log.never(source, 'name-collision', `\`${winner.path}\` is also named \`${source.name}\`, and takes its place.`);
  }
  return [...winners.values()];
}
