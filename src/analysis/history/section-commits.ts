// Says which commit brought each section of a file. A section is followed back from version to version by its heading,
// or by its first passage where the heading was reworded, and a file is followed through a rename by its sections.
import { groupBy } from '../../common/collections.ts';
import { parseFrontmatter } from '../../formats/frontmatter.ts';
import { passagesOf, sentText } from '../../formats/passages.ts';
import { withoutByteOrderMark } from '../../formats/text.ts';
import type { Clone, Commit } from '../../repo/git/clone.ts';
import { changesBetween, findInTree, readFolder } from '../../repo/git/commit-folder.ts';
import type { CommitLabel } from './history.ts';
import { commitLabel, COMMITS_A_TURN, firstParents } from './walk.ts';

export interface SectionCommit extends CommitLabel {
  /** The history ends here, so the section may be older. */
  readonly orEarlier?: true;
}

/** By the line of each heading. A section that no commit has is left out. */
export type SectionCommits = ReadonlyMap<number, SectionCommit>;

interface Section {
  readonly line: number;
  /** The headings that it stands under, then its own. */
  readonly headingPath: string;
  readonly heading: string;
  readonly opening?: string;
}

function sectionsIn(saved: string): Section[] {
  const raw = withoutByteOrderMark(saved);
  const { status, range } = parseFrontmatter(raw);
  const passages = passagesOf(sentText({ raw, stripped: status === 'absent' ? [] : [range] }));
  const above: string[] = [];
  return passages.flatMap(({ kind, text, startLine, level = 1 }, index) => {
    if (kind !== 'heading') return [];
    above.length = level - 1;
    above.push(text);
    const next = passages[index + 1];
    const opening = next?.kind === 'heading' ? undefined : next?.text;
    return { line: startLine, headingPath: above.join('\n'), heading: text, opening };
  });
}

/** The older form of each section that has one. Two sections never share it, so a second "Examples" is new. */
function olderForms(newer: readonly Section[], older: readonly Section[]): Map<Section, Section> {
  const [forms, free] = [new Map<Section, Section>(), new Set(older)];
  for (const key of ['headingPath', 'opening', 'heading'] as const) {
    const candidates = groupBy(free, (section) => section[key]);
    for (const section of newer) {
      const form = forms.has(section) || section[key] === undefined ? undefined : candidates.get(section[key])?.shift();
      if (!form) continue;
      forms.set(section, form);
      free.delete(form);
    }
  }
  return forms;
}

interface Version {
  readonly path: string;
  readonly id?: string;
  readonly sections: readonly Section[];
}

async function versionAt(clone: Clone, commit: Commit, path: string, known?: Version): Promise<Version | undefined> {
  const found = await findInTree(clone, commit.tree, path);
  if (found?.kind !== 'file') return undefined;
  if (found.id === known?.id) return known;
  return {
    path,
    id: found.id,
    sections: sectionsIn(new TextDecoder().decode(await clone.read(found.id, 'blob', path))),
  };
}

/** A commit that moves more Markdown than this is not searched for a file's earlier name. */
const MOST_RENAMED = 300;

/** Of the Markdown that `child` removed, the file that had most of these sections, if it had half of them. */
async function beforeRename(
  clone: Clone,
  child: Commit,
  commit: Commit,
  { sections }: Version,
): Promise<Version | undefined> {
  const after = await readFolder(clone, child.tree, '');
  const changes = [...changesBetween(after, await readFolder(clone, commit.tree, '', after))];
  const moved = changes.filter(({ path, kind }) => kind === 'presence' && path.endsWith('.md'));
  let best: { version?: Version; shared: number } = { shared: (sections.length - 1) / 2 };
  for (const { path } of moved.slice(0, MOST_RENAMED)) {
    const version = await versionAt(clone, commit, path);
    const shared = olderForms(sections, version?.sections ?? []).size;
    if (shared > best.shared) best = { version, shared };
  }
  return best.version;
}

/** `text` is the file as it is now, committed or not. It yields nothing but pauses until its last value. */
export async function* traceSections(
  clone: Clone,
  path: string,
  text: string,
): AsyncGenerator<SectionCommits | undefined> {
  const commits = new Map<number, SectionCommit>();
  let version: Version = { path, sections: sectionsIn(text) };
  /** Each section that is still followed, by its line in `text`. */
  let followed = new Map(version.sections.map((section) => [section.line, section]));
  let child: Commit | undefined;
  let read = 0;
  for await (const commit of firstParents(clone)) {
    const older: Version | undefined =
      (await versionAt(clone, commit, version.path, version)) ??
      (child && (await beforeRename(clone, child, commit, version)));
    if (older !== version) {
      const forms = olderForms(version.sections, older?.sections ?? []);
      const kept = [...followed].flatMap(([line, section]): [number, Section][] => {
        const form = forms.get(section);
        if (!form && child) commits.set(line, commitLabel(child));
        return form ? [[line, form]] : [];
      });
      followed = new Map(kept);
    }
    if (!older || followed.size === 0) break;
    if (++read % COMMITS_A_TURN === 0 || older !== version) yield undefined;
    [version, child] = [older, commit];
  }
  for (const line of followed.keys())
    if (child) commits.set(line, { ...commitLabel(child), ...(child.parent !== undefined && { orEarlier: true }) });
  yield commits;
}
