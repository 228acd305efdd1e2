import { at, type FindingDraft } from '../../../model/finding.ts';
import { childPath } from '../../../repo/path.ts';
import type { TreeProblem } from '../../../repo/tree.ts';
import {
  brokenLink,
  flattenedLink,
  flattenedTarget,
  isBrokenLink,
  SAVED_AS_UTF_16,
  unreadFinding,
  UTF_16,
} from '../../common/file-checks.ts';
import { type Audit, isDocument } from './audit.ts';
import { findGaps, problemsOf } from './gaps.ts';
import { INSTRUCTION_PATH } from '../layout.ts';

const PART_FOLDERS = ['skills', 'rules', 'agents', 'commands', 'output-styles'];

/** The files that stand where a folder of instructions should be. */
function filesForFolders({ setup: { disk, inventory }, isLive }: Audit): string[] {
  return [...inventory.memory.folders.keys()]
    .map((folder) => childPath(folder, '.claude'))
    .flatMap((claude) => [
      claude,
      ...PART_FOLDERS.map((name) => `${claude}/${name}`),
      ...disk.children(`${claude}/skills`).flatMap((name) => (name.includes('.') ? [] : `${claude}/skills/${name}`)),
    ])
    .filter((path) => disk.kind(path) === 'file' && isLive(path));
}

export async function* checkFlattenedLinks(audit: Audit): AsyncIterable<FindingDraft> {
  const { setup, sources, stake } = audit;
  const candidates = [
    ...sources
      .filter(
        (source) =>
          isDocument(source) &&
          source.flaw?.cause !== 'other-tool' &&
          audit.availabilityFor(source).cause !== 'shadowed',
      )
      .map((source) => ({ ...at(source, 1), text: source.raw })),
    ...(await Promise.all(filesForFolders(audit).map(async (path) => ({ path, text: await setup.disk.read(path) })))),
  ];
  for (const { text, ...place } of candidates) {
    const target = flattenedTarget(setup, place.path, text);
    if (target === undefined) continue;
    const meant = await setup.disk.read(target);
    yield {
      ...place,
      ...flattenedLink(text),
      subject: target,
      stake: meant === undefined ? undefined : stake('never-loads', meant),
      ...(/(CLAUDE|AGENTS)\.md$/.test(place.path) && { fix: `Write \`@${text}\` in it, which works on every system.` }),
    };
  }
}

async function isBroken({ project, setup, isLive }: Audit, problem: TreeProblem): Promise<boolean> {
  const { path } = problem;
  return INSTRUCTION_PATH.test(path) && isLive(path) && isBrokenLink(project, setup.locations, problem);
}

export async function* checkUnreadable(audit: Audit): AsyncIterable<FindingDraft> {
  const gaps = new Map(findGaps(audit.setup).map(({ path, affects }) => [path, affects]));
  for (const problem of problemsOf(audit.setup.inventory)) {
    const { path, code } = problem;
    // These have no file to point at. The summary says them.
    if (code === 'links-hidden' || code === 'root-not-opened') continue;
    if (code === 'link-dangling' || code === 'link-loop')
      yield* (await isBroken(audit, problem)) ? [brokenLink(problem)] : [];
    else if (gaps.has(path)) yield unreadFinding(problem, gaps.get(path) !== 'unknown');
    else if (code === 'outside-root' || code === 'path-too-long') yield unreadFinding(problem, false);
  }
}

export function* checkEncoding(audit: Audit): Iterable<FindingDraft> {
  for (const source of audit.sources) {
    if (!isDocument(source) || source.flaw?.cause === 'other-tool' || !UTF_16.test(source.raw)) continue;
    yield {
      ...at(source, 1),
      ...SAVED_AS_UTF_16,
      stake: audit.stake('lost', source.body),
    };
  }
}
