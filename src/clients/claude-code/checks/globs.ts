import { groupBy } from '../../../common/collections.ts';
import { unmatched } from '../../../formats/glob-index.ts';
import { type Glob, globMatcher, parseGlobs } from '../../../formats/globs.ts';
import { lineFinder } from '../../../formats/text.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { isInRepository } from '../../../repo/locations.ts';
import { childPath, lastName, pathsBelow } from '../../../repo/path.ts';
import { mayExistLocally } from '../../common/working-copy.ts';
import { coveredFolder, type MemorySource } from '../discovery/memory.ts';
import type { SkillSource } from '../discovery/skills.ts';
import type { Audit } from './audit.ts';

type Scoped = MemorySource | SkillSource;

/** The folder from which some globs run. */
interface Scope {
  readonly folder: string;
  /** Those that match none of its files. */
  readonly dead: ReadonlySet<Glob>;
  /** Names in its paths such as `[id]`. */
  readonly bracketed: ReadonlySet<string>;
}

const BRACKETED = /(?<!\\)\[[^[\]/]+\]/g;

const includes = ({ written }: Glob): boolean => !written.startsWith('!');

/** Why a glob could not match even if the files were there, and how to write it. */
function defectOf({ written }: Glob, { folder, bracketed }: Scope): [why: string, fix: string] | undefined {
  if (written.startsWith('./'))
    return ['a pattern that starts with `./` matches nothing', `Write \`${written.slice(2)}\`.`];
  if (written.startsWith('../'))
    return [
      'a pattern cannot reach above its own folder',
      'Move the file to a `.claude` folder above the files that it is for.',
    ];
  if (/\w\\[\w*]/.test(written))
    return ['a backslash is an escape, not a separator', `Write \`${written.replaceAll('\\', '/')}\`.`];
  if (/[@+?*!]\([^()]*\|/.test(written))
    return ['patterns are those of `.gitignore`, where `(a|b)` is plain text', 'Use braces, as in `{a,b}`.'];
  if (folder !== '' && written.startsWith(`${folder}/`))
    return [
      `its patterns start from \`${folder}/\`, not from the root`,
      `Write \`${written.slice(folder.length + 1)}\`.`,
    ];
  const name = written.match(BRACKETED)?.find((found) => bracketed.has(found));
  if (name === undefined) return undefined;
  return [`\`${name}\` stands for one character, not for that name`, `Write \`*\` in place of \`${name}\`.`];
}

function globLine({ raw }: Scoped, { written }: Glob): number {
  const from = raw.search(/^paths:/m);
  // One glob can be the beginning or the end of another, and YAML may double its backslashes.
  const pattern = written.replace(/\W/g, (mark) => (mark === '\\' ? '\\\\+' : `\\${mark}`));
  return lineFinder(raw)(from + Math.max(0, raw.slice(from).search(new RegExp(`(?<![\\w/*!.])${pattern}(?![\\w/*])`))));
}

/** Enough to tell whether an exclusion has any effect. */
const MOST_SAMPLES = 200;

/** As in `.gitignore`, a `!` takes back only what an earlier glob matched at the very same level. */
function* idleExclusions(source: Scoped, paths: readonly string[]): Iterable<FindingDraft> {
  const { globs } = source;
  const isWanted = globMatcher(globs.filter(includes));
  for (const glob of globs.filter((each) => !includes(each)).slice(0, MOST_SAMPLES)) {
    const { written } = glob;
    const isMeant = globMatcher(parseGlobs(written.slice(1)));
    const example = ({ patterns: [pattern = ''] }: Glob): string => pattern.replace(/^!/, '').replace(/\*+/g, 'x');
    // Dependencies and build output are not among the paths, so files are made up for them.
    const madeUp = globs.filter(includes).map((other) => `${example(glob)}/${lastName(example(other))}`);
    const isSample = (path: string): boolean => Boolean(isMeant(path) && isWanted(path));
    const samples = [...paths, ...(written.endsWith('/**') ? madeUp : [])].filter(isSample).slice(0, MOST_SAMPLES);
    if (samples.length === 0 || !samples.every(globMatcher(globs))) continue;
    const others = globs.filter((other) => other !== glob);
    const working = [written, `${written.replace(/\/(\*\*)?$/, '')}/**/*`].find(
      (candidate) => !samples.some(globMatcher([...others, ...parseGlobs(candidate)])),
    );
    yield {
      ...at(source, globLine(source, glob)),
      code: 'glob-excludes-nothing',
      severity: 'warning',
      subject: written,
      ...(working !== undefined && glob === globs.at(-1) && { replacement: working }),
      message: `\`${written}\` excludes nothing: a \`!\` takes back a file only from an earlier glob for files, and a folder only from one for folders.`,
      fix: working
        ? `Write \`${working}\`, as the last glob.`
        : 'End the other globs in a file type, as in `src/**/*.ts`, or list only the folders that you want.',
    };
  }
}

async function* checkSource(audit: Audit, source: Scoped, scope: Scope): AsyncIterable<FindingDraft> {
  const { folder, dead } = scope;
  const globs = source.globs.filter(includes);
  const isDead = globs.every((glob) => dead.has(glob));
  const verb = source.kind === 'skill' ? 'the skill is not listed' : 'the rule does not load';
  for (const glob of globs.filter((candidate) => dead.has(candidate))) {
    const { written } = glob;
    const about = {
      ...at(source, globLine(source, glob)),
      subject: written,
      stake: isDead && glob === globs[0] ? audit.stake('never-loads', source.body) : undefined,
    };
    const [why, fix] = defectOf(glob, scope) ?? [];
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
    if (!(isDead || namesAFolder) || (await mayExistLocally(audit.project, `${example}/x`))) continue;
    yield {
      ...about,
      code: 'glob-no-match',
      severity: isDead ? 'warning' : 'info',
      message: `No file matches \`${written}\`${isDead ? `, so ${verb} until one is made` : '. Other globs in this file do match'}.`,
      fix: 'Point it at where the files are now, or remove it.',
    };
  }
}

export async function* checkGlobs(audit: Audit): AsyncIterable<FindingDraft> {
  const { project, setup, memory, skills, availabilityFor } = audit;
  const scoped: Scoped[] = [
    ...memory.filter(
      (source) => /(^|\/)\.claude\/rules\//.test(source.path) && availabilityFor(source).when === 'path',
    ),
    ...skills.filter((source) => source.folder === setup.cwd && availabilityFor(source).listed === 'path'),
  ];
  const withGlobs = scoped.filter(({ path, globs }) => isInRepository(path) && globs.length > 0);
  for (const [folder, sources] of groupBy(withGlobs, coveredFolder)) {
    const paths = pathsBelow(project.tree, folder);
    const dead = unmatched(
      sources.flatMap(({ globs }) => globs.filter(includes)),
      (glob) => [glob],
      paths,
    );
    const bracketed = new Set(
      dead.size > 0 ? paths.flatMap((path) => (path.includes('[') && path.match(BRACKETED)) || []) : [],
    );
    for (const source of sources) {
      yield* checkSource(audit, source, { folder, dead, bracketed });
      if (!source.globs.every(includes)) yield* idleExclusions(source, paths);
    }
  }
}
