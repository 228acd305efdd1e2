import { groupBy } from '../../common/collections.ts';
import type { Version } from './compared-project.ts';
import { type Both, mapBoth } from './comparison.ts';
import { statementsOf } from './statements.ts';

/** One source on both sides, or on the one that has it. */
export type Pair = Partial<Both<Version>>;

/** Two files are one under a new name when each has more than this share of its text in the other. */
const RENAME_SHARE = 0.5;

/** The old file that holds most of each new file, as git guesses a rename. */
function similarFiles({ before, after }: Both<readonly Version[]>): Both<Version>[] {
  const sizeOf = (statements: readonly { text: string }[]): number =>
    statements.reduce((sum, { text }) => sum + text.length, 0);
  const old = new Map(before.map((version) => [version, statementsOf(version)]));
  const byText = groupBy([...old.values()].flat(), ({ text }) => text);
  const sizes = new Map([...old].map(([version, statements]) => [version, sizeOf(statements)]));
  return after.flatMap((version) => {
    const own = statementsOf(version);
    const shared = own.flatMap(({ text }) => (byText.get(text)?.length === 1 ? (byText.get(text) ?? []) : []));
    const needed = sizeOf(own) * RENAME_SHARE;
    return [...groupBy(shared, (statement) => statement.version)]
      .filter(([other, common]) => sizeOf(common) > Math.max(needed, (sizes.get(other) ?? 0) * RENAME_SHARE))
      .map(([other]) => ({ before: other, after: version }));
  });
}

/** Tells which source became which: by id, by text under another id, then by most of its text. */
export function pairVersions(versions: Both<readonly Version[]>): Pair[] {
  const pairs: Both<Version>[] = [];
  const free = mapBoth(versions, (all) => new Set(all));

  function join(pair: Both<Version>): void {
    if (!free.before.has(pair.before) || !free.after.has(pair.after)) return;
    free.before.delete(pair.before);
    free.after.delete(pair.after);
    pairs.push(pair);
  }

  function joinBy(keyOf: (version: Version) => string): void {
    const waiting = groupBy([...free.after].reverse(), keyOf);
    for (const before of free.before) {
      const after = waiting.get(keyOf(before))?.pop();
      if (after) join({ before, after });
    }
  }

  // A hook's id is its place in a list, which changes when another is put before it.
  const isHook = ({ source }: Version): boolean => source?.kind === 'hook';
  joinBy((version) => (isHook(version) ? `${version.path}\n${version.label}\n${version.text}` : version.id));
  joinBy((version) => version.id);
  joinBy((version) => (isHook(version) ? version.label : '') + version.text);
  if (free.before.size > 0 && free.after.size > 0) similarFiles(mapBoth(free, (left) => [...left])).forEach(join);

  return [...pairs, ...[...free.before].map((before) => ({ before })), ...[...free.after].map((after) => ({ after }))];
}

export function isChanged({ before, after }: Pair): boolean {
  return before?.text !== after?.text || before?.moment !== after?.moment;
}

export const isChangedOrRenamed = (pair: Pair): boolean => isChanged(pair) || pair.before?.path !== pair.after?.path;
