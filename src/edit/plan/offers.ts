// What only the owner can decide: these changes delete text, or change when the agent picks a skill.
import { isListEntry } from '../../analysis/timeline/pieces.ts';
import { code, listOf, plural } from '../../common/format.ts';
import type { Passage } from '../../formats/passages.ts';
import { readSavedText } from '../../formats/saved-text.ts';
import { totalTokens } from '../../model/categories.ts';
import { type DocumentSource, isDocument, isSkill } from '../../model/source.ts';
import { isInRepository } from '../../repo/locations.ts';
import { type Draft, dropping, droppingPassages, leavesText, type LineEdits } from './draft.ts';
import { topicFor } from './judge.ts';
import { extentOf, linesIn, type Part, partsIn } from './outline.ts';
import { countRules } from './remainder.ts';
import type { StartFile, Survey } from './start-files.ts';
import { shortTitle } from './wording.ts';

const DELETING = { risk: 'high', ticked: false } as const;
const LEAST_TOKENS = 100;
const LONG_DESCRIPTION_CHARS = 400;
const LEAST_LIST_SAVING = 200;
/** People start these by hand, and rarely want an agent to. */
const STARTED_BY_HAND = /(?:^|[-:])(?:deploy|release|publish|rollback)(?:$|-)/;
/** The marks, and a link's text, before the name that an entry is about. */
const ENTRY_OPENING = /^[|\s*`/]*(?:\[[^\]]*\]\()?$/;

function historyDrafts(file: StartFile, part: Part): Draft[] {
  if (topicFor(part) !== 'history') return part.children.flatMap((child) => historyDrafts(file, child));
  const parts = partsIn(part);
  const edits = dropping([extentOf(part)]);
  const isNeeded = countRules(file, parts) > 0 || linesIn(extentOf(part)).some((line) => file.importLines.has(line));
  if (isNeeded || totalTokens(parts) < LEAST_TOKENS || !leavesText(file, edits)) return [];
  return [
    {
      ...DELETING,
      kind: 'delete-section',
      name: part.title,
      title: `Delete "${shortTitle(part.title)}"`,
      reason: 'It records what was done or is planned, which git and the issue tracker keep better.',
      path: file.path,
      line: part.startLine,
      lines: new Map([[file, edits]]),
    },
  ];
}

function generatedDrafts(file: StartFile): Draft[] {
  return file.generated.flatMap((block) => {
    const edits = dropping([block]);
    const rules = [...file.rules].flatMap(([{ startLine }, found]) => (edits.has(startLine) ? found : [])).length;
    if (!leavesText(file, edits)) return [];
    return {
      ...DELETING,
      kind: 'delete-generated',
      name: block.name,
      title: `Delete the generated block ${code(block.name)}`,
      reason: `A tool wrote it, and will again unless that is switched off.${rules > 0 ? ` It holds ${plural(rules, 'standing rule')}.` : ''}`,
      path: file.path,
      line: block.startLine,
      lines: new Map([[file, edits]]),
    } satisfies Draft;
  });
}

/** Whether a passage is an entry about that one name, so that nothing else goes with it. */
function isAbout({ block, text }: Passage, name: string): boolean {
  const names = text.match(/`[^`]+`|\]\(/g) ?? [];
  return block !== 'paragraph' && (names.length <= 1 || ENTRY_OPENING.test(text.slice(0, text.indexOf(name))));
}

/** Entries of lists and tables, and single commands, about what the findings say is gone. */
function staleDrafts(survey: Survey, file: StartFile, isFree: (line: number) => boolean): Draft[] {
  const edits: LineEdits = new Map();
  const gone: string[] = [];
  const findings = survey.gone.filter(({ source }) => source === file.source.id);
  for (const part of findings.length > 0 ? partsIn(file.root) : []) {
    const stale = new Set<Passage>();
    for (const { line = 0, subject = '' } of findings) {
      const passage = part.passages.find(({ startLine, endLine }) => startLine <= line && line <= endLine);
      if (!passage || passage.kind === 'heading' || file.rules.has(passage) || !linesIn(passage).every(isFree))
        continue;
      const isCode = passage.kind === 'code';
      const around = file.lines.slice(line - 2, line).join('\n');
      if (isCode ? /\\$|&&|[|;]/m.test(around) : !isAbout(passage, subject)) continue;
      if (isCode && passage.endLine - passage.startLine > 2) edits.set(line, null);
      else stale.add(passage);
      gone.push(subject);
    }
    droppingPassages(file, part, [...stale], edits);
  }
  if (gone.length === 0 || !leavesText(file, edits)) return [];
  return [
    {
      ...DELETING,
      kind: 'delete-stale',
      name: '',
      title: `Delete ${plural(gone.length, 'entry', 'entries')} about things that no longer exist`,
      reason: `The repository lacks ${listOf(gone.map(code), 3)}.`,
      path: file.path,
      line: [...edits.keys()].reduce((a, b) => Math.min(a, b)),
      lines: new Map([[file, edits]]),
    },
  ];
}

