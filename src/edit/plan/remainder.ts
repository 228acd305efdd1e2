// When a part leaves a file, some of it has to stay: its standing rules, its imports and its warnings. Each stays with
// what it needs to make sense: the line that introduces it, the item above it, its table's header, what it announces.
import { memoize } from '../../common/memoize.ts';
import { introduces, type Passage, sentencesOf } from '../../formats/passages.ts';
import { isStandingRule } from '../../formats/standing-rules.ts';
import { dropping, droppingFillers, type LineEdits, THEMATIC_BREAK } from './draft.ts';
import { isLabel, linesIn, type Part, textAt } from './outline.ts';
import type { StartFile } from './start-files.ts';
import { isDirective } from './topics.ts';

/** A passage that stays whole, or the sentences of it that stay. */
export type Kept = Map<Passage, 'whole' | Set<string>>;

const WARNING =
  /^[^\p{L}]{0,8}(?:CRITICAL|IMPORTANT|WARNING|CAUTION)\b|\b(?:CRITICAL|IMPORTANT)\**:|\*\*(?:Critical|Important|Warning|Caution)\b|(?:⚠\uFE0F?|🚨) ?\*\*|^[> ]*🚨|\*\*(?:重要|注意|警告|중요|주의)/u;
/** A sentence that refers back to the one before it. */
const REFERS_BACK =
  /^[^\p{L}`]*(?:it|its|this|that|these|those|they|such|so|but|otherwise|instead|then|both|either|the same)\b|\b(?:it|them|this|that|these|those|one)[.!*]*$/iu;
/** Up to this length, cutting a passage down is not worth the loss of context. */
const KEPT_WHOLE_CHARS = 300;
/** So short an item says little without the others of its list, if that is short too. */
const SHORT_ITEM_CHARS = 100;
const SHORT_LIST_CHARS = 400;
/** With its header. */
const SMALL_TABLE_ROWS = 4;
const TAG = /<(\/?)([a-z][\w-]*)[^<>]*>\s*$|^<(\/?)([a-z][\w-]*)[^<>]*>/i;

export const hasOwnLabel = ({ block, text }: Passage): boolean =>
  block === 'paragraph' && /^[^\p{L}]{0,6}\*\*/u.test(text);
export const hasRuleAsHeading = ({ rules }: StartFile, { heading }: Part): boolean =>
  heading !== undefined && rules.has(heading);
const indentOf = (file: StartFile, { startLine }: Passage): number => file.lines[startLine - 1]?.search(/\S/) ?? 0;

/** An order that its author set in bold, such as "**If a gate fails, stop.**". */
function isStressedOrder({ block, text }: Passage): boolean {
  const [, bold = '', mark] = (block === 'paragraph' && /^\*\*([^*]{10,200}?)([.!:]?)\*\*/.exec(text)) || [];
  const hasCondition = /^(?:if|when|before|after) .*, /i.test(bold);
  return (hasCondition || mark === '.' || mark === '!') && isDirective(`${bold} `);
}

/** The whole list of a short item, where that is short. */
function shortListAt(passages: readonly Passage[], at: number): Passage[] {
  const isItem = (index: number): boolean => passages[index]?.block === 'item';
  const lengthAt = (index: number): number => passages[index]?.text.length ?? 0;
  if (!isItem(at) || lengthAt(at) > SHORT_ITEM_CHARS) return [];
  let [from, to, chars] = [at, at, lengthAt(at)];
  while (chars <= SHORT_LIST_CHARS && isItem(from - 1)) chars += lengthAt(--from);
  while (chars <= SHORT_LIST_CHARS && isItem(to + 1)) chars += lengthAt(++to);
  return chars <= SHORT_LIST_CHARS ? passages.slice(from, to + 1) : [];
}

/** A rule that is written in a comment or a checklist. */
function holdsRule(file: StartFile, code: Passage): boolean {
  return textAt(file.lines, code)
    .split('\n')
    .some((line) => /\b(?:NEVER|ALWAYS|MUST|DO NOT|DON'T)\b/.test(line) && isStandingRule(line));
}

/** Dropping one of a pair of tags, or one end of a comment, would change the text around it. */
function opensOrCloses({ kind, text }: Passage, isUnbalanced: (tag: string) => boolean): boolean {
  if (kind === 'code') return false;
  const outsideCode = text.replace(/`[^`]*`/g, '');
  if (outsideCode.includes('<!--') !== outsideCode.includes('-->') && /<!--|-->$/.test(outsideCode)) return true;
  const tag = TAG.exec(outsideCode);
  const name = tag?.[2] ?? tag?.[4];
  if (name === undefined || !(outsideCode.startsWith('<') || tag?.[1])) return false;
  return isUnbalanced(name);
}

