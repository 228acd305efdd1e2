// Some lists tell an agent nothing that it does not have: a bare directory tree, the skills and subagents that the
// client lists anyway, and scripts copied from the manifest. A list with remarks of its own is reference, and moves.
import { isListEntry } from '../../analysis/timeline/pieces.ts';
import { plural } from '../../common/format.ts';
import type { Passage } from '../../formats/passages.ts';
import { readSavedText } from '../../formats/saved-text.ts';
import { asData, type Data, fromJson } from '../../formats/values.ts';
import { childPath } from '../../repo/path.ts';
import { jobsIn } from './commands.ts';
import { type Draft, droppingPassages, leavesText, savingOf } from './draft.ts';
import { shareOfOrders, verdictOn } from './judge.ts';
import { linesIn, type Part, partsIn, textAt } from './outline.ts';
import { keptOf } from './remainder.ts';
import type { StartFile, Survey } from './start-files.ts';
import { OTHERS_ARE_LISTED, shortTitle } from './wording.ts';

const LEAST_ENTRIES = 4;
const LEAST_SAVING = 60;
/** With more text than this beside the list, the whole section is better moved to a page. */
const MOST_OTHER_TOKENS = 200;
const TREE_LINE = /^[\s│|├└─`+-]*([\w.@[\]()/-]+)\s*$/;
const ENTRY_NAME = /^\|? ?[*`[]*[/@]?([\w:-]+)[*`\]]*(?:\([^()]*\))? ?(?:[|:：—–]|- |$)/;
const SCRIPT = /^\|? ?`(?:(?:npm|pnpm|yarn|bun) (?:run )?)?([\w:-]+)`[\s|:—–-]*(?:`([^`]+)`)?[\s|]*$/;

interface Restated {
  readonly passages: readonly Passage[];
  readonly what: string;
  readonly reason: string;
  /** A line for the reader of a list that loses only some of its entries. */
  readonly note?: string;
}

/** A tree of names that all exist, with no remark beside any. */
function bareTrees(file: StartFile, { passages }: Part, names: () => ReadonlySet<string>): Restated {
  const trees = passages.filter((passage) => {
    if (passage.kind !== 'code' || !/[├└]/.test(passage.text)) return false;
    const lines = textAt(file.lines, passage)
      .split('\n')
      .slice(2, -1)
      .filter((line) => /\w/.test(line));
    const exists = (line: string): boolean =>
      TREE_LINE.exec(line)?.[1]
        ?.split('/')
        .every((name) => name === '' || names().has(name)) ?? false;
    return lines.length >= LEAST_ENTRIES && lines.every(exists);
  });
  return {
    passages: trees,
    what: 'directory tree',
    reason: 'It only names files and folders, which the agent can list.',
  };
}

function listedEntries({ loads, project }: Survey, file: StartFile, { passages }: Part): Restated {
  const listed = new Set(
    loads.filter(isListEntry).flatMap(({ source = '', text, truncated }) => {
      const { name, description } = project.byId.get(source) ?? {};
      const isDescribed = description && !truncated && text.length > description.length / 2;
      return isDescribed ? name : [];
    }),
  );
  const entries = passages.filter((passage, at) => {
    const { block, text } = passage;
    const hasItems = /^\s/.test(file.lines[(passages[at + 1]?.startLine ?? 0) - 1] ?? '');
    // A step, or a third column, says something that the client's list does not.
    const isEntry =
      block === 'row'
        ? text.split('|').length <= 4
        : /^[-*+]/.test(file.lines[passage.startLine - 1] ?? '') && !hasItems;
    return isEntry && listed.has(ENTRY_NAME.exec(text)?.[1]);
  });
  return {
    // Other agents do not get this client's list.
    passages: file.isShared || entries.length < LEAST_ENTRIES || shareOfOrders(file, entries) > 0.6 ? [] : entries,
    what: 'list of skills or subagents',
    reason: `${project.client.label} already lists these ${plural(entries.length, 'entry', 'entries')} with their descriptions.`,
    note: OTHERS_ARE_LISTED,
  };
}

function copiedScripts(scripts: Data, { passages }: Part): Restated {
  const copied = passages.filter(({ block, text }) => {
    const [, name = '', command] = (block !== 'paragraph' && SCRIPT.exec(text)) || [];
    return (
      Object.hasOwn(scripts, name) &&
      (command ?? scripts[name]) === scripts[name] &&
      jobsIn(`npm run ${name}`).length === 0
    );
  });
  return {
    passages: copied.length < LEAST_ENTRIES ? [] : copied,
    what: 'list of scripts',
    reason: 'It says no more than `package.json` does. The everyday commands stay.',
  };
}

async function scriptsOf({ project, manifests = project.tree }: Survey, base: string): Promise<Data> {
  // A manifest that cannot be read restates nothing.
  const saved = await readSavedText(manifests, childPath(base, 'package.json')).catch(() => undefined);
  return asData(asData(fromJson(saved?.text ?? '')).scripts);
}

export async function restatedDrafts(
  survey: Survey,
  file: StartFile,
  isFree: (line: number) => boolean,
): Promise<Draft[]> {
  const scripts = await scriptsOf(survey, file.base);
  let known: Set<string> | undefined;
  const names = (): Set<string> => (known ??= new Set(survey.project.tree.paths.flatMap((path) => path.split('/'))));
  return partsIn(file.root).flatMap((part) => {
    const found = [bareTrees(file, part, names), listedEntries(survey, file, part), copiedScripts(scripts, part)].find(
      ({ passages }) => passages.length > 0,
    );
    if (!found || !linesIn(part).every(isFree)) return [];
    const kept = keptOf(file, part);
    const edits = droppingPassages(
      file,
      part,
      found.passages.filter((one) => !kept.has(one)),
    );
    const saving = savingOf(file, edits, survey.tokensOf);
    const movesInstead =
      verdictOn(file, part) === 'reference' && part.tokens - saving > Math.max(MOST_OTHER_TOKENS, saving / 2);
    if (saving < LEAST_SAVING || movesInstead || !leavesText(file, edits)) return [];
    const last = part.passages.findLast(({ block }) => block === found.passages[0]?.block);
    if (found.note && last && part.passages.some((one) => one.block === last.block && !edits.has(one.startLine)))
      edits.set(last.endLine, `${edits.has(last.endLine) ? '' : `${file.lines[last.endLine - 1]}\n`}\n${found.note}`);
    return {
      kind: 'restated',
      name: part.title,
      title: `Drop the ${found.what}${part.title && ` under "${shortTitle(part.title)}"`}`,
      reason: found.reason,
      path: file.path,
      line: found.passages[0]?.startLine ?? part.startLine,
      risk: 'low',
      ticked: true,
      lines: new Map([[file, edits]]),
    } satisfies Draft;
  });
}
