import { isSpecimenFolder } from '../../../clients/common/working-copy.ts';
import { memoizeWeakly } from '../../../common/memoize.ts';
import { type Passage, sentPassages } from '../../../formats/passages.ts';
import { lineFinder } from '../../../formats/text.ts';
import type { Project, Setup } from '../../../model/client.ts';
import { type DocumentSource, isDocument, type Source } from '../../../model/source.ts';
import { isInRepository } from '../../../repo/locations.ts';
import { parentPath } from '../../../repo/path.ts';

/** What the checks look at. */
export interface Texts {
  readonly project: Project;
  readonly setup: Setup;
  /** The repository's sources that load, or would with their plugin on. */
  readonly sources: readonly Source[];
  /** Those that are Markdown, each file once. */
  readonly documents: readonly DocumentSource[];
}

/** The folder that a file is about: the one that holds a client's folder, or else its own. */
export function homeOf(path: string): string {
  return parentPath(path).replace(/(^|\/)\.[^/]+(\/.*)?$/, '');
}

export function openTexts(project: Project, setup: Setup): Texts {
  const availability = setup.availability();
  const sources = project.sources.filter(({ id, path, plugin, kind }) => {
    const { when, cause } = availability.get(id) ?? {};
    const loads = when !== 'never' || cause === 'plugin-off' || cause === 'output-unseen';
    const home = plugin === undefined ? homeOf(path) : parentPath(plugin);
    // Notes that an agent keeps for itself are a record of the past.
    return (
      loads &&
      kind !== 'auto-memory' &&
      isInRepository(path) &&
      (when === 'start' || !isSpecimenFolder(home, setup.cwd))
    );
  });
  const documents = sources.filter(isDocument).filter(({ path }) => /\.md[cx]?$|rules$/i.test(path));
  const byFile = new Map(documents.toReversed().map((source) => [project.disk.realPath(source.path), source]));
  return { project, setup, sources, documents: [...byFile.values()].reverse() };
}

/** The text around a name, by which to tell whether its author takes it to exist. */
export interface Surroundings {
  readonly line: number;
  readonly passage: Passage;
  /** The passage that introduces a list, a table or a block of code. */
  readonly lead: string;
  /** The headings above it, innermost first, without the file's title. */
  readonly headings: readonly string[];
}

/** Words further from a name than this say nothing about it. */
const NEAR_CHARS = 500;

const outlines = memoizeWeakly((passages: readonly Passage[]) => {
  const byLine = new Map<number, Omit<Surroundings, 'line'>>();
  let [lead, above] = ['', [] as Passage[]];
  for (const passage of passages) {
    const { kind, block, text, level = 0, startLine, endLine } = passage;
    if (kind === 'heading') above = [passage, ...above.filter((outer) => (outer.level ?? 0) < level)];
    const isLed = block === 'item' || block === 'row' || block === 'code';
    const headings = above.flatMap((heading) => (heading.level === 1 ? [] : heading.text.slice(0, NEAR_CHARS)));
    const found = { passage, lead: isLed ? lead : '', headings };
    for (let line = startLine; line <= endLine; line++) byLine.set(line, found);
    if (!isLed || (block === 'item' && /[:：]\W{0,2}$/.test(text)))
      lead = kind === 'heading' ? '' : text.slice(-NEAR_CHARS);
  }
  return byLine;
});

/** Undefined for an offset in what is not sent, such as a comment. It parses the file, so it is asked last. */
export function surroundingsIn(
  { disk }: Project,
  source: DocumentSource,
): (offset: number) => Surroundings | undefined {
  const lineAt = lineFinder(source.raw);
  return (offset) => {
    const line = lineAt(offset);
    const found = outlines(sentPassages(source, disk.cache)).get(line);
    return found && { ...found, line };
  };
}

const anyOf = (words: string, others: string): RegExp =>
  new RegExp(
    String.raw`\b(?:${words
      .trim()
      .split(/\s*,\s*/)
      .join('|')})(?![\w-])|${others}`,
    'i',
  );

