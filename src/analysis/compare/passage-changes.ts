import { groupBy } from '../../common/collections.ts';
import { memoize } from '../../common/memoize.ts';
import { totalTokens } from '../../model/categories.ts';
import { isDocument, type Source } from '../../model/source.ts';
import { isSent, type Version } from './compared-project.ts';
import type { LostGuidance, PassageChange, QuotedPassage } from './comparison.ts';
import type { FollowedText } from './follow-text.ts';
import { isHeading, type Statement } from './statements.ts';
import { isLost } from './wording.ts';

const TITLE_CHARS = 60;
const GARBLED = '\uFFFD';

interface Fate {
  readonly kind: PassageChange['kind'];
  /** The file that it is in afterwards. */
  readonly target?: Version;
}

interface Stretch extends Fate {
  readonly statements: [Statement, ...Statement[]];
}

type FateOf = (statement: Statement) => Fate | undefined;

function fateOfOld(
  statement: Statement,
  successors: ReadonlyMap<Version | undefined, Version | undefined>,
): Fate | undefined {
  const { match, version, siblings, index, text } = statement;
  if (!match) {
    // A heading that was dropped or rewritten goes with the text beneath it.
    const next = isHeading(statement) ? siblings[index + 1] : undefined;
    const followed = next?.match && fateOfOld(next, successors);
    if (followed?.kind === 'moved' || followed?.kind === 'deduplicated') return followed;
    // Bytes of another encoding, which the model never got as text, are gone because the file was converted.
    const isConverted = text.includes(GARBLED) && successors.get(version)?.text.includes(GARBLED) === false;
    return isSent(version) && !isConverted ? { kind: 'deleted' } : undefined;
  }
  const target = match.other.version;
  if (!isSent(version) && !isSent(target)) return undefined;
  if (match.how === 'copy') return { kind: 'deduplicated', target };
  if (successors.get(version) !== target || version.moment !== target.moment) return { kind: 'moved', target };
  return match.how === 'edited' ? { kind: 'edited', target } : undefined;
}

function fateOfNew(statement: Statement): Fate | undefined {
  const { match, version, siblings, index } = statement;
  if (match || !isSent(version)) return undefined;
  const arrival = siblings[index + 1]?.match?.other.version;
  return isHeading(statement) && arrival && arrival.id !== version.id ? undefined : { kind: 'added', target: version };
}

/** The level of the headings that end a stretch which begins here. From the top of a file, none does. */
function depthOf({ index, passage }: Statement): number {
  return index === 0 ? 0 : (passage.level ?? 6);
}

/** Neighbours with one fate make one stretch, which ends where its section does. */
function stretchesOf(statements: readonly Statement[], fateOf: FateOf): Stretch[] {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const statement of statements) {
    const fate = fateOf(statement);
    const endsSection = open && (statement.passage.level ?? Infinity) <= depthOf(open.statements[0]);
    if (!fate) open = undefined;
    else if (open?.kind === fate.kind && open.target === fate.target && statement.index > 0 && !endsSection) {
      open.statements.push(statement);
    } else stretches.push((open = { ...fate, statements: [statement] }));
  }
  return stretches;
}

/** Whole paragraphs are quoted as they are written; anything else is quoted a paragraph to a line. */
function quote(statements: readonly Statement[], first: Statement, last: Statement, lines: readonly string[]): string {
  const { siblings } = first;
  const isWhole =
    last.index - first.index === statements.length - 1 &&
    siblings[first.index - 1]?.passage !== first.passage &&
    siblings[last.index + 1]?.passage !== last.passage;
  return isWhole
    ? lines.slice(first.passage.startLine - 1, last.passage.endLine).join('\n')
    : [...groupBy(statements, ({ passage }) => passage).values()]
        .map((part) => part.map(({ text }) => text).join(' '))
        .join('\n');
}

/** A source inside a settings file, such as a hook. */
const isPart = (source?: Source): source is Source => source !== undefined && !isDocument(source);

function createQuoter(): (statements: readonly Statement[]) => QuotedPassage | undefined {
  const linesOf = memoize(({ source, text }: Version) => (isPart(source) ? source.body : text).split(/\r?\n/));
  return (unordered) => {
    const statements = unordered.toSorted((a, b) => a.index - b.index);
    const [first, last] = [statements[0], statements.at(-1)];
    if (!first || !last) return undefined;
    const { version } = first;
    const { id, path, moment, source } = version;
    const line = isPart(source) ? (source.line ?? 1) : first.passage.startLine;
    return { source: id, path, moment, line, text: quote(statements, first, last, linesOf(version)) };
  };
}

function titleOf({ text }: Statement): string {
  const words = text
    .slice(0, TITLE_CHARS * 2)
    .replace(/\*\*|`/g, '')
    .trim();
  return words.length > TITLE_CHARS ? `${words.slice(0, TITLE_CHARS - 1).replace(/[\s\uD800-\uDBFF]$/, '')}…` : words;
}

/** Follows text across files, in the order of the old files, with what is new at the end. */
export function passageChanges({ sides, pairs, statements: { before, after } }: FollowedText): PassageChange[] {
  const { setup } = sides.after;
  const successors = new Map(pairs.map((pair) => [pair.before, pair.after]));
  const quoteOf = createQuoter();
  const stretches = [
    ...stretchesOf(before, (statement) => fateOfOld(statement, successors)),
    ...stretchesOf(after, fateOfNew),
  ];
  return stretches.map(({ kind, statements }) => {
    const own = quoteOf(statements);
    const other = quoteOf(statements.flatMap(({ match }) => match?.other ?? []));
    return {
      kind,
      title: titleOf(statements[0]),
      tokens: setup.tokensOf(own?.text ?? ''),
      reworded: kind === 'moved' && statements.some(({ match }) => match?.how === 'edited'),
      ...(kind === 'added' ? { after: own } : { before: own, after: other }),
    };
  });
}

/** What used to load and no longer can, by the file that holds it now, largest first. */
export function lostGuidance(passages: readonly PassageChange[], versions: readonly Version[]): LostGuidance[] {
  const bySource = groupBy(passages.filter(isLost), ({ after }) => after?.source);
  return versions
    .flatMap(({ id, path, reason }) => {
      const lost = bySource.get(id);
      return lost
        ? { source: id, path, reason, tokens: totalTokens(lost), titles: lost.map(({ title }) => title) }
        : [];
    })
    .sort((a, b) => b.tokens - a.tokens);
}
