// The lists of a comparison: which sources, findings, skills and steps differ between the two sides.
import { code } from '../../common/format.ts';
import { ownTokens, totalTokens } from '../../model/categories.ts';
import type { Finding } from '../../model/finding.ts';
import { touchedPath } from '../../model/scenario.ts';
import { listingOf, type Session, type StepResult } from '../../model/session.ts';
import { describeStep } from '../timeline/describe-step.ts';
import { windowAt } from '../timeline/window.ts';
import { type ComparedProject, isSent, type Version } from './compared-project.ts';
import {
  type Both,
  type CompactionState,
  type Comparison,
  type Differences,
  mapBoth,
  type OneSidedStep,
  type PassageChange,
  type SkillChange,
  type SkillState,
  type SourceChange,
  type SourceState,
} from './comparison.ts';
import { isChangedOrRenamed, type Pair } from './pairing.ts';

function sourceState(version: Version | undefined): SourceState | undefined {
  return version && { source: version.id, path: version.path, moment: version.moment, text: version.text };
}

function statusOf({ before, after }: Pair): SourceChange['status'] {
  if (!before || !after) return before ? 'removed' : 'added';
  if (before.text !== after.text) return 'edited';
  return before.path === after.path ? 'retimed' : 'renamed';
}

/** The sources that differ, and the ordinary files that text moved to or from, by path. */
export function sourceChanges(pairs: readonly Pair[], passages: readonly PassageChange[]): SourceChange[] {
  const involved = new Set(passages.flatMap(({ before, after }) => [before?.source, after?.source]));
  const matters = (version?: Version): boolean =>
    version !== undefined && (version.source !== undefined || involved.has(version.id));
  return pairs
    .flatMap((pair) => {
      const { before, after } = pair;
      const latest = after ?? before;
      if (!latest || !isChangedOrRenamed(pair) || ![before, after].some(matters)) return [];
      const { label, category, path } = latest;
      return {
        path,
        change: { label, category, status: statusOf(pair), before: sourceState(before), after: sourceState(after) },
      };
    })
    .sort((a, b) => a.path.localeCompare(b.path, 'en'))
    .map(({ change }) => change);
}

/** A finding that follows its file to a new name is neither fixed nor new. */
export function findingChanges(
  { before, after }: Both<readonly Finding[]>,
  pairs: readonly Pair[],
): Differences['findings'] {
  const newPaths = new Map(
    pairs.flatMap((pair) =>
      pair.before && pair.after && pair.before.id === pair.before.path ? [[pair.before.path, pair.after.path]] : [],
    ),
  );
  const identityAfter = ({ identity, path, subject = '' }: Finding): string =>
    [...new Set([path, subject])].reduce((text, old) => text.split(old).join(newPaths.get(old) ?? old), identity);
  const [was, is] = [new Set(before.map(identityAfter)), new Set(after.map(({ identity }) => identity))];
  return {
    fixed: before.filter((finding) => !is.has(identityAfter(finding))),
    added: after.filter(({ identity }) => !was.has(identity)),
  };
}

interface TriedSkill {
  readonly state: SkillState;
  /** All that matters about it besides its name and its folder, which are framing. */
  readonly substance: string;
}

function triedSkills({ session, skills, setup, versions }: ComparedProject): TriedSkill[] {
  const outcomes = new Map(listingOf(session).entries.map(({ source, outcome }) => [source, outcome]));
  const entries = new Map(
    session.steps[0]?.loads.flatMap((load) => (load.kind === 'skill-entry' ? [[load.source, load]] : [])),
  );
  const usable = new Set(versions.filter(isSent).map(({ id }) => id));
  return skills
    .filter(({ skill }) => usable.has(skill.id))
    .map(({ skill: { id, name }, loads, reinjection }) => {
      const entry = entries.get(id);
      const listed = outcomes.get(id) ?? (setup.availability().get(id)?.listed === 'path' ? 'later' : 'manual');
      const cut = reinjection?.outcome === 'cut';
      const sizes = [...(entry ? [entry] : []), ...loads].map(({ tokens, framingTokens }) => tokens - framingTokens);
      return {
        state: { name, source: id, listed, cut, entryTokens: entry?.tokens ?? 0, invokeTokens: totalTokens(loads) },
        substance: [listed, cut, ...sizes].join(),
      };
    });
}

function sizeOf({ before, after }: SkillChange): number {
  const total = (state?: SkillState): number => (state ? state.entryTokens + state.invokeTokens : 0);
  return Math.abs(total(after) - total(before));
}

/** The skills whose entry, body or fate at compaction changes, the largest change first. */
export function skillChanges(sides: Both<ComparedProject>, renames: Comparison['renames']): SkillChange[] {
  const { before, after } = mapBoth(sides, (side, name) => {
    const idOf = ({ state: { source } }: TriedSkill): string => (name === 'before' && renames.get(source)) || source;
    return new Map(triedSkills(side).map((tried) => [idOf(tried), tried]));
  });
  return [...new Set([...after.keys(), ...before.keys()])]
    .filter((id) => before.get(id)?.substance !== after.get(id)?.substance)
    .map((id) => ({ before: before.get(id)?.state, after: after.get(id)?.state }))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
}

/** Why a step finds nothing to act on; undefined where it does. */
function whyIdle({ project, session }: ComparedProject, index: number): string | undefined {
  const { step, loads = [], sideWindow, notes = [] }: Partial<StepResult> = session.steps[index] ?? {};
  if (!step || sideWindow || 'write' in step) return undefined;
  const path = touchedPath(step);
  if (path !== undefined) return project.tree.kind(path) ? undefined : `There is no ${code(path)}.`;
  const needs = 'skill' in step || 'slash' in step ? 'skill-body' : 'mcpTool' in step ? 'mcp-tools' : undefined;
  const isIdle = needs ? !loads.some(({ kind }) => kind === needs) : 'agent' in step;
  return isIdle ? notes[0] : undefined;
}

export function oneSidedSteps(sides: Both<ComparedProject>): OneSidedStep[] {
  return sides.after.session.steps.flatMap(({ step }, index): OneSidedStep[] => {
    const { before, after } = mapBoth(sides, (side) => whyIdle(side, index));
    const reason = before ?? after;
    if (!reason || (before && after)) return [];
    return [{ step: index, title: describeStep(step).title, only: before ? 'after' : 'before', reason }];
  });
}

function compactionState(session: Session, step: number): CompactionState {
  const named = (wanted: string): string[] =>
    session.steps[step]?.compaction?.skills.flatMap(({ name, outcome }) => (outcome === wanted ? name : [])) ?? [];
  return { tokens: ownTokens(windowAt(session, step)), cut: named('cut'), dropped: named('dropped') };
}

/** The last step at which both sides compact. An automatic compaction may come at another step on each. */
export function lastCompaction(sessions: Both<Session>): Differences['compaction'] {
  const step = sessions.after.steps.findLastIndex(
    ({ compaction }, index) => compaction && sessions.before.steps[index]?.compaction,
  );
  return step < 0 ? undefined : { step, ...mapBoth(sessions, (session) => compactionState(session, step)) };
}
