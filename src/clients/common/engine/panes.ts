import { groupBy } from '../../../common/collections.ts';
import { memoizeWeakly } from '../../../common/memoize.ts';
import { outlineOf } from '../../../formats/passages.ts';
import { isBinary } from '../../../formats/text.ts';
import type { Cut, Pane } from '../../../model/pane.ts';
import { isDocument } from '../../../model/source.ts';
import type { Sent } from './rules.ts';
import { type Configured, isEntry } from './setup.ts';
import { usedAlone } from './simulate.ts';

const sentBySource = memoizeWeakly(({ start, reads }: Configured) => {
  const onRead = (reads?.all ?? []).filter((sent) => !isEntry(sent));
  return groupBy([...start, ...onRead], ({ source }) => source.id);
});

/** All that is sent of a source, at any moment. */
export function sentOf(setup: Configured, id: string): Sent[] {
  const skill = setup.skills.known.find(({ source }) => source.id === id);
  const used = skill && usedAlone(setup, skill);
  return [...(sentBySource(setup).get(id) ?? []), ...(used ? [used] : [])];
}

function listingPanes({ skills, tokensOf }: Configured, id: string): Pane[] {
  const { source, entry } = skills.known.find((skill) => skill.source.id === id) ?? {};
  if (!source || !entry) return [];
  const label = `${source.name}: `;
  const { description = '' } = source;
  if (entry.outcome === 'whole') return [{ id: 'listing', label: 'Listing', text: label + entry.text }];
  const kept = Math.min(entry.text.length, description.length);
  const cut: Cut = {
    offset: label.length + kept,
    title: kept > 0 ? 'The description is cut here' : 'Only its name is listed',
    reason: entry.reason.at(-1) ?? '',
    lostTokens: tokensOf(description.slice(kept)),
  };
  return [{ id: 'listing', label: 'Listing', text: label + description, cut }];
}

/** The texts of a source, or of any other file by its path. None where there is no such thing, or no text in it. */
export async function panesOf(setup: Configured, id: string): Promise<Pane[]> {
  const { sources, disk, model, tokensOf } = setup;
  const source = sources.find((each) => each.id === id);
  if (!source) {
    const text = await disk.read(id);
    return text === undefined || isBinary(text) ? [] : [{ id: 'file', label: 'File', text }];
  }
  if (!isDocument(source)) return [{ id: 'entry', label: 'Entry', text: source.raw }];
  const cut = sentOf(setup, id).find((sent) => sent.cut)?.cut;
  const file: Pane = {
    id: 'file',
    label: 'File',
    text: source.raw,
    stripped: source.stripped,
    outline: () => outlineOf(source, model.tokenizer, disk.cache),
    cut: cut && { offset: cut.offset, title: 'It is cut here', reason: cut.reason, lostTokens: tokensOf(cut.lost) },
  };
  return [file, ...listingPanes(setup, id)];
}
