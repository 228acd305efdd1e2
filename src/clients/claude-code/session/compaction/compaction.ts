import { formatNumber } from '../../../../common/format.ts';
import { asData } from '../../../../formats/values.ts';
import { followedBy, saidOf } from '../../../../model/reason.ts';
import type { Compaction, LoadDraft, Reinjection } from '../../../../model/session.ts';
import { childPath } from '../../../../repo/path.ts';
import { COMPACTION_EVENTS } from '../../discovery/hook-output.ts';
import { modelName, RELEASE } from '../../release.ts';
import { environment, isSet } from '../config.ts';
import { matcherAccepts } from '../hooks/matchers.ts';
import { runHooks } from '../hooks/hook-runs.ts';
import { framing, overheadLoad, pathTokens, reminderFraming, tokensOf, unitsOf } from '../loads.ts';
import { openWindow } from '../opening.ts';
import type { Invocation, Run } from '../run.ts';
import type { ClaudeSetup } from '../setup.ts';
import { RecentFiles } from './recent-files.ts';

/** Everything in the window that compaction leaves. */
export function compact(run: Run, automatic: boolean): { loads: LoadDraft[]; compaction: Compaction } {
  const wording = framing(run.setup, 'summary', !automatic && 'commandEcho');
  const why = automatic ? 'The window is full, so the client compacts it.' : 'The user types `/compact`.';
  const summary = overheadLoad('conversation', 'Summary', wording, why, 'The conversation becomes a summary.');
  run.conversation.mcpToolsInUse = new Set();
  // The new skill list has the entries that were still to come.
  run.late = run.late.filter(({ kind }) => kind !== 'skill-entry');
  const { loads: skillLoads, skills } = reinjectSkills(run);
  const loads = [
    ...openWindow(run, 'compact').loads,
    run.assume(summary, 'summary', "Compaction's summary", RELEASE.assumed.summary),
    ...(run.setup.isSimple ? [] : restoreFiles(run)),
    ...skillLoads,
    ...COMPACTION_EVENTS.flatMap(
      (event) =>
        runHooks(run, { event, subject: automatic ? 'auto' : 'manual', cause: why, backgroundOnly: automatic }).loads,
    ),
  ];
  return { loads, compaction: { automatic, skills } };
}

/** Whether reading shows that a `PreCompact` hook refuses every compaction of this kind. */
export function compactionIsBlocked({ hooks }: ClaudeSetup, trigger: 'auto' | 'manual'): boolean {
  return hooks.some(
    ({ name, owner, blocks, matcher }) =>
      name === 'PreCompact' && owner === undefined && blocks && matcherAccepts(matcher, trigger),
  );
}

/** The most recent files get a slot: instruction files come back whole, others as a pointer. */
function restoreFiles({ setup, conversation }: Run): LoadDraft[] {
  const { count, tokensEach } = RELEASE.restoredFiles;
  const atStart = new Set([
    ...setup.startMemory.files.flatMap(({ source }) => (source.kind === 'import' ? [] : [source.path])),
    // The client passes over these two by name, whether or not they loaded.
    ...['CLAUDE.md', 'CLAUDE.local.md'].map((name) => childPath(setup.cwd, name)),
  ]);
  const slots = conversation.files
    .ranked()
    .filter(({ path }) => !atStart.has(path))
    .slice(0, count);
  conversation.files = new RecentFiles();
  conversation.instructions = new Set();

  // A pointer counts as just modified, so it keeps its slot the next time.
  for (const { path, instruction } of slots.toReversed())
    if (!instruction) conversation.files.put({ path, pointer: true }, true);
  return slots.flatMap((file) => {
    const { path, instruction } = file;
    const cause = saidOf(path, `is one of the ${count} files that compaction ranks first.`);
    if (!instruction || unitsOf(instruction.text) > tokensEach) {
      const why = instruction ? 'It is too long to bring back, so only its name is given.' : 'Only its name is given.';
      const tokens = framing(setup, 'filePointer') + pathTokens(setup, path);
      return [overheadLoad('reminder', `Pointer to ${path}`, tokens, ...cause.reason, why)];
    }
    conversation.files.put(file);
    const { source = path } = instruction;
    if (conversation.instructions.has(source)) return [];
    conversation.instructions.add(source);
    return [{ ...instruction, ...followedBy(cause, 'It comes back whole.') }];
  });
}