/** For each passage, those that lead to it: the items it is nested in, its table's header, and the lines above them. */
function contextsOf(file: StartFile, passages: readonly Passage[]): Passage[][] {
  let [items, table]: [Passage[], Passage[]] = [[], []];
  let leadIn: Passage | undefined;
  let label: Passage | undefined;
  return passages.map((own, at) => {
    const [above, indent] = [passages[at - 1], indentOf(file, own)];
    const continues =
      own.block === 'row' ? above?.block === 'row' : items.length > 0 && (own.block === 'item' || indent > 0);
    if (!continues)
      leadIn = own.block !== 'paragraph' && above?.block === 'paragraph' && introduces(above) ? above : undefined;
    if (own.block !== 'row') table = [];
    else if (!continues) {
      const rest = passages.slice(at, at + SMALL_TABLE_ROWS + 1);
      const end = rest.findIndex(({ block }) => block !== 'row');
      table = end < 0 && rest.length > SMALL_TABLE_ROWS ? [own] : rest.slice(0, end < 0 ? undefined : end);
    }
    const parents = items.filter((item) => indentOf(file, item) < indent);
    items = own.block === 'item' ? [...parents, own] : parents;
    const context = [...parents, ...table, leadIn, hasOwnLabel(own) ? undefined : label];
    if (isLabel(own)) label = own;
    return context.filter((one) => one !== undefined);
  });
}

const POINTS =
  /\b(?:th(?:is|ese)|following) (?:table|list|tree|template|format)\b|\b(?:above|below)\b|[上下]表|以[上下]の|如[上下]/i;

/** The table, list or code beside a passage, where its words point at one. */
function pointedAt(passages: readonly Passage[], at: number, text: string): Passage[] {
  const word = passages[at]?.block === 'paragraph' ? POINTS.exec(text)?.[0] : undefined;
  if (word === undefined) return [];
  const isBlock = (step: number): boolean => (passages[at + step]?.block ?? 'paragraph') !== 'paragraph';
  const step = /below|following|下/i.test(word) || (!/above|上/i.test(word) && !isBlock(-1)) ? 1 : -1;
  const run: Passage[] = [];
  for (
    let next = at + step, one;
    isBlock(step) && (one = passages[next]) && one.block === passages[at + step]?.block;
    next += step
  )
    run.push(one);
  return run;
}

/** What stays of a part. `also` are passages that the caller wants kept. */
export function keptOf(file: StartFile, part: Part, also: readonly Passage[] = []): Kept {
  const kept: Kept = new Map();
  const { passages } = part;
  const contexts = contextsOf(file, passages);
  const isUnbalanced = memoize((tag: string) => {
    const all = passages.map(({ text }) => text).join('');
    return all.split(`<${tag}`).length !== all.split(`</${tag}`).length;
  });
  function keep(passage: Passage, sentences?: readonly string[]): void {
    const known = kept.get(passage) ?? new Set<string>();
    kept.set(passage, known === 'whole' || !sentences ? 'whole' : new Set([...known, ...sentences]));
  }
  /** What a colon announces: one block of code, a table, or the items after it. */
  function announcedBy(at: number): Passage[] {
    const [own, next] = [passages[at], passages[at + 1]];
    if (!next || (next.block !== 'item' && next.block !== 'row')) return next ? [next] : [];
    const least = own?.block === 'item' ? indentOf(file, own) + 1 : 0;
    const rest = passages.slice(at + 1);
    const end = rest.findIndex((one) => indentOf(file, one) < (one.block === next.block ? least : least + 1));
    return end < 0 ? rest : rest.slice(0, end);
  }

  // A heading that is itself a rule is explained by its first lines.
  const explaining = hasRuleAsHeading(file, part) ? announcedBy(-1) : [];
  for (const [at, passage] of passages.entries()) {
    const rules = file.rules.get(passage) ?? [];
    const sentences = sentencesOf(passage);
    const isFixed =
      also.includes(passage) ||
      explaining.includes(passage) ||
      linesIn(passage).some((line) => file.importLines.has(line)) ||
      opensOrCloses(passage, isUnbalanced) ||
      (passage.kind === 'code' && holdsRule(file, passage));
    const warned =
      passage.kind === 'code'
        ? []
        : sentences.flatMap((one, index) => (WARNING.test(one) ? sentences.slice(index, index + 2) : []));
    const wanted = [
      ...rules.map(({ text }) => text),
      ...warned,
      ...(isStressedOrder(passage) ? sentences.slice(0, 1) : []),
    ];
    if (!isFixed && wanted.length === 0) continue;
    keep(passage, isFixed ? undefined : wanted);
    const isOpen = isFixed || passage.text.length <= KEPT_WHOLE_CHARS || wanted.includes(sentences.at(-1) ?? '');
    if (isOpen && passage.kind !== 'code' && (introduces(passage) || isLabel(passage)))
      for (const one of announcedBy(at)) keep(one);
    for (const one of rules.flatMap(({ completedBy }) => completedBy)) keep(one);
    for (const one of pointedAt(passages, at, isOpen ? passage.text : [sentences[0], ...wanted].join(' '))) keep(one);
    if (wanted.length > 0) for (const one of shortListAt(passages, at)) keep(one);
    for (const one of contexts[at] ?? []) keep(one, one.block === 'item' ? [] : sentencesOf(one).slice(-1));
  }
  return kept;
}

