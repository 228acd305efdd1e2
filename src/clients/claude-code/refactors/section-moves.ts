import { relative } from 'pathe';
import { listOf } from '../../../common/format.ts';
import { memoizeWeakly } from '../../../common/memoize.ts';
import { globMatcher, parseGlobs } from '../../../formats/globs.ts';
import { keptText } from '../../../formats/kept-rules.ts';
import { type Section, sectionsOf, sentPassages, sentText, withSubsections } from '../../../formats/passages.ts';
import { descriptionOf, shortTitle, topicsOf } from '../../../formats/skill-description.ts';
import { standingRulesIn } from '../../../formats/standing-rules.ts';
import { scopeFit, topicGlobs } from '../../../formats/subject-files.ts';
import { plainText } from '../../../formats/text.ts';
import type { Project } from '../../../model/client.ts';
import type { Destination, SectionMove } from '../../../model/finding.ts';
import type { Subject } from '../../../model/refactor.ts';
import type { DocumentSource } from '../../../model/source.ts';
import { below, isInRepository } from '../../../repo/locations.ts';
import { childPath, parentPath } from '../../../repo/path.ts';
import { isSharedWithOtherAgents } from '../../../repo/shared-instructions.ts';
import type { FileTree } from '../../../repo/tree.ts';
import type { Tokenizer } from '../../../tokens/tokenizer.ts';
import { coveredFolder, type MemorySource } from '../discovery/memory.ts';
import { rulePath, skillPath } from './places.ts';
import { topicFolder } from './topic-folder.ts';

const MIN_TOKENS = 100;
/** A skill costs a line in every list and a call to load, so a short section is better left. */
const MIN_SKILL_TOKENS = 200;
const MIN_STEPS = 4;
/** Orientation and prohibitions are needed before any file is read, so they stay. */
export const ALWAYS_NEEDED =
  /\b(overview|architecture|structure|layout|quick|commands|principles?|critical|important|never|must|mandatory|required|safety|security|gates?|constraints|boundaries)\b/i;
