// An import of reference text becomes a pointer to the same file, which is left as it is. The file's standing rules
// are quoted beside the pointer, since they must still load.
import { groupBy } from '../../common/collections.ts';
import { code, plural } from '../../common/format.ts';
import { findImports, withoutPunctuation } from '../../formats/mentions.ts';
import { type Passage, passagesOf } from '../../formats/passages.ts';
import { relocateLinks } from '../../formats/relocate.ts';
import { holdsStandingRule } from '../../formats/standing-rules.ts';
import { replaceRanges } from '../../formats/text.ts';
import { totalTokens } from '../../model/categories.ts';
import { importsPath, type Source } from '../../model/source.ts';
import { below, isInRepository } from '../../repo/locations.ts';
import { lastName, parentPath } from '../../repo/path.ts';
import { type Draft, type LineEdits, linesAfter } from './draft.ts';
import { isFileTitle, verdictOn } from './judge.ts';
import { bodyOf, lineageOf, linesIn, type Part, partsIn } from './outline.ts';
import { countRules, hasRuleAsHeading, keptOf, leavingOnly } from './remainder.ts';
import type { StartFile, Survey } from './start-files.ts';
import { topicOf } from './topics.ts';
import { occasionFor, phrasesOf, pointerTo, quoted, shortTitle } from './wording.ts';

/** Files that people and sites expect whole, so nothing is ever cut out of them. */
export const KEPT_WHOLE = /(?:^|\/)(?:readme|contributing|changelog|security)[^/]*$|template/i;
const DATA_OR_CODE = /\.(?!md$|markdown$|te?xt$|rst$|adoc$|org$)\w+$/i;
const MOST_GUIDANCE = 0.3;
const LEAST_TOKENS = 200;
const ONLY_AN_IMPORT = /^(\s*(?:[-*+] )?)@\S+\s*$/;

/** What must still load of a file, under the headings that it had. */
function quotedFrom(file: StartFile, needed: ReadonlySet<Passage>): string {
  const blocks = partsIn(file.root).flatMap((part) => {
    const opening =
      isFileTitle(part) && /readme/i.test(file.path)
        ? part.passages.find(({ text }) => /^[\p{L}*]/u.test(text))
        : undefined;
    const kept = keptOf(
      file,
      part,
      part.passages.filter((one) => needed.has(one) || one === opening || topicOf(part.title) === 'urgent'),
    );
    const isRule = hasRuleAsHeading(file, part);
    if (kept.size === 0 && !isRule) return [];
    const text = linesAfter(file, bodyOf(part), leavingOnly(file, part, kept))
      .replace(/\n{3,}/g, '\n\n')
      .trim();
    const titles = lineageOf(part)
      .filter((one) => one === part || !isFileTitle(one))
      .map(({ title }) => shortTitle(title));
    const label = isRule ? (part.heading?.text ?? '') : titles.reverse().join(' › ');
    return part.title === '' ? text : `**${label.replaceAll('**', '')}**\n\n${text.replace(/\n+-{3,}$/, '')}`;
  });
  return blocks.join('\n\n');
}

function guidanceShare(file: StartFile): number {
  const parts = partsIn(file.root);
  const orders = parts.filter((part) => verdictOn(file, part) === 'guidance');
  return totalTokens(orders) / file.tokens;
}