/** A long passage cut down to some sentences, with its first sentence and those that they refer back to. */
function excerpt(file: StartFile, passage: Passage, wanted: ReadonlySet<string>): string | undefined {
  const first = file.lines[passage.startLine - 1] ?? '';
  if (passage.text.length <= KEPT_WHOLE_CHARS || passage.block === 'row' || /^\s*[>|<]/.test(first)) return undefined;
  const sentences = sentencesOf(passage);
  const stays = sentences.map((sentence, at) => at === 0 || wanted.has(sentence));
  for (let at = sentences.length - 1; at > 0; at--)
    if (stays[at] && REFERS_BACK.test(sentences[at] ?? '')) stays[at - 1] = true;
  // A ban is followed by what to do in its place.
  const isRemedy = (at: number): boolean =>
    wanted.has(sentences[at - 1] ?? '') && /\binstead\b/i.test(sentences[at] ?? '');
  const text = sentences.filter((_, at) => stays[at] || isRemedy(at)).join(' ');
  const count = (mark: string): number => text.split(mark).length - 1;
  const isBroken = ['**', '`', '"'].some((mark) => count(mark) % 2 === 1) || count('(') !== count(')');
  if (isBroken || text.length > passage.text.length * 0.8) return undefined;
  return (/^\s*(?:(?:[-*+]|\d{1,9}[.)])\s+)?/.exec(first)?.[0] ?? '') + text;
}

/** The edits that leave only the kept passages of a part. Its heading is the caller's to drop. */
export function leavingOnly(file: StartFile, part: Part, kept: Kept): LineEdits {
  const edits: LineEdits = new Map();
  for (const passage of part.passages) {
    const wanted = kept.get(passage);
    const text = wanted instanceof Set ? excerpt(file, passage, wanted) : undefined;
    if (wanted && text === undefined) continue;
    dropping([passage], edits);
    if (text !== undefined) edits.set(passage.startLine, text);
  }
  return droppingFillers(file, part, edits);
}

/** A few words below a thematic break close the file, and do not belong to its last section. */
export function closingOf({ lines }: StartFile, { passages, endLine }: Part): Passage[] {
  const lastBreak = endLine < lines.length ? -1 : lines.findLastIndex((line) => THEMATIC_BREAK.test(line));
  const closing = passages.filter(({ startLine }) => startLine > lastBreak);
  return closing.length < Math.min(passages.length, 3) ? closing : [];
}

/** Drops a part's heading too, and the thematic breaks that set it off from the next. */
export function droppingHeading(file: StartFile, part: Part, edits: LineEdits): void {
  if (part.heading) dropping([part.heading], edits);
  const isLastOfItsParent =
    part.parent?.children.at(-1) === part && part.parent.heading !== undefined && part.parent.level > 1;
  if (!isLastOfItsParent && closingOf(file, part).length === 0)
    for (const line of linesIn(part)) if (THEMATIC_BREAK.test(file.lines[line - 1] ?? '')) edits.set(line, null);
}

export function countRules(file: StartFile, parts: readonly Part[]): number {
  return parts.flatMap(({ passages }) => passages.flatMap((passage) => file.rules.get(passage) ?? [])).length;
}
