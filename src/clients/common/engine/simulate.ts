import { type SkillTrial, typedName } from '../../../model/client.ts';
import type { Step } from '../../../model/scenario.ts';
import type { ClientBudget, LoadDraft, Reinjection, Session } from '../../../model/session.ts';
import { cleanPath } from '../../../repo/path.ts';
import { ASSUMED, overheadLoad } from '../loads.ts';
import { type Played, Playing, playSteps } from '../playing.ts';
import type { FileTool, Sent, Skill } from './rules.ts';
import { type Configured, draftOf, entryOf } from './setup.ts';
import { isSkillBody } from './tail.ts';

const VERB = { read: 'Read', write: 'Wrote', cat: 'Ran `cat` on' };

class Run extends Playing {
  /** What the window holds beyond its start, and the step that last invoked each skill in it. */
  history: LoadDraft[] = [];
  invokedAt = new Map<string | undefined, number>();
  /** The keys of what a read will not add again, each with the id of its source. */
  loaded = new Map<string, string>();
  readPaths: string[] = [];
  readonly setup: Configured;

  constructor(setup: Configured) {
    super(setup.options, setup.tokensOf);
    this.setup = setup;
  }
}

const because = (load: LoadDraft, ...cause: string[]): LoadDraft => ({ ...load, reason: [...cause, ...load.reason] });

function openWindow(run: Run, ...cause: string[]): LoadDraft[] {
  const { baseline, start, skills, loadOf } = run.setup;
  const own = baseline.map(({ id, tokens, reason = 'The client sends it in every session.' }) => {
    const load = overheadLoad('baseline', id, tokens ?? 0, reason);
    return tokens === undefined ? run.assume(load, `baseline:${id}`, id) : load;
  });
  const entries = skills.known.flatMap(entryOf).map((entry) => draftOf(run.setup, entry));
  return [...own, ...[...start.map(loadOf), ...entries].map((load) => because(load, ...cause))];
}

function budgetsOf({ skills: { known, listing }, info }: Configured): readonly ClientBudget[] {
  if (!listing) return info.budgets;
  const entries = known.flatMap(({ source, entry }) =>
    entry
      ? { name: source.name, source: source.id, outcome: entry.outcome, fullWidth: entry.fullWidth, width: entry.width }
      : [],
  );
  const { budget, builtInWidth, entryChars } = listing;
  const excess = Math.max(0, entries.reduce((sum, { fullWidth }) => sum + fullWidth, builtInWidth) - budget);
  return [{ kind: 'skill-list', listing: { budget, builtInWidth, excess, entries }, entryChars }, ...info.budgets];
}

export async function simulate(setup: Configured, steps: readonly Step[]): Promise<Session> {
  const run = new Run(setup);
  const { model, modelChoice, window = model.window, compaction } = setup;
  run.notes = [...(setup.caveats ?? [])];
  const typed = steps.map((step) => ('slash' in step ? { ...step, slash: typedName(setup.info, step.slash) } : step));
  const results = await playSteps(run, typed, {
    window,
    compactsAt: compaction.at,
    start: openWindow(run),
    compactFullWindow: () => compact(run, true),
    async play(step) {
      if ('compact' in step) return compact(run, false);
      if ('clear' in step) {
        [run.history, run.readPaths, run.loaded] = [[], [], new Map()];
        return { reset: 'clear', loads: openWindow(run, 'The user clears the conversation.') };
      }
      const loads = await act(run, step);
      run.history.push(...loads);
      return { loads };
    },
  });
  const unknowns = [...run.unknowns.values()];
  const budgets = budgetsOf(setup);
  return { model: model.id, modelChoice, steps: results, budgets, unknowns, window, compactsAt: compaction.at };
}

async function act(run: Run, step: Exclude<Step, { compact: true } | { clear: true }>): Promise<LoadDraft[]> {
  const { skills, info, tokensOf, unknownSkillTokens } = run.setup;
  if ('read' in step) return touchFile(run, 'read', cleanPath(step.read), step.resultTokens);
  if ('write' in step) return touchFile(run, 'write', cleanPath(step.write), step.resultTokens);
  if ('cat' in step) return touchFile(run, 'cat', cleanPath(step.cat), step.resultTokens);
  if ('skill' in step) {
    const loads = invokeNamed(run, step.skill, 'model', step.args);
    if (loads.length > 0 || !unknownSkillTokens) return loads;
    return [overheadLoad('conversation', step.skill, unknownSkillTokens, 'The client answers the call with an error.')];
  }
  if ('slash' in step) return invokeNamed(run, step.slash.replace(info.skillPrefix, ''), 'user', step.args);
  if ('spend' in step) return [overheadLoad('conversation', 'Conversation', step.spend, 'The conversation goes on.')];
  if (!('prompt' in step)) {
    const lacking = 'agent' in step ? 'Subagents' : 'MCP tools';
    return run.note(`${lacking} are not modelled for ${info.label}, so this step adds nothing.`);
  }
  if (step.prompt === '') return [];
  const prompt = overheadLoad('conversation', 'Prompt', tokensOf(step.prompt), 'The user sends a prompt.');
  return [prompt, ...(skills.namedIn?.(step.prompt) ?? []).flatMap((skill) => invoke(run, skill, 'user'))];
}

