// A skill or a subagent that the files do not have can still come from a plugin, a home folder or the client itself.
// So a name counts as missing only where the text shows it to be the repository's own: it stands in a list of names
// that exist, is called a skill or a subagent, or is written with a slash and resembles the repository's commands.
import { groupBy } from '../../../common/collections.ts';
import { memoize, memoizeWeakly } from '../../../common/memoize.ts';
import { likelyMeant } from '../../../common/spelling.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import type { DocumentSource } from '../../../model/source.ts';
import type { FileTree } from '../../../repo/tree.ts';
import { pathsByName } from './paths.ts';
import { isInUse, MOST_MISSING, PLACEHOLDER, surroundingsIn, type Texts } from './texts.ts';

const KINDS = [
  { category: 'skill', code: 'skill-missing', noun: 'skill or command', called: /^\** skill\b/i },
  { category: 'agent', code: 'agent-missing', noun: 'subagent', called: /^\** (?:sub-?)?agent\b/i },
] as const;

/** A name in a code span or in bold, with the opening of its list item or table row if it stands first there. */
const NAME =
  /(^[ \t]*(?:[-*|]|\d+\.) +)?(?:\*\*`|`|\*\*)(\/?)([a-z][a-z\d]*(?:-[a-z\d]+)*)(?: [<[][^`\n]{0,100})?(?:`|\*\*)/gm;
const FROM_ELSEWHERE = /\b(plugins?|built-?in|bundled|global|personal|marketplace|mcp)\b|~\//i;
/** The share of a list's names that must exist for the rest to be meant as the same kind of thing. */
const LEAST_KNOWN = 0.7;
const FEWEST_KNOWN = 3;

const namesIn = (text: string): RegExpExecArray[] => [...text.matchAll(NAME)];

function* missingIn(
  { project }: Texts,
  source: DocumentSource,
  kind: (typeof KINDS)[number],
  own: ReadonlySet<string>,
  isKnown: (name: string) => boolean,
  meantBy: (name: string) => string | undefined,
): Iterable<FindingDraft> {
  const mentions = project.disk.cache
    .parsed(source.raw, namesIn)
    .filter(([, , slash]) => !slash || kind.category === 'skill');
  const surroundingsAt = surroundingsIn(project, source);
  const firsts = mentions.filter(([, opening]) => opening);
  const listed = new Set<RegExpExecArray>();
  const knownCount = firsts.filter(([, , , name = '']) => own.has(name)).length;
  if (knownCount >= FEWEST_KNOWN && firsts.some(([, , , name = '']) => !isKnown(name))) {
    const listOf = ({ 1: opening, 2: slash, index }: RegExpExecArray): string => {
      const { lead, headings } = surroundingsAt(index) ?? {};
      return [opening?.replace(/\d+/, ''), slash, lead, headings].join('\n');
    };
    for (const list of groupBy(firsts, listOf).values()) {
      const known = list.filter(([, , , name = '']) => own.has(name)).length;
      if (known >= Math.max(FEWEST_KNOWN, list.length * LEAST_KNOWN)) for (const mention of list) listed.add(mention);
    }
  }

  const said = new Set<string>();
  for (const mention of mentions) {
    const { 0: whole, 1: opening = '', 2: slash, 3: name = '', index } = mention;
    if (own.has(name) || said.has(name) || said.size > MOST_MISSING) continue;
    const isCalled = kind.called.test(source.raw.slice(index + whole.length, index + whole.length + 20));
    // One word may be an adjective or a route, unless it is set as code and called a skill or a subagent.
    const isName = name.includes('-') ? isCalled || slash : isCalled && whole.endsWith('`');
    if (!listed.has(mention) && !isName) continue;
    if (PLACEHOLDER.test(name) || isKnown(name)) continue;
    const meant = meantBy(name);
    const family = `${name.split('-')[0]}-`;
    const isOfFamily = (): boolean => [...own].filter((other) => other.startsWith(family)).length >= 2;
    if (!(listed.has(mention) || meant || isCalled || isOfFamily())) continue;
    said.add(name);
    const around = surroundingsAt(index);
    if (!around || around.passage.kind !== 'prose') continue;
    if (
      !isInUse(around, whole.slice(opening.length)) ||
      FROM_ELSEWHERE.test([around.passage.text, around.lead, ...around.headings].join())
    )
      continue;
    yield {
      ...at(source, around.line),
      code: kind.code,
      severity: listed.has(mention) || meant ? 'warning' : 'info',
      subject: name,
      replacement: meant,
      message: `No ${kind.noun} in these files is named \`${name}\`.`,
      fix: meant
        ? `Write \`${meant}\`.`
        : 'Correct the name or remove it. If it is personal, add it to the repository.',
    };
  }
}

const stemsOf = memoizeWeakly(
  (tree: FileTree) => new Set([...pathsByName(tree).keys()].map((name) => name.split('.')[0])),
);

export function* missingNames(texts: Texts): Iterable<FindingDraft> {
  const { project, documents } = texts;
  const { sources, tree, client } = project;
  const shortNames = ({ name, alias }: (typeof sources)[number]): string[] =>
    [name.split(':').at(-1) ?? '', alias ?? []].flat();
  const known = new Set([...sources.flatMap(shortNames), ...(client.builtInNames ?? [])]);
  // A role, a route or a tool of that name has a file or a folder somewhere.
  const isKnown = (name: string): boolean => known.has(name) || stemsOf(tree).has(name);
  for (const kind of KINDS) {
    const own = new Set(
      texts.sources
        .filter(({ category, plugin }) => category === kind.category && plugin === undefined)
        .flatMap(shortNames),
    );
    const meantBy = memoize((name: string) => likelyMeant(name, own));
    for (const source of own.size > 0 ? documents : [])
      if (source.plugin === undefined) yield* missingIn(texts, source, kind, own, isKnown, meantBy);
  }
}
