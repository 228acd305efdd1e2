// The plan lists the changes that would make a session start lighter. It works them out from the text alone, without
// opening the project again. The engine then measures whichever are ticked, together, and checks that they are safe.
import { loadsAtStart, openProject } from '../../analysis/project.ts';
import type { Harm } from '../../analysis/safety/harm.ts';
import { checkSafety } from '../../analysis/safety/safety.ts';
import { memoizeRecent } from '../../common/memoize.ts';
import { withReferencesRewritten } from '../../formats/references.ts';
import { ownTokens } from '../../model/categories.ts';
import type { Project } from '../../model/client.ts';
import type { Options } from '../../model/scenario.ts';
import { withEdits } from '../../repo/overlay.ts';
import type { Edits } from '../../repo/tree.ts';
import { diffsOf } from '../file-changes.ts';
import { type Change, type Plan, RISKS } from './change.ts';
import { type Draft, startSavingOf, textsAfter } from './draft.ts';
import { draftsOf } from './drafts.ts';
import { rewordingsOf } from './rewordings.ts';
import { type PlanInput, type Survey, surveyOf } from './start-files.ts';

/** What some changes do together. */
export interface Outcome {
  /** The changes that have an effect. */
  readonly ids: readonly string[];
  /** Start tokens, as the engine measures them. */
  readonly before: number;
  readonly after: number;
  /** On top of the project's own. */
  readonly edits: Edits;
  /** What the safety check finds. */
  readonly harms: readonly Harm[];
}

export interface Planner {
  readonly plan: Plan;
  /** Any of the changes, by id; without ids, the default plan. Unknown ids are passed over. */
  measure(ids?: readonly string[]): Promise<Outcome>;
  /** The least risky changes that bring the start down to `target` tokens, or else as near as is safe. */
  pick(target: number): Promise<Outcome>;
}

interface Entry extends Draft {
  readonly id: string;
  readonly saving: number;
  readonly replaces: readonly string[];
}

/** Nobody reviews more at once. Planning again finds the rest. */
const MOST_CHANGES = 100;
const OUTCOMES_KEPT = 4;

const savedBy = (entries: readonly Entry[]): number => entries.reduce((sum, { saving }) => sum + saving, 0);
const rankOf = ({ ticked, risk }: Pick<Change, 'ticked' | 'risk'>): number => (ticked ? -1 : RISKS.indexOf(risk));
const byRisk = (a: Entry, b: Entry): number => rankOf(a) - rankOf(b) || b.saving - a.saving;

async function entriesOf(survey: Survey): Promise<Entry[]> {
  const entries = new Map<string, Entry>();
  const entriesAtLine = new Map<string, Entry[]>();
  for (const draft of await draftsOf(survey)) {
    const places = [...(draft.lines ?? [])].flatMap(([{ path }, edits]) =>
      [...edits.keys()].map((line) => `${line} ${path}`),
    );
    const replaced = [...new Set(places.flatMap((place) => entriesAtLine.get(place) ?? []))];
    const saving =
      startSavingOf(draft, survey.tokensOf) - savedBy(replaced.filter(({ replaces }) => replaces.length === 0));
    if (saving < (draft.leastSaving ?? 1)) continue;
    const stem = `${draft.kind}:${draft.path}#${draft.name}`;
    let id = stem;
    for (let number = 2; entries.has(id); number++) id = `${stem}-${number}`;
    const entry = {
      ...draft,
      id,
      saving,
      replaces: replaced.map((one) => one.id),
      ticked: draft.ticked && replaced.length === 0,
    };
    entries.set(id, entry);
    for (const place of places) entriesAtLine.set(place, [...(entriesAtLine.get(place) ?? []), entry]);
  }
  return [...entries.values()].sort(byRisk).slice(0, MOST_CHANGES);
}

/** Those that no other of them replaces. */
function effective(entries: readonly Entry[]): Entry[] {
  const replaced = new Set(entries.flatMap(({ replaces }) => replaces));
  return entries.filter(({ id }) => !replaced.has(id));
}

/** A harm lies in the old text of a file, or in a new one. Where no line tells, every change to that file is suspect. */
function causesOf({ path, line }: Harm, entries: readonly Entry[]): Entry[] {
  const near = entries.filter(
    (entry) => entry.path === path || entry.target === path || entry.keys?.some((key) => key.path === path),
  );
  const exact = near.filter(
    ({ target, lines = [] }) => target === path || [...lines].some(([, edits]) => edits.has(line)),
  );
  return exact.length > 0 ? exact : near.length > 0 ? near : [...entries];
}

