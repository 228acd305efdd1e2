// What can be wrong with an instruction file as a file, whichever client reads it.
import type { Project } from '../../model/client.ts';
import type { FindingDraft } from '../../model/finding.ts';
import type { Disk } from '../../repo/disk.ts';
import { isInRepository, type Locations, resolvePath } from '../../repo/locations.ts';
import { parentPath } from '../../repo/path.ts';
import type { TreeProblem } from '../../repo/tree.ts';
import { mayExistLocally } from './working-copy.ts';

type Fault = Pick<FindingDraft, 'code' | 'severity' | 'message' | 'fix'>;

const MAX_LINK_CHARS = 300;

/** Git without link support writes a link's target, with no line end, as the file's whole text. */
export function flattenedTarget(
  { disk, locations }: { readonly disk: Disk; readonly locations: Locations },
  path: string,
  text = '',
): string | undefined {
  if (text.length > MAX_LINK_CHARS || !/^[\w./-]+$/.test(text)) return undefined;
  const target = resolvePath(locations, parentPath(path), text);
  return target !== path && disk.kind(target) ? target : undefined;
}

export function flattenedLink(text = ''): Fault {
  return {
    code: 'link-flattened',
    severity: 'error',
    message: `It holds nothing but the path \`${text}\`, as a link does when it is saved as a plain file. The client does not follow it.`,
    fix: 'Restore the link (on Windows, clone with `core.symlinks=true`), or put a copy here.',
  };
}

/** A link is sound after all where its target may be in a working copy, as a dependency or an ignored file is. */
export async function isBrokenLink(
  project: Pick<Project, 'tree' | 'disk'>,
  locations: Locations,
  { path, code }: TreeProblem,
): Promise<boolean> {
  if (!isInRepository(path) || code !== 'link-dangling') return isInRepository(path) && code === 'link-loop';
  const target = resolvePath(locations, parentPath(path), project.tree.links.get(path) ?? '');
  return !(isInRepository(target) && (await mayExistLocally(project, target)));
}

export function brokenLink({ path, message }: TreeProblem): FindingDraft {
  const fix = 'Point the link at the file, or remove it.';
  return { path, code: 'link-broken', severity: 'error', message: `${message} The client loads nothing from it.`, fix };
}

const FIXES: Partial<Record<TreeProblem['code'], string>> = {
  unreadable: 'Make it a readable text file, and open the repository again.',
  'folder-unreadable': 'Make it readable, under a name in UTF-8, and open the repository again.',
  'path-too-long': 'Give it a shorter path.',
  submodule: 'Open a checkout that has the submodule, rather than a commit.',
};

export function unreadFinding({ path, code, message }: TreeProblem, isCertain: boolean): FindingDraft {
  return {
    path,
    code: 'file-unreadable',
    severity: isCertain && code !== 'link-leaves-root' ? 'warning' : 'info',
    message: `${message} Whatever it adds is missing from these figures.`,
    fix: FIXES[code] ?? 'Keep the file inside the repository, so that every clone has it.',
  };
}

/** Read as UTF-8, its byte order mark is two broken characters, and every other byte of Latin text is zero. */
// oxlint-disable-next-line no-control-regex
export const UTF_16 = /^(\uFFFD\uFFFD[^\0]*\0|([^\0]\0){4}|(\0[^\0]){4})/;

export const SAVED_AS_UTF_16: Fault = {
  code: 'utf-16',
  severity: 'error',
  message:
    'The client reads every file as UTF-8, so it finds no frontmatter or import here, and what it sends is noise.',
  fix: 'Save it as UTF-8.',
};
