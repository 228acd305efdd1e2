import { code, type Column, formatChange, formatNumber, listOf, plural } from '../../common/format.ts';
import { titleOf } from '../../model/finding-codes.ts';
import type { Finding } from '../../model/finding.ts';
import { pathAndLine, SEVERITY_NOUNS } from '../findings/wording.ts';
import { type Harm, harmLine, isLostRule } from '../safety/harm.ts';
import { type Both, changeOf, type Comparison, largestChangeFirst, mapBoth, type SkillChange } from './comparison.ts';
import {
  describeCauses,
  describeCompaction,
  describeMoments,
  describeOneSided,
  describePaths,
  describeRoute,
  describeSkill,
  skillTokens,
} from './wording.ts';

/** A table, or without `columns` a list. Its cells are sentences, in which backticks mark paths and names. */
export interface Section {
  readonly title: string;
  /** A reviewer must see it; the others are detail. */
  readonly urgent?: true;
  readonly columns?: readonly Column[];
  readonly rows: readonly (readonly string[])[];
}

const text = (heading: string): Column => ({ heading });
const figure = (heading: string): Column => ({ heading, align: 'right' });
const FIGURES = ['Before', 'After', 'Change'].map(figure);

function figures(both: Both<number>): string[] {
  return [formatNumber(both.before), formatNumber(both.after), formatChange(changeOf(both))];
}

export interface KeyFigure extends Both<number> {
  readonly label: string;
  /** The step of the scenario that it is about. */
  readonly step?: number;
  readonly detail?: string;
}

/** The few totals that stand beside the verdict. */
export function keyFigures({ start, worstRead, compaction }: Comparison): KeyFigure[] {
  const reads = mapBoth({ before: worstRead.before, after: worstRead.after }, (read) => read?.tokens ?? 0);
  const skills = compaction && [...new Set([compaction.before, compaction.after].map(describeCompaction))].join(' → ');
  return [
    { label: 'At start', before: start.before, after: start.after, step: 0 },
    { label: 'Worst read', ...reads },
    ...(compaction
      ? [
          {
            label: 'After compaction',
            ...mapBoth(compaction, ({ tokens }) => tokens),
            step: compaction.step,
            detail: skills,
          },
        ]
      : []),
  ];
}

export function totalsSection(comparison: Comparison): Section {
  const rows = keyFigures(comparison).map((total) => [
    total.detail && total.detail !== 'none cut' ? `${total.label} (skills: ${total.detail})` : total.label,
    ...figures(total),
  ]);
  return { title: 'Totals', columns: [text('Tokens from your files'), ...FIGURES], rows };
}

function skillRow(change: SkillChange): string[] {
  const { entry, invoke } = skillTokens(change);
  return [
    code((change.after ?? change.before)?.name ?? ''),
    formatChange(changeOf(entry)),
    formatChange(changeOf(invoke)),
    describeSkill(change),
  ];
}

function findingRow(finding: Finding): string[] {
  return [`${titleOf(finding.code)} (${SEVERITY_NOUNS[finding.severity]}): ${pathAndLine(finding)}`];
}

export const LOST_RULES = 'Standing rules that are lost';

const harmRow = (harm: Harm): string[] => [harmLine(harm)];

/** Unlike the other totals, this one depends on the steps, which a reader of the summary does not see. */
export function compactionCaveat({ compaction, sessions, oneSidedSteps }: Comparison): string[] {
  if (!compaction) return [];
  const steps = sessions.after.steps.slice(1, compaction.step).flatMap(({ step }) => step ?? []);
  const skills = new Set(steps.flatMap((step) => ('skill' in step ? step.skill : 'slash' in step ? step.slash : [])));
  const invokes = skills.size > 0 ? ` that invokes ${listOf([...skills].map(code), 3)}` : '';
  const uneven = oneSidedSteps.filter(({ step }) => step < compaction.step).length;
  const unlike =
    uneven > 0
      ? ` ${plural(uneven, 'step works', 'steps work')} on one side only, so the two are not like for like.`
      : '';
  return [`“After compaction” holds for one example session of ${plural(steps.length, 'step')}${invokes}.${unlike}`];
}

/** What a written comparison says after its verdict and totals. Sections with nothing to say are left out. */
export function outline({
  start,
  harms,
  lost,
  findings,
  oneSidedSteps,
  passages,
  paths,
  skills,
}: Comparison): Section[] {
  const sections: Section[] = [
    { title: LOST_RULES, urgent: true, rows: harms.filter(isLostRule).map(harmRow) },
    { title: 'To check before merging', urgent: true, rows: harms.filter((harm) => !isLostRule(harm)).map(harmRow) },
    {
      title: 'No longer loads anywhere',
      urgent: true,
      rows: lost.map(({ path, tokens, titles, reason }) => [
        `${listOf(
          titles.map((title) => `“${title}”`),
          3,
        )} (${formatNumber(tokens)} tokens), in ${code(path)}. ${reason}`,
      ]),
    },
    { title: 'New findings', urgent: true, rows: findings.added.map(findingRow) },
    {
      title: 'Steps that no longer work',
      urgent: true,
      // A step that only begins to work says no more than that something was added.
      rows: oneSidedSteps.flatMap((step) => (step.only === 'before' ? [[describeOneSided(step)]] : [])),
    },
    {
      title: 'Start, by source',
      columns: [text('Source'), ...FIGURES],
      rows: largestChangeFirst(start.bySource).map((part) => [
        `${code(part.label)}${part.onlyRenamed ? ' (renamed)' : ''}`,
        ...figures(part),
      ]),
    },
    {
      title: 'Passages',
      columns: [figure('Tokens'), text('Change'), text('Loads'), text('Passage')],
      rows: passages
        .toSorted((a, b) => b.tokens - a.tokens)
        .map((passage) => [
          formatNumber(passage.tokens),
          passage.reworded ? 'moved, edited' : passage.kind,
          describeMoments(passage),
          `“${passage.title}” in ${describeRoute(passage)}`,
        ]),
    },
    {
      title: 'Reads',
      columns: [text('Reading'), figure('Change'), figure('With the start'), text('Because of')],
      rows: paths.map((group) => [
        describePaths(group.paths),
        formatChange(group.change),
        formatChange(group.change + changeOf(start)),
        describeCauses(group.bySource),
      ]),
    },
    {
      title: 'Skills',
      columns: [text('Skill'), figure('At start'), figure('Invoked'), text('Note')],
      rows: skills.map(skillRow),
    },
    { title: 'Fixed findings', rows: findings.fixed.map(findingRow) },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

/** The first rows, and a line that says how many were left out. */
export function shortened({ rows }: Section, most: number): { rows: Section['rows']; rest?: string } {
  return rows.length > most
    ? { rows: rows.slice(0, most), rest: `And ${formatNumber(rows.length - most)} more.` }
    : { rows };
}