async function touchFile(run: Run, tool: FileTool, path: string, resultTokens?: number): Promise<LoadDraft[]> {
  const { setup } = run;
  const { disk, reads, loadOf } = setup;
  const cause = `${VERB[tool]} \`${path}\`.`;
  const text = await disk.read(path);
  const result = setup.fileResult(tool, path, text ?? '');
  if (typeof result === 'string') {
    run.note(result);
    return setup.refusalTokens ? [overheadLoad('conversation', path, setup.refusalTokens, result)] : [];
  }
  let load = overheadLoad('conversation', path, resultTokens ?? result.tokens, cause);
  const isMissing = disk.kind(path) !== 'file' && tool !== 'write' && resultTokens === undefined;
  if (isMissing) return [load, ...run.note(`\`${path}\` is not in the repository, so its own text is not counted.`)];
  if (resultTokens === undefined) {
    if (result.cut) load = { ...load, truncated: true, reason: [cause, result.cut] };
    if (tool === 'write' && !text) load = run.assume(load, 'written-file', 'A newly written file', ASSUMED.writtenFile);
    else if (text === undefined) run.note(`The text of \`${path}\` is not at hand, so it is not counted.`);
  }
  const covering = (reads?.tools ?? ['read']).includes(tool) ? (reads?.covering(path, run.readPaths) ?? []) : [];
  if (tool === 'read') run.readPaths.push(path);
  const added = covering.filter(({ source, once = source.id }) => !run.loaded.has(once));
  for (const { source, once = source.id } of added) run.loaded.set(once, source.id);
  return [load, ...added.map((sent) => because(loadOf(sent), cause))];
}

function invokeNamed(run: Run, name: string, by: 'model' | 'user', args?: string): LoadDraft[] {
  const { skills, sources, availability, info } = run.setup;
  const named = skills.known.filter(({ source }) => source.name === name || source.alias === name);
  const skill = named.find(({ entry }) => entry) ?? named[0];
  if (skill) return invoke(run, skill, by, args);
  const passedBy = sources.find((source) => source.category === 'skill' && source.name === name);
  const why = availability.get(passedBy?.id ?? '')?.reason ?? [];
  return run.note([`${info.label} knows no skill named \`${name}\`.`, ...why].join(' '));
}

/** What using a skill sends, or why it sends nothing. */
function bodyOf({ skills }: Configured, skill: Skill, by: 'model' | 'user', args = ''): Sent | string {
  const sent = skills.invoke(skill, by, args);
  const cause = by === 'user' ? 'The user invokes it by name.' : 'The model chooses it.';
  return typeof sent === 'string' ? sent : { kind: 'skill-body', source: skill.source, ...sent, reason: [cause] };
}

function invoke(run: Run, skill: Skill, by: 'model' | 'user', args?: string): LoadDraft[] {
  const sent = bodyOf(run.setup, skill, by, args);
  if (typeof sent === 'string') return run.note(sent);
  run.invokedAt.set(skill.source.id, run.step);
  return [draftOf(run.setup, sent)];
}

function fateOf({ id, source = id, text, tokens }: LoadDraft, isKept: boolean, invokedAt = 0): Reinjection {
  const units = Math.round(text.length / 4);
  const kept = isKept ? { keptChars: text.length, lostTokens: 0 } : { keptChars: 0, lostTokens: tokens };
  return { name: id, source, invokedAt, outcome: isKept ? 'whole' : 'dropped', fullUnits: units, units, ...kept };
}

function compact(run: Run, automatic: boolean): Played {
  const { compaction, reads } = run.setup;
  const why = automatic ? 'The window is full, so the client compacts it.' : 'The user compacts the conversation.';
  const kept = compaction.keeps(run.history);
  const keptSources = new Set(kept.filter(({ text }) => text !== '').map(({ source }) => source));
  const latest = new Map(run.history.filter(isSkillBody).map((load) => [load.source, load]));
  const skills = [...latest.values()]
    .map((load) => fateOf(load, keptSources.has(load.source), run.invokedAt.get(load.source)))
    .sort((a, b) => b.invokedAt - a.invokedAt);
  if (compaction.isUnknown)
    run.note('What a compaction keeps is not known, so only the start and a summary are counted.');
  const wording = overheadLoad('conversation', 'Summary', compaction.framingTokens, why);
  run.history = [
    run.assume(wording, 'summary', "Compaction's summary", ASSUMED.summary),
    ...kept.map((load): LoadDraft => {
      const kind = isSkillBody(load) ? 'skill-reinjected' : load.kind;
      return { ...load, kind, reason: [why, 'It stays in the window.'], brief: undefined };
    }),
  ];
  if (reads?.loadAgain) run.loaded = new Map([...run.loaded].filter(([, source]) => keptSources.has(source)));
  return {
    reset: 'compact',
    loads: [...openWindow(run, why), ...run.history],
    compaction: { automatic, skills: compaction.isUnknown ? [] : skills },
  };
}

/** A skill used alone: by the model where it can, or else by the user. */
export function usedAlone(setup: Configured, skill: Skill): Sent | undefined {
  const sent = bodyOf(setup, skill, 'model');
  const typed = typeof sent === 'string' ? bodyOf(setup, skill, 'user') : sent;
  return typeof typed === 'string' ? undefined : typed;
}

export function trySkills(setup: Configured): SkillTrial[] {
  return setup.skills.known.flatMap((skill) => {
    const sent = usedAlone(setup, skill);
    if (!sent || skill.source.category !== 'skill') return [];
    const load = draftOf(setup, sent);
    const isKept = setup.compaction.keeps([load]).some(({ text }) => text === load.text);
    return {
      skill: skill.source,
      loads: [load],
      reinjection: setup.compaction.isUnknown ? undefined : fateOf(load, isKept),
    };
  });
}
