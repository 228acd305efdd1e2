import { type FrontmatterKey, parseFrontmatter, setKey } from '../../../formats/frontmatter.ts';
import { parseGlobs } from '../../../formats/globs.ts';
import { linesOf } from '../../../formats/saved-text.ts';
import { topicGlobs } from '../../../formats/subject-files.ts';
import type { Recipe, RefactorOptions, Rewrite, Subject, Suggestion } from '../../../model/refactor.ts';
import { importsPath } from '../../../model/source.ts';
import { changeableText, matchingGlobs } from '../../common/guards.ts';
import { coveredFolder } from '../discovery/memory.ts';
import { MEANT_TO_SCOPE } from '../session/memory/start-memory.ts';
import { allSections, rulesThatStay } from './section-moves.ts';

/** `paths`, or the key that was meant to be. */
function scopingKey({ source: { frontmatter } }: Subject): FrontmatterKey | undefined {
  const keys = frontmatter.keys.filter(({ name }) => MEANT_TO_SCOPE.test(name));
  return keys.find(({ name }) => name === 'paths') ?? keys[0];
}

const writtenGlobs = (value: unknown): string[] => parseGlobs(value).map(({ written }) => written);

function suggest(subject: Subject, given: RefactorOptions): Suggestion {
  const { project, source } = subject;
  const key = scopingKey(subject);
  const value = key && (source.frontmatter.data[key.name] ?? key.written.replace(/^\[|\]$|["']/g, ''));
  const mended = writtenGlobs(value).map((glob) => glob.replace(/^(!?)\.\//, '$1'));
  const [title] = allSections(subject);
  const base = coveredFolder(source);
  const guessed = title ? topicGlobs(project.tree, base, title) : [];
  // A guess is offered only if every standing rule in the file is about those very files.
  const whole = { startLine: 1, endLine: Infinity };
  const isSafe =
    rulesThatStay(project, source, whole, { to: 'rule', path: source.path, globs: guessed }, base).count === 0;
  const globs = mended.length > 0 || !isSafe ? mended : guessed;
  return { options: { globs: given.globs ?? globs.join(', ') } };
}

/** Only the key's name changes, so the value keeps its layout and its comments. */
function renamed(saved: string, { name, line }: FrontmatterKey): string {
  const { mark, lines } = linesOf(saved);
  return mark + lines.map((text, index) => (index === line - 1 ? `paths${text.slice(name.length)}` : text)).join('');
}

async function rewrite(subject: Subject, options: RefactorOptions): Promise<Rewrite> {
  const { project, source, path } = subject;
  const saved = await changeableText(project.tree, path);
  const { globs, matches } = matchingGlobs(project.tree, coveredFolder(source), options.globs);
  const key = scopingKey(subject);
  const light = key ? renamed(saved, key) : saved;
  const isImported = project.sources.some((other) => importsPath(other, source.path));
  const suffices = writtenGlobs(parseFrontmatter(light).data.paths).join() === globs.join();
  return {
    edits: { [path]: suffices ? light : setKey(saved, 'paths', globs, key?.name) },
    target: source.path,
    // An import would go on loading it at start.
    moves: isImported ? [{ from: path, to: path, dropsImports: true }] : [],
    outcome: `It loads when ${matches} is read.${isImported ? ' Imports of it become plain mentions.' : ''}`,
    cautions: source.frontmatter.data.alwaysApply === true ? ['Its `alwaysApply: true` asks for every session.'] : [],
  };
}

export const scopeRule: Recipe = { suggest, rewrite };
