import { parseSnapshot, SNAPSHOT_ELEMENT, type SnapshotTree } from '../../insights/export/snapshot.ts';
import { addOrigin } from '../engine/client.ts';
import { openInto } from '../intake/open.ts';
import { useStore } from '../state/store.ts';
import type { Origin } from '../../worker/origin.ts';

function originOf(tree: SnapshotTree | undefined): Origin | undefined {
  return tree && addOrigin(tree.name, { kind: 'snapshot', tree });
}

/** Opens what an exported page holds, unless a reload has brought it back with edits. Resolves to its first view. */
export async function openSnapshot(restore: () => Promise<boolean>): Promise<string | undefined> {
  const { repo, before, home, managed, edits, scenario, link } = parseSnapshot(
    document.getElementById(SNAPSHOT_ELEMENT)?.textContent ?? '',
  );
  document.title = `${repo.name} · ${document.title}`;
  useStore.setState({ home: originOf(home), managed: originOf(managed) });
  if (!(await restore()) || useStore.getState().repo?.name !== repo.name)
    await openInto('repo', { name: repo.name, repository: { kind: 'snapshot', tree: repo } }, { edits, scenario });
  if (before) useStore.setState({ before: originOf(before), view: 'compare' });
  return link;
}
