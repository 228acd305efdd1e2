// Two moves need a place that only the client has: guidance about some files goes to a rule that loads with them, and
// a procedure becomes a skill. Text that other agents read goes to neither.
import { code, listOf, plural } from '../../common/format.ts';
import { setKey } from '../../formats/frontmatter.ts';
import { globMatcher, parseGlobs } from '../../formats/globs.ts';
import { descriptionOf } from '../../formats/skill-description.ts';
import { scopeFit, topicGlobs } from '../../formats/subject-files.ts';
import { totalTokens } from '../../model/categories.ts';
import { importsPath } from '../../model/source.ts';
import { below } from '../../repo/locations.ts';
import { childPath, parentPath, pathsBelow } from '../../repo/path.ts';
import type { FileTree } from '../../repo/tree.ts';
import { hasJob, isShellBlock } from './commands.ts';
import { type Draft, dropping, leavesText, type LineEdits, savingOf } from './draft.ts';
import { isFileTitle, topicFor, verdictOn } from './judge.ts';
import { extentOf, LABEL_LEVEL, linesIn, type Part, partsIn, textAt } from './outline.ts';
import { movedText, slugOf } from './page-text.ts';
import { countRules, droppingHeading, hasRuleAsHeading, keptOf, leavingOnly } from './remainder.ts';
import { canHoldFiles, type StartFile, type Survey } from './start-files.ts';
import { PROCEDURE } from './topics.ts';
import { phrasesOf, quoted, shortTitle } from './wording.ts';

const LEAST_RULE_TOKENS = 150;
const LEAST_SKILL_SAVING = 200;
const LEAST_STEPS = 3;
/** A rule that loads with more of the code than this loads in nearly every session anyway. */
const WIDEST_SCOPE = 0.4;
const PACKAGE_FOLDERS = ['', 'apps/', 'packages/', 'services/', 'crates/'];
/** A section names these folders without being about their files. */
const NOT_A_SUBJECT =
  /^(?:\.|(?:docs?|scripts?|bin|tools|templates?|src|lib|apps?|packages|config|examples?|workflows?)$)/;

const NOT_ABOUT_FILES =
  /\b(?:environment|setup|gates?|workflows?|process|policy|requirements)\b|^(?!.*\b(?:database|db|sql|schema|prisma)\b).*\bmigration\b/i;

const wholeText = (file: StartFile, part: Part): string =>
  textAt(file.lines, extentOf(part))
    .trimEnd()
    .replace(/\n+-{3,}$/, '');

/** The folder that a heading names by its path, or by its name where the text names files in it too. */
function folderGlobs(tree: FileTree, file: StartFile, part: Part): string[] {
  const words = part.title.match(/[\w./-]{2,}/g) ?? [];
  const text = wholeText(file, part);
  const folders = words.flatMap((word) =>
    word.includes('/')
      ? word.replace(/^\.?\/|\/$/g, '')
      : PACKAGE_FOLDERS.map((above) => above + word.toLowerCase()).filter((path) => text.includes(`${path}/`)),
  );
  const found = folders.filter(
    (path) => path !== '' && !NOT_A_SUBJECT.test(path) && tree.kind(childPath(file.base, path)) === 'folder',
  );
  return [...new Set(found)].map((path) => `${path}/**`);
}

function scopedDraft(survey: Survey, file: StartFile, part: Part): Draft | undefined {
  const { project, places } = survey;
  const { tree } = project;
  const parts = partsIn(part);
  const guidance = parts.filter((one) => verdictOn(file, one) === 'guidance');
  if (!places?.rule || totalTokens(guidance) < Math.max(LEAST_RULE_TOKENS, totalTokens(parts) / 3)) return undefined;
  const named = [folderGlobs(tree, file, part), topicGlobs(tree, file.base, { heading: part.title })].find(
    ({ length }) => length > 0,
  );
  if (!named || parts.some((one) => hasJob(file, one))) return undefined;
  // How to run things, and what to do before a first file exists, is needed before any file is read.
  if (
    NOT_ABOUT_FILES.test(part.title) ||
    parts.some(({ passages }) => passages.some((one) => isShellBlock(file, one) && /sh\b/.test(one.text.slice(0, 10))))
  )
    return undefined;
  const match = globMatcher(parseGlobs(named));
  const sources = pathsBelow(tree, file.base).filter((path) => !/\.(?:md|png|jpe?g|svg|json)$/i.test(path));
  if (sources.filter((path) => match(path) !== undefined).length > sources.length * WIDEST_SCOPE) return undefined;
  const loadsOn = (path: string): boolean => match(below(file.base, path) ?? '') !== undefined;
  const rules = parts.flatMap(({ heading, passages }) =>
    [...(heading ? [heading] : []), ...passages].flatMap((one) => file.rules.get(one) ?? []),
  );
  if (rules.some((rule) => scopeFit(tree, file.base, rule, loadsOn) !== 'fits')) return undefined;

  const common = {
    kind: 'scoped',
    name: part.title,
    title: `Load "${shortTitle(part.title)}" only with its files`,
    reason: `It is about ${listOf(named.map(code), 3)}, and loads when one of those files is read.`,
    path: file.path,
    line: part.startLine,
    risk: 'low',
    ticked: true,
  } as const;
  if (isFileTitle(part)) {
    const isImported = project.sources.some((other) => importsPath(other, file.source.path));
    if (file.source.kind !== 'rule' || isImported || file.source.frontmatter.status !== 'absent') return undefined;
    const edits: LineEdits = new Map([[1, places.rule.text(file.lines[0] ?? '', named, file.base)]]);
    const added = savingOf(file, edits, survey.tokensOf);
    return { ...common, lines: new Map([[file, edits]]), alsoSaves: file.tokens - added };
  }
  const edits = dropping([extentOf(part)]);
  const { rule } = places;
  if (!leavesText(file, edits) || !isWritable(survey, rule.path(file.base, 'name'))) return undefined;
  const { path: target } = survey.reserve(slugOf(part.title), (name) => rule.path(file.base, name));
  return {
    ...common,
    target,
    lines: new Map([[file, edits]]),
    created: rule.text(movedText(survey, file, wholeText(file, part), target), named, file.base),
  };
}

