// What became of each standing rule that used to load by itself.
import { addToGroup, groupBy } from '../../common/collections.ts';
import { code } from '../../common/format.ts';
import { memoize } from '../../common/memoize.ts';
import { type StandingRule, standingRulesIn } from '../../formats/standing-rules.ts';
import { scopeFit } from '../../formats/subject-files.ts';
import { parentPath } from '../../repo/path.ts';
import type { ComparedProject, Version } from '../compare/compared-project.ts';
import type { FollowedText } from '../compare/follow-text.ts';
import { isChangedOrRenamed } from '../compare/pairing.ts';
import type { Statement } from '../compare/statements.ts';
import { type Harm, type HarmCode, quoted } from './harm.ts';

/** Boilerplate can stand in every one of thousands of files. */
const MOST_COPIES = 50;
const NEGATION = /\b(?:never|not|no|avoid|nunca|não|asla|forbidden|prohibited)\b|n['’]t\b|[不禁勿]|ない|금지|마세요/i;

interface PlacedRule {
  readonly rule: StandingRule;
  readonly version: Version;
}

/** Emphasis, the end of the sentence and the address of a link can change without changing the rule. */
export const wordsOf = (text: string): string =>
  text
    .replace(/\]\([^()]*\)|[*_[@]/g, '')
    .replace(/[.!;。]$/, '')
    .toLowerCase();

/** A reworded rule is the same rule while it points the same way and names the same commands. Paths may move. */
export function saysTheSame(old: string, fresh: string): boolean {
  const commands = (old.match(/`[^`]+`/g) ?? []).map((span) => span.slice(1, -1));
  const isPath = (span: string): boolean => !span.includes(' ') && /\/|\.md/.test(span);
  return NEGATION.test(old) === NEGATION.test(fresh) && commands.every((span) => isPath(span) || fresh.includes(span));
}

/** The files whose first read brings each source. */
function readsBySource({ costs }: ComparedProject): Map<string | undefined, string[][]> {
  const bySource = new Map<string | undefined, string[][]>();
  for (const [loads, group] of groupBy(costs, (cost) => cost.loads)) {
    const paths = group.map(({ path }) => path);
    for (const { source } of loads) addToGroup(bySource, source, paths);
  }
  return bySource;
}

export function ruleHarms({ sides, pairs, versions, statements }: FollowedText): Harm[] {
  const { tree } = sides.after.project;
  const rulesOf = memoize((version: Version) => standingRulesIn(version.passages()).map((rule) => ({ rule, version })));
  const loadsByItself = ({ moment }: Version): boolean => moment === 'start' || moment === 'path' || moment === 'event';
  const changed = pairs.filter(isChangedOrRenamed);
  const atStake = changed.flatMap(({ before }) => (before && loadsByItself(before) ? rulesOf(before) : []));
  if (atStake.length === 0) return [];

  const byWords = (all: readonly Version[]): Map<string, PlacedRule[]> =>
    groupBy(all.flatMap(rulesOf), ({ rule }) => wordsOf(rule.text));
  const loading = byWords(versions.after.filter(loadsByItself));
  const placeOf = (version: Version, line: number, text: string): string => `${version.id}\n${line}\n${text}`;
  const counterparts = new Map<string, Statement | undefined>(
    statements.before.map(({ version, passage, text, match }) => [
      placeOf(version, passage.startLine, text),
      match?.other,
    ]),
  );
  const [readsBefore, readsAfter] = [readsBySource(sides.before), readsBySource(sides.after)];
  const bringing = memoize(({ id, path }: Version) => new Set(readsAfter.get(id)?.flat()).add(path));
  const wasBringing = memoize(({ id }: Version) =>
    (readsBefore.get(id)?.flat() ?? []).filter((path) => tree.kind(path)),
  );

  function fateOf({ rule, version }: PlacedRule): [HarmCode, string, Harm['now']?] | undefined {
    const other = counterparts.get(placeOf(version, rule.passage.startLine, rule.text));
    const isSame = other !== undefined && saysTheSame(rule.text, other.text);
    const now = other && { path: other.version.path, line: other.passage.startLine };
    const found = [rule.text, ...(isSame ? [other.text] : [])].flatMap(
      (text) => loading.get(wordsOf(text))?.slice(0, MOST_COPIES) ?? [],
    );
    const isCutOff = (copy: StandingRule): boolean => copy.completedBy.length === 0 && /[:：]\W*$/.test(copy.text);
    const copies = found.filter((copy) => rule.completedBy.length === 0 || !isCutOff(copy.rule));
    if (copies.some((copy) => copy.version.moment !== 'path')) return undefined;

    const [scoped] = copies;
    if (scoped) {
      const loadsOn = (path: string): boolean => copies.some((copy) => bringing(copy.version).has(path));
      if (version.moment === 'path' && wasBringing(version).every(loadsOn)) return undefined;
      // Its author gave it a scope, which only now takes effect.
      if (sides.before.setup.availability().get(version.id)?.cause) return undefined;
      const fit = scopeFit(tree, parentPath(version.path).replace(/(?:^|\/)\..*/, ''), rule, loadsOn);
      if (fit === 'fits') return undefined;
      const place = { path: scoped.version.path, line: scoped.rule.passage.startLine };
      const waits = `now waits for a read that brings ${code(place.path)}`;
      return fit === 'misses' && version.moment !== 'path'
        ? ['rule-scoped-away', `${waits}, but is needed without one`, place]
        : ['rule-narrowed', `${waits}, and does not say that it is about those files alone`, place];
    }
    if (found.length > 0) return ['rule-deleted', 'has lost the list or the code that it introduces', now];
    if (!other) return ['rule-deleted', 'was deleted'];
    if (!isSame || loadsByItself(other.version))
      return other.text === rule.text
        ? ['rule-deleted', 'has lost the heading or the line that made it a rule', now]
        : ['rule-deleted', `now reads ${quoted(other.text)}`, now];
    return other.version.moment === 'never'
      ? ['rule-deleted', `is in ${code(other.version.path)}, which never loads`, now]
      : ['rule-on-request', `now loads only on request, from ${code(other.version.path)}`, now];
  }

  return atStake.flatMap((placed) => {
    const [harm, fate, now] = fateOf(placed) ?? [];
    const { text, passage } = placed.rule;
    const place = { path: placed.version.path, line: passage.startLine };
    return harm ? { code: harm, ...place, text, now, message: `${quoted(text)} ${fate}.` } : [];
  });
}
