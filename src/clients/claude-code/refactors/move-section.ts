import { plural } from '../../../common/format.ts';
import { setKey } from '../../../formats/frontmatter.ts';
import { passagesOf, type Section } from '../../../formats/passages.ts';
import { importsIn, relocateImports, relocateLinks } from '../../../formats/relocate.ts';
import { appended, endedLike, fittedTo, linesOf } from '../../../formats/saved-text.ts';
import { descriptionOf } from '../../../formats/skill-description.ts';
import type { Destination, SectionMove } from '../../../model/finding.ts';
import { topicGlobs } from '../../../formats/subject-files.ts';
import type { Recipe, RefactorOptions, Rewrite, Subject, Suggestion } from '../../../model/refactor.ts';
import { importsPath, type Source } from '../../../model/source.ts';
import { InputError } from '../../../repo/input-error.ts';
import { below } from '../../../repo/locations.ts';
import { childPath, cleanPath, lastName, parentPath } from '../../../repo/path.ts';
import { isSharedWithOtherAgents } from '../../../repo/shared-instructions.ts';
import { requirePath } from '../../../repo/typed-path.ts';
import { changeableText, freePath, matchingGlobs, plainName, realFolderOf, unusedName } from '../../common/guards.ts';
import type { ClaudeProject } from '../discovery/inventory.ts';
import { coveredFolder, type MemorySource } from '../discovery/memory.ts';
import { rulePath, skillPath } from './places.ts';
import {
  allSections,
  ALWAYS_NEEDED,
  pagePath,
  pointerTo,
  rulesThatStay,
  sectionMoves,
  slugOf,
} from './section-moves.ts';
import { skillSyntaxIn } from './split-skill.ts';
import { topicFolder } from './topic-folder.ts';

/** The folder whose files the text is about. An import stands for the file that imports it. */
function baseOf({ project, source }: Subject): string {
  const seen = new Set<Source>();
  let current: Source | undefined = source;
  while (current?.kind === 'import' && !seen.has(current)) {
    const { path }: { path: string } = current;
    seen.add(current);
    current = project.sources.find((other) => !seen.has(other) && importsPath(other, path));
  }
  return current && !current.path.startsWith('~') ? coveredFolder(current) : '';
}

/** The one asked for, else the one at the cursor, else the one that saves most. A title's section is the whole file. */
function chosenSection(
  sections: Section[],
  moves: SectionMove[],
  { line, cursor = 0 }: RefactorOptions,
): Section | undefined {
  const parts = sections.filter(
    (section, index) =>
      index > 0 || section.subsections.length === 0 || section.endLine < (sections.at(-1)?.endLine ?? 0),
  );
  const isNeeded = ({ heading }: Section): number => Number(ALWAYS_NEEDED.test(heading));
  const best = moves.toSorted((a, b) => b.savedTokens - a.savedTokens)[0];
  return (
    sections.find(({ startLine }) => line !== undefined && startLine >= line) ??
    parts.findLast(({ startLine }) => cursor > 1 && startLine <= cursor) ??
    sections.find(({ startLine }) => startLine === best?.startLine) ??
    parts.toSorted((a, b) => isNeeded(a) - isNeeded(b) || b.tokens - a.tokens)[0]
  );
}