/** A new file is neither ignored by git nor reached through a link. */
function isWritable({ project: { tree }, isPersonal }: Survey, path: string): boolean {
  return canHoldFiles(tree, parentPath(path)) && !isPersonal(path);
}

function skillDraft(survey: Survey, file: StartFile, part: Part): Draft | undefined {
  const skill = survey.places?.skill;
  const parts = partsIn(part);
  const text = wholeText(file, part);
  const steps = text.match(/^(?:\d+[.)]|#+ (?:Step )?\d)/gm)?.length ?? 0;
  const slug = slugOf(part.title);
  if (!skill || !part.heading || isFileTitle(part) || !PROCEDURE.test(part.title) || steps < LEAST_STEPS)
    return undefined;
  if (
    !survey.hasRoomForSkills ||
    !skill.takes(text) ||
    !/^[a-z\d-]+$/.test(slug) ||
    !isWritable(survey, skill.path(file.base, slug))
  )
    return undefined;
  if (survey.project.sources.some(({ name }) => name === slug)) return undefined;

  const edits: LineEdits = new Map(parts.flatMap((one) => [...leavingOnly(file, one, keptOf(file, one))]));
  const isEmptied = (one: Part): boolean =>
    keptOf(file, one).size === 0 && !hasRuleAsHeading(file, one) && one.children.every(isEmptied);
  for (const one of parts.slice(1).filter(isEmptied)) droppingHeading(file, one, edits);
  const description = descriptionOf(part.title, text);
  const { name, path: target } = survey.reserve(slug, (one) => skill.path(file.base, one));
  const { endLine } = part.heading;
  edits.set(
    endLine,
    `${file.lines[endLine - 1]}\n\n${phrasesOf(file.language).skill(quoted(part.title, file.language), code(name))}`,
  );
  const entryTokens = survey.tokensOf(`- ${name}: ${description}\n`);
  if (savingOf(file, edits, survey.tokensOf) - entryTokens < LEAST_SKILL_SAVING) return undefined;
  const keptRules = countRules(file, parts);
  return {
    kind: 'skill',
    name: part.title,
    title: `Make "${shortTitle(part.title)}" a skill`,
    reason: `It is a procedure of ${plural(steps, 'step')}, and loads when it is carried out.${keptRules > 0 ? ' Its standing rules stay.' : ''}`,
    path: file.path,
    line: part.startLine,
    target,
    risk: 'low',
    ticked: true,
    keptRules,
    lines: new Map([[file, edits]]),
    alsoSaves: -entryTokens,
    created: setKey(setKey(movedText(survey, file, text, target), 'name', name), 'description', description),
  };
}

export function clientMoveDrafts(survey: Survey, file: StartFile, isFree: (line: number) => boolean): Draft[] {
  function draftsIn(part: Part): Draft[] {
    const mayGo =
      part.heading !== undefined &&
      part.level < LABEL_LEVEL &&
      linesIn(extentOf(part)).every((line) => isFree(line) && !file.importLines.has(line)) &&
      partsIn(part).every(
        (one) =>
          topicFor(one) !== 'urgent' && (isFileTitle(one) || !['essential', 'commands'].includes(verdictOn(file, one))),
      );
    const draft = mayGo ? (skillDraft(survey, file, part) ?? scopedDraft(survey, file, part)) : undefined;
    return draft ? [draft] : part.children.flatMap(draftsIn);
  }
  return file.isShared || file.role === 'document' ? [] : draftsIn(file.root);
}
