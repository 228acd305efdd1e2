import { formatNumber } from '../../common/format.ts';
import { buildList } from '../../session/skills/listing.ts';
import { type Draft, tokensOf } from '../../session/loads.ts';
import { PROFILE } from '../../session/profile.ts';
import type { Session } from '../../session/session.ts';
import type { Setup } from '../../session/setup.ts';
import { compactAfter } from '../../session/skills/skill-probe.ts';
import type { SkillSource } from '../../sources/skills.ts';
import { lineFinder } from '../../sources/text.ts';
import { offsetInFrontmatter, offsetOfSent } from './offsets.ts';
import type { Cut, Pane } from './pane.ts';

interface Sent {
  readonly text: string;
  readonly cut?: Cut;
}

const CAP = `A skill comes back with at most ${formatNumber(PROFILE.reinjection.keptChars)} characters.`;

/** The first time that the scenario cuts the skill, with whatever arguments it was given. */
function cutInScenario({ steps }: Session, id: string): Sent | undefined {
  for (const [index, { compaction }] of steps.entries()) {
    const skill = compaction?.skills.find(({ source, outcome }) => source === id && outcome === 'cut');
    const earlier = skill && steps.slice(0, skill.invokedAt + 1).flatMap(({ loads }) => loads);
    const text = earlier?.findLast((load) => load.source === id && load.kind === 'skill-body' && load.text)?.text;
    if (!skill || !text) continue;
    const title = `The compaction in step ${index} cuts it here`;
    return { text, cut: { offset: skill.keptChars, title, reason: CAP, lostTokens: skill.lostTokens } };
  }
  return undefined;
}

function cutAlone(setup: Setup, source: SkillSource): Sent {
  const [back] = compactAfter(setup, [source]);
  if (!back) return { text: source.body };
  const text = back.sent;
  if (back.outcome !== 'cut' || source.forkAgent !== undefined) return { text };
  const title = 'A compaction would cut it here';
  return { text, cut: { offset: back.keptChars, title, reason: CAP, lostTokens: back.lostTokens } };
}

function listingPane(setup: Setup, source: SkillSource, entry: Draft): Pane {
  const label = `- ${entry.id}: `;
  const pane = { id: 'listing', label: 'Listing', text: label + source.description } as const;
  if (entry.text === source.description) return pane;
  const kept = entry.text.slice(0, -1);
  const line = lineFinder(source.raw)(offsetInFrontmatter(source, kept));
  const cut = {
    offset: label.length + kept.length,
    title: kept ? `The description is cut here, on line ${line} of the file` : 'Only its name is listed',
    reason: entry.reason.at(-1) ?? '',
    lostTokens: tokensOf(setup, source.description.slice(kept.length)),
  };
  return { ...pane, cut };
}

/** `file` is the skill's own file, which gets the cut. It peeks at files, so call it within `Disk.withFiles`. */
export function skillPanes(setup: Setup, session: Session, source: SkillSource, file: Pane): Pane[] {
  if (source.flaw) return [file];
  const { text, cut } = cutInScenario(session, source.id) ?? cutAlone(setup, source);
  const entry =
    session.steps
      .flatMap(({ loads }) => loads)
      .find((load) => load.kind === 'skill-entry' && load.source === source.id) ??
    buildList(setup, { skills: [{ source, name: source.name, reason: [] }] }).loads[0];
  return [
    { ...file, cut: cut && { ...cut, offset: offsetOfSent(source, text, cut.offset) } },
    ...(text.trim() === source.body.trim() ? [] : [{ id: 'sent', label: 'As sent', text, cut } as const]),
    ...(entry ? [listingPane(setup, source, entry)] : []),
  ];
}