function suggest(subject: Subject, given: RefactorOptions): Suggestion {
  const { project, source, setup } = subject;
  const [base, sections] = [baseOf(subject), allSections(subject)];
  const moves = sectionMoves(project, source as MemorySource, setup.model.tokenizer, base).filter(
    ({ destination }) => destination.to !== 'hook',
  );
  const suggested = new Set(moves.map(({ startLine }) => startLine));
  const section = chosenSection(sections, moves, given);
  if (!section) return { options: {} };

  const advised = moves.find(({ startLine }) => startLine === section.startLine)?.destination;
  const folder = advised?.to === 'nested' ? advised.folder : topicFolder(project.tree, base, section);
  const globs = advised?.to === 'rule' ? [...advised.globs] : topicGlobs(project.tree, base, section);
  if (globs.length === 0 && folder !== undefined) globs.push(`${below(base, folder)}/**`);
  const usual = isSharedWithOtherAgents(project.tree, source.path) ? 'page' : globs.length > 0 ? 'rule' : 'skill';
  const to = given.to ?? (advised && advised.to !== 'hook' ? advised.to : usual);
  const pathOf = (name: string): string =>
    (to === 'rule' ? rulePath : to === 'page' ? pagePath : skillPath)(base, name);
  const name = given.name ?? unusedName(project.tree, slugOf(section.heading), pathOf);
  const fields = {
    rule: { globs: given.globs ?? globs.join(', '), name },
    nested: { folder: given.folder ?? folder ?? '' },
    skill: { name, description: given.description ?? descriptionOf(section.heading, section.text) },
    page: { name },
  };
  return {
    options: { line: section.startLine, to, ...fields[to] },
    lines: sections.map(({ startLine: line, heading: label, level, tokens }) => ({
      line,
      label,
      depth: level,
      tokens,
      suggested: suggested.has(line),
    })),
  };
}

/** The moved text in its new place. */
interface Placed extends Omit<Rewrite, 'target'> {
  readonly destination: Destination;
}

/** The section's text, fit for the file at `target`. */
function relocated(
  { project: { tree }, path, scenario }: Subject,
  text: string,
  target: string,
  isSkill = false,
): string {
  const move = { tree, from: parentPath(path), to: realFolderOf(tree, target) };
  // A skill's mentions run from the start folder, not from its own.
  const mentionMove = isSkill ? { ...move, to: cleanPath(scenario.cwd ?? '') } : move;
  return relocateImports(relocateLinks(text, move), mentionMove, isSkill ? 'skill' : 'memory');
}

function toRule(subject: Subject, text: string, options: RefactorOptions): Placed {
  const [{ tree }, base] = [subject.project, baseOf(subject)];
  const { globs, matches } = matchingGlobs(tree, base, options.globs);
  const target = freePath(tree, rulePath(base, plainName(options.name)));
  return {
    edits: { [target]: setKey(relocated(subject, text, target), 'paths', globs) },
    destination: { to: 'rule', path: target, globs },
    outcome: `The section loads when ${matches} is read.`,
    cautions: importsIn(text, { tree, from: parentPath(subject.path) }).map(
      (written) => `\`@${written}\` does not wait for that: what a scoped rule imports loads whatever its paths say.`,
    ),
  };
}

async function toNested(subject: Subject, text: string, options: RefactorOptions): Promise<Placed> {
  const { project, setup, path } = subject;
  const folder = requirePath(options.folder ?? '', project.tree);
  if (!below(baseOf(subject), folder)) throw new InputError('Name a folder below this file, such as `packages/api`.');
  if (project.tree.kind(folder) !== 'folder')
    throw new InputError(`There is no folder \`${folder}\`, so this guidance would never load.`);

  // A new CLAUDE.md would switch off an AGENTS.md beside it, so a file that already loads there takes the text.
  const { claude = [], agents = [] } = (project as ClaudeProject).inventory.memory.folders.get(folder) ?? {};
  const existing = claude[0] ?? agents.find(({ id }) => setup.availability().get(id)?.when !== 'never');
  if (existing?.realPath === path) throw new InputError(`\`${existing.path}\` is a link to this very file.`);
  const target = existing?.path ?? freePath(project.tree, childPath(folder, 'CLAUDE.md'));
  const moved = relocated(subject, text, target);
  return {
    edits: { [target]: existing ? appended(await changeableText(project.tree, target), moved) : moved },
    destination: { to: 'nested', path: target, folder },
    outcome: `The section loads when a file in \`${folder}/\` is read.`,
  };
}

