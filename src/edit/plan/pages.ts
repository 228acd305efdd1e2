// Reference text moves to pages, which every agent can read. A page takes its parts whole, so that it reads as they
// did. The file keeps a line that says when to read the page, and whatever of the text is needed at the start.
import { code, listOf, plural } from '../../common/format.ts';
import { introduces, type Passage } from '../../formats/passages.ts';
import { totalTokens } from '../../model/categories.ts';
import { below } from '../../repo/locations.ts';
import { lastName, stemOf } from '../../repo/path.ts';
import { jobsOf } from './commands.ts';
import { type Cut, cutOf, summaryOf } from './cuts.ts';
import { type Draft, type LineEdits, savingOf } from './draft.ts';
import { isFileTitle, shareOfOrders, topicFor, verdictOn } from './judge.ts';
import { lineageOf, linesIn, type Part, partsIn } from './outline.ts';
import { ASIDES, type Group, isSubject, movedText, pageText, slugOf, subjectsOf } from './page-text.ts';
import { countRules, droppingHeading } from './remainder.ts';
import { pageFolderOf, type StartFile, type Survey } from './start-files.ts';
import { topicOf } from './topics.ts';
import { occasionFor, OTHERS_ARE_LISTED, phrasesOf, pointerTo, shortTitle } from './wording.ts';

/** In tokens. A pointer and a new file are not worth less. */
const LEAST_SAVING = 120;
/** A larger page is divided by its sections, so that a reader gets little that they did not come for. */
const LARGEST_PAGE = 6000;
/** A short account of the architecture is part of the overview. */
const LEAST_ARCHITECTURE_SAVING = 350;
/** Within a section that stays, a subsection of this size gets a page of its own. */
const OWN_PAGE = 400;
/** What an earlier plan left of a section was meant to stay, unless the section has grown since. */
const LEAST_SECOND_SAVING = 800;
const LONG_OPENING = 1500;
const LEAST_FURTHER_SAVING = 300;

/** By default only reference text moves. The owner may also move guidance, but for its standing rules. */
type Movable = 'reference' | 'guidance';

function groupsOf(file: StartFile, head: Part, cuts: ReadonlyMap<Part, Cut>): Group[] {
  const cutsIn = (part: Part): Cut[] => partsIn(part).flatMap((one) => cuts.get(one) ?? []);
  const sizeOf = (part: Part): number => cutsIn(part).reduce((sum, { saving }) => sum + saving, 0);
  const isTop = isFileTitle(head);
  const staysMostly = sizeOf(head) < totalTokens(partsIn(head)) * 0.6;
  const divides = sizeOf(head) > LARGEST_PAGE || (file.role === 'main' && staysMostly);
  const apart = head.children.filter(
    (child) =>
      isFileTitle(child) ||
      (isTop && file.role === 'main') ||
      (divides && sizeOf(child) >= OWN_PAGE && (isSubject(child) || sizeOf(child) > LARGEST_PAGE / 2)),
  );
  const together = cutsIn(head).filter(({ part }) => !lineageOf(part).some((one) => apart.includes(one)));
  // Where all comes from one subsection, the pointer belongs there.
  const only = head.children.find(
    (child) =>
      file.role === 'main' && isSubject(child) && together.every(({ part }) => lineageOf(part).includes(child)),
  );
  const own = together.length === 0 ? [] : only ? groupsOf(file, only, cuts) : [{ head, cuts: together }];
  return [...own, ...apart.flatMap((child) => groupsOf(file, child, cuts))];
}