export async function plannerOf(project: Project, options: Options, input: PlanInput): Promise<Planner> {
  const survey = await surveyOf(project, options, input);
  const before = ownTokens(survey.loads);
  const { tree } = project;

  const outcomeOf = memoizeRecent(
    async (chosen: readonly Entry[]): Promise<Outcome> => {
      const ids = chosen.map(({ id }) => id);
      if (ids.length === 0) return { ids, before, after: before, edits: {}, harms: [] };
      const moves = chosen.flatMap(({ path, target, created }) =>
        target && created ? { from: path, to: target } : [],
      );
      const rewritten = await withReferencesRewritten(tree, Object.fromEntries(textsAfter(chosen)), moves);
      const edits = Object.fromEntries(Object.entries(rewritten).filter(([path]) => !input.isPersonal(path)));
      const edited = await openProject({ ...project, tree: withEdits(tree, edits) });
      const after = ownTokens(await loadsAtStart(edited, options));
      return { ids, before, after, edits, harms: await checkSafety(project, edited, options) };
    },
    (chosen) =>
      chosen
        .map(({ id }) => id)
        .sort()
        .join('\n'),
    OUTCOMES_KEPT,
  );

  /** Leaves out changes until the rest pass the safety check, and gives what each of those would have broken. */
  async function harmful(wanted: readonly Entry[]): Promise<Map<string, Harm>> {
    const found = new Map<string, Harm>();
    for (;;) {
      const chosen = effective(wanted.filter(({ id }) => !found.has(id)));
      const { harms } = await outcomeOf(chosen);
      if (harms.length === 0) return found;
      for (const harm of harms) for (const { id } of causesOf(harm, chosen)) found.set(id, found.get(id) ?? harm);
    }
  }

  // Advice is tried before it is given.
  const drafted = await entriesOf(survey);
  const refused = await harmful(drafted.filter(({ ticked }) => ticked));
  const entries = drafted
    .map((entry): Entry => {
      const harm = refused.get(entry.id);
      return harm
        ? { ...entry, ticked: false, risk: 'high', reason: `${entry.reason} The safety check objects: ${harm.message}` }
        : entry;
    })
    .sort(byRisk);
  const defaults = entries.filter(({ ticked }) => ticked);

  async function pick(target: number): Promise<Outcome> {
    let left = entries.filter(({ id }) => !refused.has(id));
    let chosen: Entry[] = [];
    let outcome = await outcomeOf([]);
    // Savings are counted from the text, so the engine's figure can call for another round.
    while (outcome.after > target && left.length > 0) {
      let needed = outcome.after - target;
      for (let next; needed > 0 && (next = left[0]); needed -= next.saving) {
        // The last change is the smallest of its risk that will do.
        const rank = rankOf(next);
        next = left.findLast((one) => rankOf(one) === rank && one.saving >= needed) ?? next;
        chosen.push(next);
        left = left.filter((one) => !chosen.includes(one));
      }
      const unsafe = await harmful(chosen);
      chosen = chosen.filter(({ id }) => !unsafe.has(id));
      outcome = await outcomeOf(effective(chosen));
    }
    // Nothing is deleted for a target that is missed even so.
    return outcome.after <= target ? outcome : outcomeOf(effective(chosen.filter(({ risk }) => risk !== 'high')));
  }

  const changes = await Promise.all(
    entries.map(async (entry): Promise<Change> => {
      const { id, kind, title, reason, path, line, target, saving, risk, ticked, keptRules = 0, replaces } = entry;
      const diffs = await diffsOf(tree, Object.fromEntries(textsAfter([entry])));
      return { id, kind, title, reason, path, line, target, saving, risk, ticked, keptRules, replaces, diffs };
    }),
  );
  return {
    plan: {
      before,
      isCutShort: survey.files.some(({ isCut }) => isCut),
      changes,
      rewordings: rewordingsOf(survey, defaults),
    },
    measure: (ids) => outcomeOf(effective(ids ? entries.filter(({ id }) => ids.includes(id)) : defaults)),
    pick,
  };
}