function toSkill(subject: Subject, text: string, options: RefactorOptions): Placed {
  const name = plainName(options.name);
  const description = options.description?.trim();
  if (!description) throw new InputError('Write a description: Claude picks a skill by it alone.');
  const target = freePath(subject.project.tree, skillPath(baseOf(subject), name));
  const named = setKey(relocated(subject, text, target, true), 'name', name);
  return {
    edits: { [target]: setKey(named, 'description', description) },
    destination: { to: 'skill', path: target, name, description },
    outcome: `Only the description is listed, until Claude or \`/${name}\` invokes the skill.`,
    cautions: skillSyntaxIn(text).map((syntax) => `In a skill, ${syntax} takes effect. Until now it was plain text.`),
  };
}

function toPage(subject: Subject, text: string, options: RefactorOptions): Placed {
  const target = freePath(subject.project.tree, pagePath(baseOf(subject), plainName(options.name)));
  return {
    edits: { [target]: relocated(subject, text, target) },
    destination: { to: 'page', path: target },
    outcome: 'One line stays, and tells any agent when to read the page.',
  };
}

/** The file with something else in place of a section, and the section. Both end as a file should. */
function cutOut(saved: string, { startLine, endLine }: Section, instead = ''): [rest: string, section: string] {
  const { mark, lines } = linesOf(saved);
  const isBlank = (line?: string): boolean => line?.trim() === '';
  const taken = lines.splice(startLine - 1, endLine - startLine + 1);
  while (isBlank(taken.at(-1))) taken.pop();
  const isLast = lines.slice(startLine - 1).every(isBlank);
  if (instead) lines.splice(startLine - 1, 0, fittedTo(saved, isLast ? instead : `${instead}\n`));
  if (isLast) while (isBlank(lines.at(-1))) lines.pop();
  return [mark + lines.join(''), endedLike(saved, taken.join(''))];
}

const PLACERS = { rule: toRule, nested: toNested, skill: toSkill, page: toPage };

async function rewrite(subject: Subject, options: RefactorOptions): Promise<Rewrite> {
  const { project, source, path, setup } = subject;
  const section = allSections(subject).find(({ startLine }) => startLine === options.line);
  if (!section) throw new InputError('This file has no headings. Add one above the text to move.');
  const saved = await changeableText(project.tree, path);
  const [without, text] = cutOut(saved, section);
  const { destination, ...placed } = await PLACERS[options.to ?? 'rule'](subject, text, options);

  const kept = rulesThatStay(project, source, section, destination, baseOf(subject));
  const isSpent = passagesOf(without.slice(source.frontmatter.range.end)).every(({ kind }) => kind === 'heading');
  const needsPointer = kept.count > 0 || destination.to === 'page';
  // Deleting a memory file can switch on another, and deleting a link's target breaks the link.
  const isDeleted = isSpent && !needsPointer && source.kind !== 'memory' && source.path === path;
  const lead = kept.text || `${'#'.repeat(section.level)} ${section.heading}\n`;
  const instead = needsPointer || (isSpent && !isDeleted) ? `${lead}\n${pointerTo(destination, path, section)}` : '';
  const leaving = section.tokens - setup.tokensOf(instead);
  if (kept.count > 0 && leaving <= 0)
    throw new InputError('The section is nearly all standing rules, which must keep loading. Moving it saves nothing.');
  const staying = kept.count > 0 ? ` ${plural(kept.count, 'standing rule stays', 'standing rules stay')} in it.` : '';
  return {
    target: destination.path,
    outcome: `${plural(Math.max(0, leaving), 'token')} leave \`${lastName(path)}\`.${staying} ${placed.outcome}`,
    edits: { ...placed.edits, [path]: isDeleted ? null : cutOut(saved, section, instead)[0] },
    moves: [{ from: path, to: destination.path, dropsImports: true }],
    cautions: [
      ...(source.scope === 'local' ? ['This moves personal text into a file that the team shares.'] : []),
      ...(placed.cautions ?? []),
    ],
  };
}

export const moveSection: Recipe = { suggest, rewrite };