const HANDS_OFF = /\b(never|do not|don't) (edit|modify|update|touch|change|delete)\b/i;
const ORIENTATION = /\b(overview|architecture|structure|layout)\b/i;
const PROCEDURE =
  /^(adding|creating|writing an?|setting up|upgrading|testing with)\b|\w workflow\b|\b(releas(e|es|ing)|changesets?|publishing|deploy(ing|ments?)?|troubleshooting|debugging|runbook|playbook|onboarding|installation|setup|pull requests?|recipes?|templates|ci\/cd|git conventions|commit messages?)\b/i;
const MECHANICAL =
  /\b(format(ting|ters?)|lint(ing|ers?)?|pre-commit|before (you )?(commit|push)\w*|after (each |every )?edit\w*)\b/i;
const STANDING_ORDER = /\b(always|must|before|after)\b[^\n]{0,80}\brun\b|\brun\b[^\n]{0,80}\b(before|after)\b/i;

/** A name for a file or a skill, from a heading. */
export function slugOf(heading: string): string {
  const words = shortTitle(heading)
    .toLowerCase()
    .match(/[a-z][a-z0-9]*/g) ?? ['section'];
  return words.slice(0, 5).join('-').slice(0, 60);
}

export const pagePath = (base: string, name: string): string => childPath(base, `docs/agents/${name}.md`);

/** The line that tells the agent where a section has gone, and when to look there. */
export function pointerTo(destination: Destination, from: string, { heading, text }: Section): string {
  if (destination.to === 'skill') return `The rest is in the \`${destination.name}\` skill.\n`;
  const address = relative(`/${parentPath(from)}`, `/${destination.path}`).replaceAll(' ', '%20');
  const link = `[${destination.path}](${address})`;
  if (destination.to !== 'page') return `The rest is in ${link}, which loads with the files that it is about.\n`;
  const topics = topicsOf(text);
  return `Read ${link} for ${heading}${topics.length > 0 ? `: ${listOf(topics)}` : ''}.\n`;
}

const rulesOf = memoizeWeakly(standingRulesIn);
const sentLinesOf = memoizeWeakly((source: DocumentSource) => plainText(sentText(source)).split('\n'));

/** What must stay of a section: the standing rules that its destination would not load when they are needed. */
export function rulesThatStay(
  { tree, disk }: Pick<Project, 'tree' | 'disk'>,
  source: DocumentSource,
  { startLine, endLine }: Pick<Section, 'startLine' | 'endLine'>,
  destination: Destination,
  base: string,
): { count: number; text: string } {
  const passages = sentPassages(source, disk.cache);
  const isInside = (passage: { startLine: number }): boolean =>
    passage.startLine >= startLine && passage.startLine <= endLine;
  const match = destination.to === 'rule' ? globMatcher(parseGlobs([...destination.globs])) : undefined;
  const loadsOn = (path: string): boolean =>
    destination.to === 'nested'
      ? below(destination.folder, path) !== undefined
      : match?.(below(base, path) ?? '') !== undefined;
  const rules = rulesOf(passages).filter(
    (rule) =>
      isInside(rule.passage) &&
      !((match || destination.to === 'nested') && scopeFit(tree, base, rule, loadsOn) === 'fits'),
  );
  return { count: rules.length, text: keptText(rules, passages.filter(isInside), sentLinesOf(source)) };
}

/**
 * The sections of a memory file that would be better elsewhere, in the file's order and never overlapping.
 * `base` is the folder that the file covers, which for an import is that of the file that imports it.
 */
export function sectionMoves(
  { tree, disk }: Pick<Project, 'tree' | 'disk'>,
  source: MemorySource,
  tokenizer: Tokenizer,
  base = coveredFolder(source),
): SectionMove[] {
  if (!isInRepository(source.path)) return [];

  const tries = new Map<string, number>();
  /** Two moves never make the same file, nor one that is there already. */
  function freeName(slug: string): string {
    const count = tries.get(slug) ?? 0;
    tries.set(slug, count + 1);
    const name = count === 0 ? slug : `${slug}-guide${count > 1 ? `-${count}` : ''}`;
    const command = childPath(base, `.claude/commands/${name}.md`);
    const paths = [rulePath(base, name), parentPath(skillPath(base, name)), command, pagePath(base, name)];
    return paths.some((path) => tree.kind(path)) ? freeName(slug) : name;
  }

  function movesIn(section: Section): SectionMove[] {
    const { heading, startLine, endLine, tokens } = section;
    if (tokens < MIN_TOKENS || ORIENTATION.test(heading)) return [];
    let name: string | undefined;
    const newName = (): string => (name ??= freeName(slugOf(heading)));
    const fitting = destinationOf(tree, base, section, newName);
    if (!fitting) return section.subsections.flatMap(movesIn);
    // Other agents do not look in this client's folder, but any of them can follow a pointer.
    const isShared = fitting.to !== 'hook' && isSharedWithOtherAgents(tree, source.path);
    const destination: Destination = isShared ? { to: 'page', path: pagePath(base, newName()) } : fitting;
    const kept =
      destination.to === 'hook' ? '' : rulesThatStay({ tree, disk }, source, section, destination, base).text;
    const pointer = kept || isShared ? pointerTo(destination, source.path, section) : '';
    const entry = destination.to === 'skill' ? `- ${destination.name}: ${destination.description}\n` : '';
    const savedTokens = tokens - disk.cache.tokens(kept + pointer + entry, tokenizer);
    return savedTokens < MIN_TOKENS / 2 ? [] : [{ heading, startLine, endLine, destination, savedTokens }];
  }

  const sections = sectionsOf(source, tokenizer, disk.cache);
  const isTitle = (section: Section): boolean =>
    sections.length === 1 || (section === sections[0] && section.level === 1);
  return sections.flatMap((section) => (isTitle(section) ? section.subsections : [section])).flatMap(movesIn);
}

function destinationOf(tree: FileTree, base: string, section: Section, newName: () => string): Destination | undefined {
  const { heading, text, tokens, subsections } = section;

  const rule = (globs: readonly string[]): Destination => ({ to: 'rule', path: rulePath(base, newName()), globs });

  if (MECHANICAL.test(heading) && STANDING_ORDER.test(text) && subsections.length === 0) {
    const [event, matcher] = /commit|push/i.test(text) ? ['PreToolUse', 'Bash'] : ['PostToolUse', 'Edit|Write'];
    return { to: 'hook', path: '.claude/settings.json', event, matcher };
  }
  if (ALWAYS_NEEDED.test(heading)) return undefined;
  const isProcedure = PROCEDURE.test(heading);
  const globs = isProcedure ? [] : topicGlobs(tree, base, section);
  if (globs.length > 0) return rule(globs);

  const folder = isProcedure || HANDS_OFF.test(text) ? undefined : topicFolder(tree, base, section);
  if (folder !== undefined) {
    const path = childPath(folder, 'CLAUDE.md');
    // A new CLAUDE.md would switch off an AGENTS.md beside it.
    const wouldShadow = !tree.kind(path) && tree.kind(childPath(folder, 'AGENTS.md'));
    return wouldShadow ? rule([`${below(base, folder)}/**`]) : { to: 'nested', path, folder };
  }
  const hasSteps = subsections.length === 0 && (text.match(/^\d+\.\s/gm)?.length ?? 0) >= MIN_STEPS;
  if (
    tokens < MIN_SKILL_TOKENS ||
    !(isProcedure || (hasSteps && /\b(how to|steps?|process|procedure)\b/i.test(heading)))
  )
    return undefined;
  const name = newName();
  return { to: 'skill', path: skillPath(base, name), name, description: descriptionOf(heading, text) };
}

/** Sections of every depth, in the file's order. */
export function allSections({ project, source, setup }: Subject): Section[] {
  return withSubsections(sectionsOf(source, setup.model.tokenizer, project.disk.cache));
}
