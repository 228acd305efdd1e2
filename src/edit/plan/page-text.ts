// What a page is called, what it holds, and which subjects its pointer can name.
import { relocateImports, relocateLinks } from '../../formats/relocate.ts';
import { fittedTo } from '../../formats/saved-text.ts';
import { parentPath } from '../../repo/path.ts';
import type { Cut } from './cuts.ts';
import { THEMATIC_BREAK } from './draft.ts';
import { bodyOf, LABEL_LEVEL, lineageOf, type Part, partsIn, plainTitle, textAt } from './outline.ts';
import { closingOf } from './remainder.ts';
import type { StartFile, Survey } from './start-files.ts';
import { topicOf } from './topics.ts';
import { shortTitle } from './wording.ts';

const MOST_SUBJECTS = 8;
export const ASIDES = ['background', 'examples'] as const;

export function slugOf(title: string): string {
  const words =
    shortTitle(title)
      .toLowerCase()
      .replace(/['’]/g, '')
      .normalize('NFC')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const slug = words.slice(0, 5).join('-').slice(0, 40).replace(/-$/, '');
  // Agents load a file with one of these names by themselves.
  return /^(?:|agents|claude|gemini|readme|skill)$/.test(slug) ? `${slug || 'project'}-notes` : slug;
}

/** The text of some lines, fit for a file in another folder. */
export function movedText({ project: { tree } }: Survey, file: StartFile, text: string, target: string): string {
  const move = { tree, from: parentPath(file.path), to: parentPath(target) };
  return fittedTo(file.lineEnd, `${relocateImports(relocateLinks(text, move), move, 'memory')}\n`);
}

/** Parts that go to one page, under the part whose heading gets the pointer. */
export interface Group {
  readonly head: Part;
  readonly cuts: readonly Cut[];
}

/** A heading such as "Why" or "Example", or a bold line, means little without the heading above it. */
export function isSubject({ level, title }: Part): boolean {
  return level < LABEL_LEVEL && !ASIDES.some((aside) => aside === topicOf(title));
}

/** The parts as a page. Their headings rise so that the first is its title. */
export function pageText(file: StartFile, { head, cuts }: Group, title: string): string {
  const shown = new Set(cuts.flatMap(({ part }) => lineageOf(part)));
  const blocks = partsIn(head).flatMap((part) => {
    const cut = cuts.find((one) => one.part === part);
    if (!shown.has(part)) return [];
    const depth = lineageOf(part).indexOf(head) + 1;
    const isKeptAsItIs = part.level === LABEL_LEVEL && part !== head;
    const heading = isKeptAsItIs
      ? part.heading?.text
      : `${'#'.repeat(depth)} ${part.level === LABEL_LEVEL ? part.title : (part.heading?.text ?? title)}`;
    const body = { ...bodyOf(part), endLine: (closingOf(file, part)[0]?.startLine ?? part.endLine + 1) - 1 };
    const examples = cut?.examples?.flatMap((example) => {
      const above = part.passages[part.passages.indexOf(example) - 1];
      return above?.block === 'paragraph' && !file.importLines.has(above.startLine) ? [above, example] : [example];
    });
    return [heading ?? '', ...(cut ? (examples ?? [body]) : []).map((lines) => textAt(file.lines, lines))];
  });
  const trimmed = blocks.map((block) => {
    const lines = block.trimEnd().split('\n');
    return (THEMATIC_BREAK.test(lines.at(-1) ?? '') ? lines.slice(0, -1) : lines)
      .join('\n')
      .replace(/^\s*\n/, '')
      .trimEnd();
  });
  return trimmed.filter(Boolean).join('\n\n');
}

const ENTRY = /^\| ?([^|]{2,40}?) ?\||^\*\*([^*]{2,40})\*\*/;

/** What a page covers: its highest headings, or else the entries of its table or list. */
export function subjectsOf(head: Part, moved: readonly Part[]): string[] {
  const below = moved.filter((part) => part !== head);
  const highest = below.filter(
    (part) =>
      !lineageOf(part)
        .slice(1)
        .some((one) => below.includes(one)),
  );
  const sections = highest.map((part) =>
    part.level > head.level + 1 && part.parent !== head && highest.length > MOST_SUBJECTS ? part.parent : part,
  );
  const named = highest.length === 1 ? below : sections;
  if (named.length > (moved.includes(head) ? 1 : 0))
    return named.flatMap(
      (part) =>
        (part && /^\S+$/.test(part.title) && !isSubject(part) && part.level < LABEL_LEVEL && part.parent !== head
          ? part.parent
          : part
        )?.title ?? [],
    );
  const entries = head.passages.filter((one, at) => one.block !== 'row' || head.passages[at - 1]?.block === 'row');
  const names = entries.flatMap(({ text }) => ENTRY.exec(text)?.slice(1).find(Boolean) ?? []).map(plainTitle);
  return names.length > 2 ? names : [];
}