const EXAMPLE = anyOf(
  String.raw`e\.g\.?, eg, examples?, for instance, such as, like, samples?, templates?, suppose, imagine, hypothetical, bad, good, wrong, incorrect, anti-?patterns?`,
  '例|如：|比如|예시|예:|❌|✗|z\\. ?B\\.|ejemplo|exemple|beispiel|например',
);
const TO_BE_MADE = anyOf(
  String.raw`creat\w+, generat\w+, writ(?:e|es|ten|ing), sav(?:e|es|ed|ing), outputs?, produc(?:e|es|ed), emit\w*, scaffold\w*, new, add(?:s|ed|ing)?, cop(?:y|ies|ied), stor(?:e|es|ed), append\w*, persist\w*, install(?:s|ed), lands?, put, place, drop, mkdir, touch, cp, mv, planned, future, todo, propos\w+, will, would`,
  '创建|生成|新建|新增|保存|输出|作成|出力|追加|생성',
);
const ONE_OF_SEVERAL = anyOf(
  String.raw`if, unless, or, any, (?:check|look|search|scan|probe)(?:s|ing)? (?:for|in), candidates?, fall(?:s|ing)? ?back, defaults?, no, not, never, don't, avoid, was, were`,
  '如果|若|不要|場合',
);
const NOT_HERE = anyOf(
  String.raw`optional\w*, exists?, present, available, absent, missing, instead, no longer, there is no, (?:do not|don't|never) (?:use|run|create), remov\w+, delet\w+, deprecated, legacy, old, former\w*, previous\w*, renamed, moved, replac\w+, retired, planned, (?:git-?)?ignored, untracked, upstream, external, on (?:the|a) \S+ branch, (?:other|another|separate|their|target|each|sibling|private) (?:\w+ )?(?:repo\w*|project)s?`,
  '已删除|废弃|可选|削除|廃止',
);
/** "A separate `x`" and "no `x`" speak of something that could be. */
const INDEFINITE = /\b(?:an?|no|future)(?: \w+)? [`*/]*$/i;
/** All that counts in an entry of a list, whose other words say what the thing does. */
const STATUS = anyOf(
  String.raw`if, when present, optional\w*, planned, todo, removed, deleted, deprecated, retired, legacy, new, (?:auto-)?generated, created?, (?:git-?)?ignored, upstream`,
  '如果|已删除|废弃|可选|生成|場合|廃止',
);
const OTHER_TIME = anyOf(
  String.raw`changelog, history, release notes, roadmap, future, planned, proposed, deliverables, next steps, to-?do`,
  '更新日志|変更履歴',
);

/** Paths and code are names, and say nothing themselves. */
const wordsOf = (text: string): string =>
  text.replaceAll('` / `', '` or `').replace(/`[^`]*`|\]\([^)]*\)|[\w.-]+(?:\/[\w.-]+)+/g, ' ');

/** Whether a name is only an illustration. */
export function isExample({ passage, lead, headings }: Surroundings, written: string): boolean {
  return [sentenceWith(passage, written), lastSentence(lead), ...headings].some((text) => EXAMPLE.test(wordsOf(text)));
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs))[.!?]\s+(?=[A-Z*`])|。/;
const lastSentence = (text: string): string => text.split(SENTENCE_END).at(-1) ?? '';

function near(text: string, written: string): string {
  const at = Math.max(0, text.indexOf(written));
  return text.slice(Math.max(0, at - NEAR_CHARS), at + NEAR_CHARS);
}

function sentenceWith({ text, kind }: Passage, written: string): string {
  const sentences = kind === 'code' ? [] : near(text, written).split(SENTENCE_END);
  return sentences.find((sentence) => sentence.includes(written)) ?? sentences.join(' ');
}

/** The words that say how a name is meant; undefined for an entry of a list that is marked as not there. */
function wordsAround({ passage, lead }: Surroundings, written: string): string | undefined {
  const { block, text } = passage;
  const isFirst = /^[|\s*`/]*$/.test(text.slice(0, text.indexOf(written)));
  const isEntry = (block === 'item' || block === 'row') && isFirst && !text.includes('` / `');
  if (isEntry && STATUS.test(wordsOf(near(text, written)))) return undefined;
  return [isEntry ? '' : sentenceWith(passage, written), lastSentence(lead)].map(wordsOf).join('\n');
}

/** Whether a text gives a name as one in use here: not as an example, an option or something that is gone. */
export function isInUse(around: Surroundings, written: string): boolean {
  const words = wordsAround(around, written);
  if (words === undefined || NOT_HERE.test(words) || isExample(around, written)) return false;
  const { text: passage } = around.passage;
  // An open task names what is yet to be made.
  if (passage.startsWith('[ ]') || INDEFINITE.test(passage.slice(0, passage.indexOf(written)).slice(-40))) return false;
  return !around.headings.some((text) => OTHER_TIME.test(text));
}

export function isToBeMade(around: Surroundings, written: string): boolean {
  const words = wordsAround(around, written) ?? wordsOf(near(around.passage.text, written));
  return TO_BE_MADE.test(`${words}\n${around.headings[0] ?? ''}`);
}

/** A file, unlike a command, may also be one that the agent is to make, or one of several to look for. */
export function isTakenToExist(around: Surroundings, written: string): boolean {
  return (
    isInUse(around, written) && !isToBeMade(around, written) && !ONE_OF_SEVERAL.test(wordsAround(around, written) ?? '')
  );
}

/** A file that names more missing things than this is not about this repository, and would take long to judge. */
export const MOST_MISSING = 300;

/** Names that stand for any name. */
export const PLACEHOLDER =
  /(?:^|[/_.:-])(?:foo|bar|baz|xxx*|yyy*|xyz|abc|my|your|some|example|sample|name|slug|placeholder|path\/to|[a-zA-Z])(?=$|[/_:-]|\.\w+$)|(?:My|Your|Some|Example|Foo)[A-Z.]|Name\b|YYYY|NN|XX|\.\.\.|\/file\d?\.|[-_]$/;
