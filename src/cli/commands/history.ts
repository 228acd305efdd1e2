import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { describeEnd, describeHistory, type History } from '../../analysis/history/history.ts';
import { historyOutline } from '../../analysis/history/outline.ts';
import { readSince } from '../../analysis/history/since.ts';
import { firstParents, readHistory, type WalkOptions } from '../../analysis/history/walk.ts';
import { LAYOUTS } from '../../clients/registry.ts';
import { withoutMarks } from '../../common/format.ts';
import { releaseLabel } from '../../model/client.ts';
import { describeGaps } from '../../model/gap.ts';
import type { Clone } from '../../repo/git/clone.ts';
import { treeOfCommit } from '../../repo/git/commit-folder.ts';
import { InputError } from '../../repo/input-error.ts';
import { cloneAround, commitNamed } from '../../repo/node/git/clone.ts';
import { GIT } from '../../repo/node/open.ts';
import { isFolder } from '../../repo/node/read-file.ts';
import { bodyOf } from '../../share/comparison.ts';
import { sharedHistory } from '../../share/gate/history.ts';
import { markdownSentence, markdownText } from '../../share/markdown.ts';
import { linesOf } from '../comparison-text.ts';
import { locate } from '../enclosing-checkout.ts';
import { loadSession, loadSessionWithSteps } from '../load-session.ts';
import { addHtmlOptions, addSharedOptions, audienceOf, type SharedOptions } from '../shared-options.ts';
import { EXIT_STATUS, plain, print, printError, printJson } from '../terminal.ts';

const HISTORY_VERSION = 1;
const ROWS_SHOWN = 20;

interface Options extends SharedOptions {
  readonly since?: string;
  readonly all?: boolean;
}

export function define(command: Command): void {
  addSharedOptions(command)
    .argument('[source]', 'a folder in a git clone, or git:REF', '.')
    .option('--since <when>', 'start after a date (2026-03-01), an age (3 months), or a commit or tag')
    .option('--all', 'list every commit that changes the figure')
    .addOption(new Option('--json', 'print every such commit as JSON').conflicts('markdown'))
    .option('--markdown', 'print Markdown');
  addHtmlOptions(command).action(run);
}

async function run(source: string, options: Options): Promise<void> {
  const { spec, from, folder } = locate(source);
  const [root, ref] = spec.startsWith(GIT) ? [from, spec.slice(GIT.length)] : [spec];
  if (existsSync(root) && !isFolder(root))
    throw new InputError(`${source} is a file, and has no history. Give the folder of a git clone.`);
  const { clone, below } = await cloneAround(root, ref);
  const name = basename(resolve(root));
  const tree = await treeOfCommit(`${GIT}${clone.tip}`, clone, clone.tip, LAYOUTS, below);
  if (below !== '' && tree.children('').length === 0)
    throw new InputError(`${source} is not committed in the clone around it, so it has no history.`);

  const { project, scenario } = await loadSession(tree, options, folder);
  const isTooOld = options.since === undefined ? undefined : await sinceTest(options.since, clone, root);
  const history = await readHistory(project, scenario, clone, { below, isTooOld });
  if (history.end?.code === 'unreadable') process.exitCode = EXIT_STATUS.badInput;
  // Where the output is a file, a pipe or a log, someone should still learn that it stops short.
  if (describeEnd(history) && (options.json ?? options.html ?? process.exitCode))
    printError(withoutMarks(describeEnd(history)));

  if (options.html !== undefined) {
    const owned = await loadSessionWithSteps({ ...tree, name }, options, folder);
    return (await import('../html.ts')).writeHtml(options.html, { ...owned, history }, options.includePersonal);
  }
  const shared = await sharedHistory(history, project, audienceOf(options));
  const { client } = project;
  const model = project.configure(scenario).model.id;
  if (options.json)
    return printJson({ version: HISTORY_VERSION, client: client.version, clientId: client.id, name, model, ...shared });
  const basis = `${releaseLabel(client)}. First-parent commits, as committed. Tokens are estimates.`;
  const format = options.markdown ? historyMarkdown : historyText;
  print(format(name, shared, basis, options.all ? Infinity : ROWS_SHOWN));
}

async function sinceTest(since: string, clone: Clone, root: string): Promise<WalkOptions['isTooOld']> {
  const moment = readSince(since);
  if (moment !== undefined) return ({ date }) => Date.parse(date) < moment;
  const id = commitNamed(root, since);
  if (id === undefined)
    throw new InputError(`For --since, "${since}" is not a date (2026-03-01), an age (3 months) or a commit.`);
  for await (const { commit } of firstParents(clone)) if (commit === id) return (one) => one.commit === id;
  throw new InputError(`For --since, ${since} is not among this branch's first-parent commits. Give a date instead.`);
}

function remarksOn(history: History): string[] {
  const gaps = describeGaps(history.newest?.gaps ?? []);
  return [describeHistory(history)[1], describeEnd(history), gaps].filter(Boolean);
}

function historyText(name: string, history: History, basis: string, most: number): string {
  return [
    [plain(`History of ${name}`)],
    [describeHistory(history)[0], ...remarksOn(history)].map(plain),
    ...historyOutline(history).map((table) => [
      table.title,
      ...linesOf(table, most, '--all').map((line) => `  ${line}`),
    ]),
    [basis],
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function historyMarkdown(name: string, history: History, basis: string, most: number): string {
  return [
    `# History of ${markdownText(name)}`,
    `**${describeHistory(history)[0]}** ${remarksOn(history).map(markdownSentence).join(' ')}`,
    ...historyOutline(history).flatMap((table) => [`## ${table.title}`, bodyOf(table, most)]),
    `<sub>${basis}</sub>`,
  ].join('\n\n');
}