/** The size at which the client compacts by itself; undefined where it does not. */
export function compactionPoint(setup: ClaudeSetup): number | undefined {
  const { model, settings } = setup;
  const { reserve, outputReserve, minWindow } = RELEASE.autoCompaction;
  const isOff = ['DISABLE_AUTO_COMPACT', 'DISABLE_COMPACT'].some((name) => isSet(setup, name));
  if (isOff || settings.autoCompactEnabled === false || compactionIsBlocked(setup, 'auto')) return undefined;
  const forModel = asData(settings.modelSettings?.[modelName(model.id) ?? '']).autoCompactWindow;
  const chosen =
    Number(environment(setup, 'CLAUDE_CODE_AUTO_COMPACT_WINDOW')) || Number(forModel ?? settings.autoCompactWindow);
  const window = chosen >= minWindow ? Math.min(chosen, model.window) : undefined;
  const percent = Number(environment(setup, 'CLAUDE_AUTOCOMPACT_PCT_OVERRIDE'));
  if (!(percent > 0 && percent <= 100)) return window === undefined ? model.compactsAt : window - reserve;
  const working = window ?? model.window;
  return Math.min(Math.floor(((working - outputReserve) * percent) / 100), working - reserve);
}

const { perSkill, total, charsPerUnit, keptChars } = RELEASE.reinjection;

/** Brings back the invoked skills, newest first, as far as the budget goes. */
export function reinjectSkills({ setup, conversation: { invoked } }: Run): {
  loads: LoadDraft[];
  skills: Reinjection[];
} {
  const loads: LoadDraft[] = [];
  let room: number = total;
  // A skill that was dropped once stays out until it is invoked again.
  const candidates = [...invoked.values()].filter(({ outcome }) => outcome !== 'dropped');
  const skills = candidates.reverse().map((invocation): Reinjection => {
    const { skill, load, prefixChars, step } = invocation;
    const fullUnits = Math.round((prefixChars + load.text.length) / charsPerUnit);
    const units = Math.min(fullUnits, perSkill);
    const outcome = units > room ? 'dropped' : fullUnits > perSkill ? 'cut' : 'whole';
    const text = { whole: load.text, cut: load.text.slice(0, keptChars - prefixChars), dropped: '' }[outcome];
    invoked.set(skill.source.id, { ...invocation, outcome });
    const lostTokens = tokensOf(setup, load.text) - tokensOf(setup, text);
    if (outcome !== 'dropped') {
      room -= units;
      loads.push(reinjected(setup, invocation, text, lostTokens));
    }
    return {
      name: skill.name,
      source: skill.source.id,
      invokedAt: step,
      outcome,
      fullUnits,
      units,
      keptChars: text.length,
      lostTokens,
    };
  });
  if (skills.length === 0) return { loads, skills };
  const warns = setup.model.systemReminders && skills.some(({ outcome }) => outcome !== 'whole');
  const wording = reminderFraming(setup, 'reinjectionHeader') + framing(setup, warns && 'cutTrailer');
  const why = 'The client introduces the skills that it brings back.';
  return { skills, loads: [overheadLoad('reminder', 'Note on earlier skills', wording, why), ...loads] };
}

function reinjected(setup: ClaudeSetup, { skill, load, step }: Invocation, text: string, lost: number): LoadDraft {
  const isCut = text !== load.text;
  const added = framing(setup, 'reinjectedSkill', isCut && 'cutMark') + 2 * tokensOf(setup, skill.name);
  const outcome = isCut
    ? `Compaction brings back only its first ${formatNumber(text.length)} characters.`
    : 'Compaction brings it back whole.';
  return {
    ...load,
    kind: 'skill-reinjected',
    id: skill.name,
    text,
    tokens: load.tokens - lost + added,
    framingTokens: load.framingTokens + added,
    ...followedBy(saidOf(skill.name, `was invoked in step ${step}.`), outcome),
    ...(isCut && { truncated: true }),
  };
}