/** `occasions` are those that the file's other pointers give. */
function draftOf(
  survey: Survey,
  file: StartFile,
  group: Group,
  folder: string,
  occasions = new Set<string | undefined>(),
): Draft | undefined {
  const { head, cuts } = group;
  const title = head.title || stemOf(file.path);
  const gone = new Set(cuts.filter(({ isWhole }) => isWhole).map(({ part }) => part));
  const isEmptied = (part: Part): boolean =>
    (gone.has(part) || part.passages.length === 0) && part.children.every(isEmptied);
  const emptied = partsIn(head).filter(
    (part) => part !== head && isEmptied(part) && partsIn(part).some((one) => gone.has(one)),
  );
  const moved = cuts.filter(({ examples }) => !examples).map(({ part }) => part);
  const ownTopic = isFileTitle(head) ? undefined : topicOf(title);
  const topic = ASIDES.find((aside) => moved.every((part) => topicFor(part) === aside)) ?? ownTopic;
  // Two pages with the same occasion would leave the reader to guess.
  const occasion = [occasionFor(title, topic)].find((one) => !occasions.has(one));

  function editsFor(page: string): LineEdits {
    const edits: LineEdits = new Map(cuts.flatMap((cut) => [...cut.edits]));
    for (const part of [...emptied, ...cuts.flatMap((cut) => (cut.isUnlabelled && cut.part !== head ? cut.part : []))])
      droppingHeading(file, part, edits);
    for (const { startLine } of cuts.flatMap(({ examples = [] }) => examples))
      edits.set(startLine, phrasesOf(file.language).example(code(page)));
    if (moved.length === 0) return edits;
    // The pointer follows the text that its section keeps, but comes before the rules that are left of moved text.
    const above = moved.includes(head) && verdictOn(file, head) !== 'commands' ? summaryOf(head) : head.passages;
    const last = above.findLast(({ startLine }) => edits.get(startLine) !== null);
    const pointer = pointerTo({
      language: file.language,
      title,
      topic,
      occasion,
      page,
      covered: subjectsOf(head, moved),
      place: last && introduces(last) ? 'after-colon' : moved.includes(head) || isEmptied(head) ? 'instead' : 'beside',
    });
    const anchor = last ? (edits.has(last.startLine) ? last.startLine : last.endLine) : head.heading?.endLine;
    const line = anchor ?? moved[0]?.startLine ?? 1;
    const isBlankNext = file.lines[line]?.trim() === '' && !edits.has(line + 1) && line + 1 < file.lines.length;
    if (anchor !== undefined && isBlankNext) return edits.set(line + 1, `\n${pointer}\n`);
    const before = edits.has(line) ? edits.get(line) : file.lines[line - 1];
    return edits.set(line, before ? `${before}\n\n${pointer}\n` : pointer);
  }

  const pathOf = (name: string): string => `${folder}/${name}.md`;
  const shownPath = (path: string): string => below(file.base, path) ?? path;
  const name = file.role !== 'main' && isFileTitle(head) ? stemOf(file.path) : title;
  const hasPointer = partsIn(head).some(({ passages }) =>
    passages.some(({ text }) => text.includes(`\`${shownPath(folder)}/`) || text.includes(OTHERS_ARE_LISTED)),
  );
  const isOrientation =
    topicOf(title) === 'architecture' && head.level <= 2 && !head.passages.some(({ kind }) => kind === 'code');
  const least = hasPointer ? LEAST_SECOND_SAVING : isOrientation ? LEAST_ARCHITECTURE_SAVING : LEAST_SAVING;
  if (savingOf(file, editsFor(shownPath(pathOf(slugOf(name)))), survey.tokensOf) < least) return undefined;

  occasions.add(occasion);
  const { path: target } = survey.reserve(slugOf(name), pathOf, head);
  const keptRules = countRules(file, moved);
  const isAll = partsIn(head).every((part) => moved.includes(part) || part.passages.length === 0);
  const what = moved.length === 0 ? 'the long examples of ' : isAll ? '' : 'the reference text of ';
  const subjects = moved.filter((part) => part !== head).map((part) => `"${shortTitle(part.title)}"`);
  return {
    kind: 'page',
    name: title,
    title: `Move ${what}${isFileTitle(head) ? code(lastName(file.path)) : `"${shortTitle(title)}"`} to a page`,
    reason: [
      moved.length === 0
        ? 'The guidance stays, and each example is needed only to write its like.'
        : isAll || subjects.length === 0
          ? 'Few tasks need this text, and one line says when to read it.'
          : `Few tasks need ${listOf(subjects, 3)}, and one line says when to read the page.`,
      ...(keptRules > 0 ? [`${plural(keptRules, 'standing rule')} of it ${keptRules === 1 ? 'stays' : 'stay'}.`] : []),
    ].join(' '),
    path: file.path,
    line: head.startLine,
    target,
    risk: 'low',
    ticked: true,
    keptRules,
    lines: new Map([[file, editsFor(shownPath(target))]]),
    created: movedText(survey, file, pageText(file, group, title), target),
  };
}

