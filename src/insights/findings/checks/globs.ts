import { childPath } from '../../../repo/path.ts';
import { indexGlobs } from '../../../sources/glob-index.ts';
import type { Glob } from '../../../sources/globs.ts';
import type { MemorySource } from '../../../sources/memory.ts';
import { below, foldersDownTo, isInRepository } from '../../../sources/place.ts';
import type { SkillSource } from '../../../sources/skills.ts';
import { lineFinder } from '../../../sources/text.ts';
import { holdsWholeRepository, mayExistLocally } from '../absence.ts';
import { at, type Audit, type Draft } from '../audit.ts';
import { coveredFolder } from '../section-moves.ts';

type Scoped = MemorySource | SkillSource;

const includes = ({ written }: Glob): boolean => !written.startsWith('!');

/** The globs that match none of the paths. Those that have matched leave the index, so most paths cost a look-up. */
function unmatched(globs: readonly Glob[], paths: readonly string[]): Set<Glob> {
  const pending = new Set(globs);
  let [match, indexed] = [indexGlobs(globs, (glob) => [glob]), globs.length];
  let wasted = 0;
  for (const path of paths) {
    if (pending.size === 0) break;
    for (const { item } of match(path)) if (!pending.delete(item)) wasted++;
    if (wasted > indexed) [match, indexed, wasted] = [indexGlobs([...pending], (glob) => [glob]), pending.size, 0];
  }
  return pending;
}

function pathsByFolder(paths: readonly string[], folders: Iterable<string>): Map<string, readonly string[]> {
  const nested = new Map([...folders].flatMap((folder) => (folder === '' ? [] : [[folder, [] as string[]]])));
  for (const path of nested.size > 0 ? paths : []) {
    for (const folder of foldersDownTo(path)) nested.get(folder)?.push(below(folder, path) ?? '');
  }
  return new Map<string, readonly string[]>([...nested, ['', paths]]);
}

/** Why a glob could not match even if the files were there, and how to write it. */
function defectOf({ written }: Glob, folder: string, paths: readonly string[]): [why: string, fix: string] | undefined {
  if (written.startsWith('./'))
    return ['a pattern that starts with `./` matches nothing', `Write \`${written.slice(2)}\`.`];
  if (written.startsWith('../'))
    return [
      'a pattern cannot reach above its own folder',
      'Move the file to a `.claude` folder above the files that it is for.',
    ];
  if (/\w\\[\w*]/.test(written))
    return ['a backslash is an escape, not a separator', `Write \`${written.replaceAll('\\', '/')}\`.`];
  if (/[@+?*!]\([^)]*\|/.test(written))
    return ['patterns are those of `.gitignore`, where `(a|b)` is plain text', 'Use braces, as in `{a,b}`.'];
  if (folder !== '' && written.startsWith(`${folder}/`))
    return [
      `its patterns start from \`${folder}/\`, not from the root`,
      `Write \`${written.slice(folder.length + 1)}\`.`,
    ];
  const bracketed = /(?<!\\)\[[^\]/]+\]/.exec(written)?.[0];
  if (bracketed === undefined || !paths.some((path) => path.includes(bracketed))) return undefined;
  return [`\`${bracketed}\` stands for one character, not for that name`, `Write \`*\` in place of \`${bracketed}\`.`];
}

function* checkSource(
  audit: Audit,
  source: Scoped,
  folder: string,
  paths: readonly string[],
  dead: Set<Glob>,
): Iterable<Draft> {
  const globs = source.globs.filter(includes);
  const isDead = globs.every((glob) => dead.has(glob));
  const verb = source.kind === 'skill' ? 'the skill is not listed' : 'the rule does not load';
  const lineAt = lineFinder(source.raw);
  for (const glob of globs.filter((candidate) => dead.has(candidate))) {
    const { written } = glob;
    const about = {
      ...at(source, lineAt(source.raw.indexOf(written, source.raw.indexOf('paths')))),
      subject: written,
      stake: isDead && glob === globs[0] ? audit.stake('never-loads', source.body) : undefined,
    };
    const [why, fix] = defectOf(glob, folder, paths) ?? [];
    if (why && fix) {
      yield {
        ...about,
        code: 'glob-unmatchable',
        severity: 'error',
        message: `\`${written}\` fails because ${why}, so ${verb} for those files.`,
        fix,
      };
      continue;
    }
    // Beside globs that do match, a spare file type is foresight, but a folder that is not there is a stale path.
    const namesAFolder = /^[^*?{[]+\//.test(written);
    const example = childPath(folder, (glob.patterns[0] ?? '').replace(/^\/|\/$/g, '').replace(/\*+/g, 'x'));
    if (!(isDead || namesAFolder) || !holdsWholeRepository(audit) || mayExistLocally(audit, `${example}/x`)) continue;
    yield {
      ...about,
      code: 'glob-no-match',
      severity: isDead ? 'warning' : 'info',
      message: `No file matches \`${written}\`${isDead ? `, so ${verb} until one is made` : '. Other globs in this file do match'}.`,
      fix: 'Point it at where the files are now, or remove it.',
    };
  }
}

export function* checkGlobs(audit: Audit): Iterable<Draft> {
  const { project, setup, memory, skills, verdictOf } = audit;
  const scoped: Scoped[] = [
    ...memory.filter((source) => /(^|\/)\.claude\/rules\//.test(source.path) && verdictOf(source).when === 'path'),
    ...skills.filter((source) => source.folder === setup.cwd && verdictOf(source).listed === 'path'),
  ];
  const byFolder = new Map<string, Scoped[]>();
  for (const source of scoped.filter(({ path, globs }) => isInRepository(path) && globs.length > 0)) {
    const folder = coveredFolder(source);
    if (!byFolder.get(folder)?.push(source)) byFolder.set(folder, [source]);
  }
  for (const [folder, paths] of pathsByFolder(project.tree.paths, byFolder.keys())) {
    const sources = byFolder.get(folder) ?? [];
    const dead = unmatched(
      sources.flatMap(({ globs }) => globs.filter(includes)),
      paths,
    );
    for (const source of sources) yield* checkSource(audit, source, folder, paths, dead);
  }
}