/** The edits that turn a file's imports of `source` into plain paths. The first also says when to read it. */
function unimporting(
  importer: StartFile,
  source: Source,
  about: Part | undefined,
  quote: string,
  isPointed: boolean,
): LineEdits {
  const written = importer.source.imports?.flatMap((one) => (one.target === source.path ? one.written : [])) ?? [];
  const page = below(importer.base, source.path) ?? source.path;
  const edits: LineEdits = new Map();
  for (const part of partsIn(importer.root)) {
    for (const passage of part.passages.filter(({ kind }) => kind !== 'code')) {
      for (const at of linesIn(passage)) {
        const text = importer.lines[at - 1] ?? '';
        const mentions = findImports(text).filter(({ path }) => written.includes(withoutPunctuation(path)));
        if (mentions.length === 0) continue;
        const points = !isPointed && edits.size === 0;
        const { language } = importer;
        // A template's title is a blank to fill in.
        const title =
          (/^[^{[<]/.test(about?.title ?? '') ? about?.title : about && part.title) || lastName(source.path);
        const covered = about?.children.map((one) => one.title) ?? [];
        const topic = topicOf(title);
        const pointer = pointerTo({
          language,
          title,
          topic,
          occasion: occasionFor(title, topic),
          page,
          covered,
          place: 'elsewhere',
        });
        const remark = points && language === 'en' ? ` (read it when a task involves ${quoted(title)})` : '';
        const inline = replaceRanges(
          text,
          mentions,
          ({ written: as }) => code(page) + remark + as.slice(withoutPunctuation(as).length),
        );
        const mark = points ? ONLY_AN_IMPORT.exec(text)?.[1] : undefined;
        const needsSentence = points && remark === '' && passage.block !== 'row';
        edits.set(
          at,
          mark === undefined ? (needsSentence ? `${inline.trimEnd()} ${pointer}` : inline) : mark + pointer,
        );
        if (!points || quote === '') continue;
        // The quote ends the section. Where its last lines may move or change, the blank line after them takes it.
        const last = part.passages.at(-1)?.endLine ?? at;
        const after = last > passage.endLine && importer.lines[last] === '' ? last + 1 : at;
        const end = importer.importLines.has(last) ? at : verdictOn(importer, part) === 'reference' ? after : last;
        const introduced = `${phrasesOf(language).excerpts(code(page))}\n\n${quote}`;
        const indent = end === at && passage.block === 'item' ? '  ' : '';
        const above = edits.get(end) ?? importer.lines[end - 1];
        edits.set(end, `${above && `${above}\n`}\n${introduced.replace(/^(?=.)/gm, indent)}\n`);
      }
    }
  }
  return edits;
}

function draftOf(survey: Survey, source: Source, tokens: number, needed: ReadonlySet<Passage>): Draft | undefined {
  const { files, project, loads } = survey;
  const file = files.find((one) => one.source === source);
  const importing = loads
    .flatMap(({ source: id = '' }) => project.byId.get(id) ?? [])
    .filter((other) => importsPath(other, source.path));
  const importers = files.filter((one) => importing.includes(one.source));
  const [first] = importers;
  if (!first || importers.length < importing.length || source.imports?.some(({ outcome }) => outcome === 'file'))
    return undefined;
  if (file ? file.role !== 'document' : !DATA_OR_CODE.test(source.path) || holdsStandingRule(passagesOf(source.body)))
    return undefined;
  const isReference =
    !file ||
    /template/i.test(file.path) ||
    (guidanceShare(file) <= MOST_GUIDANCE && topicOf(lastName(file.path).replace(/[-_.]/g, ' ')) !== 'guidance');
  if (!isReference && !KEPT_WHOLE.test(source.path)) return undefined;

  const move = { tree: project.tree, from: parentPath(source.path), to: parentPath(first.path) };
  const quote = file ? relocateLinks(quotedFrom(file, needed), move) : '';
  if (survey.tokensOf(quote) > tokens / 2) return undefined;
  const about = file && partsIn(file.root).findLast(isFileTitle);
  const lines = new Map(importers.map((one) => [one, unimporting(one, source, about, quote, one !== first)]));
  const [line] = lines.get(first)?.keys() ?? [];
  const isStuck = [...lines].some(
    ([{ generated }, edits]) => edits.size === 0 || generated.flatMap(linesIn).some((at) => edits.has(at)),
  );
  if (line === undefined || isStuck) return undefined;
  const keptRules = file ? countRules(file, partsIn(file.root)) : 0;
  return {
    kind: 'import-to-pointer',
    name: source.path,
    title: `Point to ${code(source.path)} instead of importing it`,
    reason: `An import loads in every session, and few tasks need this file.${keptRules > 0 ? ` The pointer quotes its ${plural(keptRules, 'standing rule')}.` : ''}`,
    path: first.path,
    line,
    target: source.path,
    risk: isReference ? 'low' : 'medium',
    ticked: isReference,
    keptRules,
    lines,
    alsoSaves: tokens,
  };
}

export function importDrafts(survey: Survey, needed: ReadonlySet<Passage>): Draft[] {
  return [...groupBy(survey.loads, ({ source = '' }) => source)].flatMap(([id, loads]) => {
    const tokens = totalTokens(loads);
    const source = survey.project.byId.get(id);
    const isShared = source?.kind === 'import' && isInRepository(source.path) && !survey.isPersonal(source.path);
    return (isShared && tokens >= LEAST_TOKENS && draftOf(survey, source, tokens, needed)) || [];
  });
}
