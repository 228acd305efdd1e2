import { formatNumber } from '../../../common/format.ts';
import { keyLine } from '../../../formats/frontmatter.ts';
import { firstLost, offsetInFile, offsetOfSent } from '../../../formats/offsets.ts';
import { lineFinder } from '../../../formats/text.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import type { DocumentSource } from '../../../model/source.ts';
import { RELEASE } from '../release.ts';
import { autoMemoryLoad, onDemandLimit, onDemandLoad } from '../session/memory/memory-loads.ts';
import { entryLimit } from '../session/skills/listing.ts';
import { overrideOf } from '../session/skills/skill-catalog.ts';
import { compactAfter } from '../session/skills/skill-probe.ts';
import type { Audit } from './audit.ts';

/** Few sessions invoke more skills than this between two compactions. */
const MAX_SKILLS_IN_A_SESSION = 8;

const { keptChars, perSkill, total, charsPerUnit } = RELEASE.reinjection;
/** The line with its folder and the variables in it can take a shorter body over the limit. */
const NEAR_THE_CUT = 0.9 * keptChars;

function firstLostLine({ raw }: DocumentSource, offset: number): number {
  return lineFinder(raw)(firstLost(raw, offset));
}

export async function* checkCompaction(audit: Audit): AsyncIterable<FindingDraft> {
  const inMainWindow = audit.skills
    .filter(({ forkAgent }) => forkAgent === undefined)
    .sort((a, b) => b.body.length - a.body.length);
  for (const source of inMainWindow.filter(({ body }) => body.length > NEAR_THE_CUT)) {
    const [result] = await compactAfter(audit.setup, [source]);
    if (result?.outcome !== 'cut') continue;
    const line = firstLostLine(source, offsetOfSent(source, result.sent, result.keptChars));
    yield {
      ...at(source, line),
      code: 'skill-cut',
      severity: 'warning',
      stake: { effect: 'lost', tokens: result.lostTokens },
      message: `After a compaction only about the first ${formatNumber(keptChars)} characters of a skill come back. The model loses the rest, from this line on.`,
      fix: "Put what must hold throughout at the top, and move the tail to a reference file in the skill's folder.",
    };
  }

  const usable = inMainWindow
    .filter((source) => audit.availabilityFor(source).when === 'invoke')
    .slice(0, MAX_SKILLS_IN_A_SESSION);
  if (usable.reduce((units, { body }) => units + Math.min(perSkill, body.length / charsPerUnit), 0) < total - perSkill)
    return;
  const results = await compactAfter(audit.setup, usable.toReversed());
  const index = results.findIndex(({ outcome }) => outcome === 'dropped');
  const dropped = results[index];
  const source = usable.find(({ id }) => id === dropped?.source);
  if (!dropped || !source) return;
  const others = results.slice(0, index).map(({ name }) => `\`${name}\``);
  yield {
    ...at(source),
    code: 'skill-dropped',
    severity: 'info',
    identity: 'skill-dropped',
    message: `${index + 1} skills are enough to overflow what compaction brings back. If ${others.join(', ')} are invoked after \`${dropped.name}\`, none of it returns.`,
    fix: 'Shorten the longest skills, or give those that work alone `context: fork`. After a compaction, invoke a dropped skill again.',
  };
}

export function* checkCaps({ setup, sources, memory, hooks, stake, availabilityFor }: Audit): Iterable<FindingDraft> {
  const limit = onDemandLimit(setup.model);
  for (const source of memory.filter((file) => file.body.length > limit && availabilityFor(file).when === 'path')) {
    const kept = onDemandLoad(setup, { source, path: source.path, reason: [] }, []).text.length;
    yield {
      ...at(source, firstLostLine(source, offsetInFile(source, kept))),
      code: 'file-cut',
      severity: 'error',
      stake: stake('lost', source.body.slice(kept)),
      message: `On ${setup.model.label} a file that loads on demand is cut at ${formatNumber(limit)} characters, and this one has ${formatNumber(source.body.length)}.`,
      fix: 'Split it into rules with narrower `paths`, or move reference material to a skill.',
    };
  }

  const { lines, chars } = RELEASE.autoMemory;
  for (const source of sources) {
    if (source.kind !== 'auto-memory' || availabilityFor(source).when === 'never') continue;
    const { text, truncated } = autoMemoryLoad(setup, source, source.body, []);
    if (!truncated) continue;
    yield {
      ...at(source, firstLostLine(source, offsetInFile(source, text.length))),
      code: 'auto-memory-cut',
      severity: 'warning',
      stake: stake('lost', source.body.trim().slice(text.length)),
      message: `Only its first ${lines} lines or ${formatNumber(chars)} characters are sent, so the notes at its end never load.`,
      fix: 'Keep it an index of one line for each note, with the detail in files beside it.',
    };
  }

  const { chars: cap, previewChars } = RELEASE.hookOutput;
  for (const hook of hooks.filter(({ body, flaw }) => body.length > cap && !flaw)) {
    yield {
      ...at(hook, hook.commandLine),
      code: 'hook-output-cut',
      severity: 'error',
      subject: hook.name,
      stake: stake('lost', hook.body.slice(previewChars)),
      message: `It prints ${formatNumber(hook.body.length)} characters. Above ${formatNumber(cap)}, the model gets only a preview of about ${formatNumber(previewChars)}.`,
      fix: 'Print less. Fixed text belongs in CLAUDE.md or a rule.',
    };
  }
}

/** Two or three sentences take about half of this. */
const MAX_AGENT_TOKENS = 200;

export function* checkDescriptions({
  setup,
  listing,
  skills,
  agents,
  stake,
  availabilityFor,
}: Audit): Iterable<FindingDraft> {
  const nameOnly = new Set(listing.entries.flatMap(({ source, outcome }) => (outcome === 'name-only' ? source : [])));
  const limit = entryLimit(setup);
  for (const source of skills) {
    if (!source.modelInvocable || (overrideOf(setup, source) ?? 'on') !== 'on') continue;
    const { description } = source;
    const about = at(source, keyLine(source, 'description'));
    if (nameOnly.has(source.id)) {
      yield {
        ...about,
        code: 'description-squeezed',
        severity: 'warning',
        stake: stake('lost', description),
        message: `On ${setup.model.label} the skill list holds ${formatNumber(listing.budget)} characters, and this description does not fit. The model gets only the name, until the skill has been used.`,
        fix: `Take ${formatNumber(listing.excess)} characters out of the list: shorten descriptions, or set \`disable-model-invocation: true\` on skills that only people invoke.`,
      };
    } else if (description.length > limit) {
      yield {
        ...about,
        code: 'description-cut',
        severity: 'warning',
        stake: stake('lost', description.slice(limit - 1)),
        message: `The skill list cuts its ${formatNumber(description.length)} characters to ${formatNumber(limit)}, so the model never sees the end.`,
        fix: 'Say first when to use it, and move the detail into the body.',
      };
    }
  }

  for (const source of agents) {
    if (source.flaw || source.description.length <= MAX_AGENT_TOKENS) continue;
    const isListed = availabilityFor(source).listed === 'start';
    const cost = stake(isListed ? 'every-session' : 'on-load', source.description);
    if (cost.tokens <= MAX_AGENT_TOKENS) continue;
    yield {
      ...at(source, keyLine(source, 'description')),
      code: 'agent-description-long',
      severity: isListed ? 'warning' : 'info',
      stake: cost,
      message:
        "A subagent's description has no cap. Every session that has the subagent pays for all of it, used or not.",
      fix: 'Keep a sentence or two on when to delegate, and move examples and detail into the body.',
    };
  }
}
