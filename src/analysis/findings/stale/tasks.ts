import { groupBy } from '../../../common/collections.ts';
import { memoize } from '../../../common/memoize.ts';
import { likelyMeant } from '../../../common/spelling.ts';
import { READ_TASKS, runnerOf, type TaskRunner } from '../../../formats/tasks.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { below } from '../../../repo/locations.ts';
import { parentPath } from '../../../repo/path.ts';
import { isInUse, MOST_MISSING, PLACEHOLDER, surroundingsIn, type Texts } from './texts.ts';

/** At the start of a code span, of a line or of a chained command, and with no flag that could lead to another package. */
const CALL =
  /(?=[mnpyb])(?<=`|^[ \t]{0,20}(?:\$ )?|&& )(make|npm run|pnpm run|(?:pnpm|yarn|bun)(?: run)?(?= [\w-]+:)) (\w[\w:.-]*)(?=`|[ \t]*\r?$| +[#&-]| [A-Z_]+=)/gm;
const NO_SHELL = /^`+(?!(?:ba|z)?sh\b|shell|console)\w/;
/** Past this many, reading them all to prove that a name is in none takes too long. */
const MOST_MANIFESTS = 500;

export async function* missingTasks({ project, documents }: Texts): AsyncIterable<FindingDraft> {
  const { tree, disk } = project;
  const manifests = memoize((runner: TaskRunner) => tree.paths.filter((path) => runnerOf(path) === runner));
  const namesIn = memoize(async (path: string) => {
    const read = READ_TASKS[runnerOf(path) ?? 'npm'];
    return disk.cache.parsed((await disk.read(path)) ?? '', read).names;
  });
  /** A text often means a package without naming it, so a name counts wherever it is defined. */
  async function mayHave(paths: readonly string[], name: string): Promise<boolean> {
    for (const path of paths) if ((await namesIn(path))?.includes(name) ?? true) return true;
    return false;
  }

  for (const source of documents.filter(
    ({ plugin, raw }) => plugin === undefined && /make |npm |yarn |bun /.test(raw),
  )) {
    const surroundingsAt = surroundingsIn(project, source);
    const byName = groupBy(source.raw.matchAll(CALL), ([, , name = '']) => name);
    for (const [name, calls] of [...byName].slice(0, MOST_MISSING)) {
      const [{ 0: written, 1: program, index }] = calls;
      const runner = program === 'make' ? 'make' : 'npm';
      const all = manifests(runner);
      const above = all.filter((path) => below(parentPath(path), source.path) !== undefined);
      if (above.length === 0 || all.length > MOST_MANIFESTS || PLACEHOLDER.test(name) || name.endsWith(':')) continue;
      if (await mayHave([...above, ...all], name)) continue;
      const around = surroundingsAt(index);
      if (!around || !isInUse(around, written)) continue;
      const { kind, text } = around.passage;
      if (
        kind === 'code'
          ? NO_SHELL.test(text) || /\bgit clone\b|--if-present|\|\|/.test(text)
          : !text.includes(`\`${written}`)
      )
        continue;
      const meant = likelyMeant(
        name,
        (await Promise.all(above.map(namesIn))).flatMap((names) => names ?? []),
      );
      const replacement = meant && `${program} ${meant}`;
      yield {
        ...at(source, around.line),
        code: 'script-missing',
        severity: 'warning',
        subject: written,
        replacement,
        message: `No ${runner === 'make' ? 'Makefile has a target' : '`package.json` has a script'} named \`${name}\`, so \`${written}\` fails.`,
        fix: replacement ? `Write \`${replacement}\`.` : 'Name the command that does this now, or remove it.',
      };
    }
  }
}
