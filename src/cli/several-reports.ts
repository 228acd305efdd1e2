// `report` with several sources. They are read one after the other, so that memory holds one repository at a time.
import { basename, dirname, resolve } from 'node:path';
import { code } from '../common/format.ts';
import { InputError } from '../repo/input-error.ts';
import { GIT } from '../repo/node/open.ts';
import { bodyOf } from '../share/comparison.ts';
import { passGate } from '../share/gate/gate.ts';
import { markdownSentence } from '../share/markdown.ts';
import { figuresOf, planSaving } from '../share/report/repository-figures.ts';
import {
  describeRows,
  remarkOn,
  type RepositoryRow,
  rowsTable,
  type SortKey,
  sortRows,
} from '../share/report/repository-rows.ts';
import { linesOf } from './comparison-text.ts';
import { openInCheckout } from './enclosing-checkout.ts';
import { loadSession } from './load-session.ts';
import { audienceOf, type SharedOptions } from './shared-options.ts';
import { EXIT_STATUS, plain, print, printError, printJson } from './terminal.ts';

const TABLE_VERSION = 1;

/** A whole path spells out the user's folders, so a name has its parent only where it would not be unique. */
function namesOf(sources: readonly string[]): string[] {
  const names = sources.map((source) => (source.startsWith(GIT) ? source : basename(resolve(source), '.zip')));
  return names.map((name, index) =>
    names.indexOf(name) === names.lastIndexOf(name) || name.startsWith(GIT)
      ? name
      : `${basename(dirname(resolve(sources[index] ?? '')))}/${name}`,
  );
}

async function rowOf(name: string, source: string, options: SharedOptions): Promise<RepositoryRow> {
  let row: RepositoryRow = { name };
  try {
    const { tree, folder } = await openInCheckout(source);
    const owned = await loadSession(tree, options, folder);
    const { project, scenario } = await passGate(owned, audienceOf(options));
    row = { name, ...(await figuresOf(project, scenario)) };
    return { ...row, planSaves: await planSaving(owned.project, owned.scenario) };
  } catch (error) {
    const { message } = error as Error;
    printError(message.includes(source) ? message : `${source}: ${message}`);
    process.exitCode = EXIT_STATUS.badInput;
    return { ...row, error: source.includes('/') ? message.replaceAll(source, name) : message };
  }
}

export async function reportSeveral(
  sources: readonly string[],
  options: SharedOptions & { sort?: SortKey },
): Promise<void> {
  if (options.html !== undefined)
    throw new InputError('--html takes one source. For several, use --markdown or --json, or drop them on the app.');
  const found: RepositoryRow[] = [];
  for (const [index, name] of namesOf(sources).entries()) found.push(await rowOf(name, sources[index] ?? '', options));
  if (options.json)
    return printJson({ version: TABLE_VERSION, repositories: options.sort ? sortRows(found, options.sort) : found });

  const rows = sortRows(found, options.sort ?? 'start');
  const [answer, detail] = describeRows(rows);
  const remarks = rows.filter(remarkOn).map((row) => `${code(row.name)}: ${remarkOn(row)}`);
  const parts = options.markdown
    ? [
        `**${answer}** ${markdownSentence(detail)}`,
        bodyOf(rowsTable(rows), Infinity),
        remarks.map((remark) => `- ${markdownSentence(remark)}`).join('\n'),
      ]
    : [plain(`${answer} ${detail}`), linesOf(rowsTable(rows), Infinity).join('\n'), remarks.map(plain).join('\n')];
  print(
    parts
      .map((part) => part.trim())
      .filter(Boolean)
      .join('\n\n'),
  );
}