export function deletionDrafts(survey: Survey, file: StartFile, isFree: (line: number) => boolean): Draft[] {
  return file.role === 'document'
    ? []
    : [...historyDrafts(file, file.root), ...generatedDrafts(file), ...staleDrafts(survey, file, isFree)];
}

/** What a description says first, and its first sentence on when to use it, without its examples. */
function shortened(description: string): string {
  const [lead = ''] = description.split(/(?:\\n|\s)*(?:Examples?:|<example>)/);
  const [first = '', ...rest] = lead.split(/(?<=[.!?]) +(?=\p{Lu})|(?<=。)|\n+/u);
  return [
    first,
    ...rest
      .filter((sentence) => /\b(?:use|trigger|invoke)\w*\b.*\b(?:when|for|after|before|on)\b/i.test(sentence))
      .slice(0, 1),
  ].join(' ');
}

export async function listDrafts({
  project,
  loads,
  places,
  files,
  isPersonal,
  unused,
  tokensOf,
}: Survey): Promise<Draft[]> {
  const entries: { source: DocumentSource; tokens: number; text: string; path: string; saved: string }[] = [];
  for (const { source: id = '', tokens, text } of loads.filter(isListEntry)) {
    const source = project.byId.get(id);
    if (!source || !isDocument(source)) continue;
    const path = isInRepository(source.path) ? project.tree.realPath(source.path) : undefined;
    if (path === undefined || isPersonal(source.path) || isPersonal(path) || source.frontmatter.status !== 'read')
      continue;
    const saved = await readSavedText(project.tree, path);
    if (saved?.isExact) entries.push({ source, tokens, text, path, saved: saved.text });
  }

  const manual = places?.skill?.manual;
  const drafts = entries.flatMap(({ source, tokens, path, saved }): Draft[] => {
    const { id, name, userInvocable } = source;
    const reason =
      unused?.get(id) ?? (STARTED_BY_HAND.test(name) ? 'Its name suggests that people start it by hand.' : undefined);
    if (!manual || reason === undefined || !isSkill(source) || userInvocable === false) return [];
    const isCalledFor =
      project.sources.some(({ skills }) => skills?.includes(name)) ||
      (!unused?.has(id) && files.some((file) => file.saved.includes(`/${name}`)));
    if (isCalledFor) return [];
    const [key, value] = manual;
    const title = `Make the skill ${code(name)} manual`;
    return [
      {
        kind: 'manual-skill',
        name,
        title,
        reason: `${reason} It would load only when someone names it.`,
        path,
        line: 1,
        risk: 'medium',
        ticked: false,
        keys: [{ path, saved, key, value }],
        alsoSaves: tokens,
      },
    ];
  });

  const long = entries.flatMap(({ source: { frontmatter }, text, path, saved }) => {
    const { description } = frontmatter.data;
    if (typeof description !== 'string' || Math.min(description.length, text.length) < LONG_DESCRIPTION_CHARS)
      return [];
    const value = shortened(description);
    const saving = tokensOf(description.slice(0, text.length)) - tokensOf(value);
    return value.length > 40 && value.length < description.length * 0.7
      ? { path, saved, key: 'description', value, saving }
      : [];
  });
  const alsoSaves = long.reduce((sum, { saving }) => sum + saving, 0);
  if (!long[0] || alsoSaves < LEAST_LIST_SAVING) return drafts;
  return [
    ...drafts,
    {
      kind: 'shorten-description',
      name: '',
      title: `Shorten ${plural(long.length, 'long description')} of skills and subagents`,
      reason:
        'Each keeps its first sentence and the one that says when to use it. The agent picks by these, so read them first.',
      path: long[0].path,
      line: 1,
      risk: 'high',
      ticked: false,
      keys: long,
      alsoSaves,
    },
  ];
}