/**
 * A long text under no heading has no subject to tell when it is needed, so moving it is the owner's call. Its opening,
 * its orders and its commands stay.
 */
export function undividedDrafts(survey: Survey, file: StartFile, isFree: (line: number) => boolean): Draft[] {
  const folder = pageFolderOf(survey, file);
  const head = partsIn(file.root).find((part) => isFileTitle(part) && part.tokens >= LONG_OPENING);
  if (folder === undefined || !head || !linesIn(head).every(isFree)) return [];
  const stays = head.passages.filter(
    (one, at) => at === 0 || shareOfOrders(file, [one]) > 0 || jobsOf(file, one).length > 0,
  );
  const cut = cutOf(survey, file, head, 'reference', stays);
  const draft = cut && draftOf(survey, file, { head, cuts: [cut] }, folder);
  if (!draft) return [];
  return [
    {
      ...draft,
      name: `${draft.name} (descriptions)`,
      title: `Move the descriptions in ${code(lastName(file.path))} to a page`,
      reason: 'Its opening, orders and commands stay. No heading tells what the rest is about, so sharpen the pointer.',
      risk: 'medium',
      ticked: false,
    },
  ];
}

/** `isFree` tells the lines that no other change has taken. */
export function pageDrafts(
  survey: Survey,
  file: StartFile,
  needed: ReadonlySet<Passage>,
  isFree: (line: number) => boolean,
  movable: Movable,
): Draft[] {
  const folder = pageFolderOf(survey, file);
  if (folder === undefined) return [];
  const pointer = `\`${below(file.base, folder)}/`;
  const cuts = new Map<Part, Cut>();
  for (const part of partsIn(file.root)) {
    if (!linesIn(part).every(isFree) || part.passages.length === 0) continue;
    // The pointers of an earlier plan stay where they are.
    const pointers = part.passages.filter((one) => needed.has(one) || one.text.includes(pointer));
    const also = [...pointers, ...(file.role === 'main' ? summaryOf(part) : [])];
    const verdict = verdictOn(file, part);
    const cut = cutOf(survey, file, part, verdict === movable ? 'reference' : verdict, also);
    if (cut) cuts.set(part, cut);
  }
  if (movable === 'reference') {
    const occasions = new Set<string | undefined>();
    return groupsOf(file, file.root, cuts).flatMap((group) => draftOf(survey, file, group, folder, occasions) ?? []);
  }

  // Each offer takes in a whole section, and so all the pages that it replaces.
  const sections = partsIn(file.root).filter((part) =>
    file.role === 'main'
      ? !isFileTitle(part) && part.parent && isFileTitle(part.parent)
      : part === partsIn(file.root).findLast(isFileTitle),
  );
  return sections.flatMap((head) => {
    const group = { head, cuts: partsIn(head).flatMap((part) => cuts.get(part) ?? []) };
    const draft =
      group.cuts.some(({ part }) => verdictOn(file, part) === 'guidance') && draftOf(survey, file, group, folder);
    if (!draft) return [];
    const title = `Move the guidance of ${isFileTitle(head) ? code(lastName(file.path)) : `"${shortTitle(head.title)}"`} to a page`;
    const reason =
      'Its standing rules stay, but the agent sees the rest of its advice only after following the pointer.';
    return {
      ...draft,
      name: `${draft.name} (guidance)`,
      leastSaving: LEAST_FURTHER_SAVING,
      title,
      reason,
      risk: 'medium',
      ticked: false,
    } satisfies Draft;
  });
}
