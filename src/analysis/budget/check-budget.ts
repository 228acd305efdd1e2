import { budgetOf, listingOf, type Load, type Session } from '../../model/session.ts';
import { runScenario } from '../project.ts';
import { code, formatNumber, plural } from '../../common/format.ts';
import { isOwn, totalTokens } from '../../model/categories.ts';
import { titleOf } from '../../model/finding-codes.ts';
import { type Finding, SEVERITIES, type Severity } from '../../model/finding.ts';
import type { Gap } from '../../model/gap.ts';
import type { Scenario } from '../../model/scenario.ts';
import type { Comparison } from '../compare/comparison.ts';
import { allFindings } from '../findings/findings.ts';
import { pathAndLine } from '../findings/wording.ts';
import { pathCosts, worstRead } from '../paths/path-costs.ts';
import type { ClientInfo, Project } from '../../model/client.ts';
import { piecesOf } from '../timeline/pieces.ts';
import type { Budget } from './budget-file.ts';
import { checkGrowth, checkLost } from './check-change.ts';
import type { Ignoring } from './ignored-findings.ts';
import { against, type Annotation, type BudgetResult, type Limit, noneOf, resultOf, SUBJECTS } from './result.ts';

const ADVICE: NonNullable<ClientInfo['advice']> = {
  start: 'Keep what every task needs, and move the rest to skills.',
  read: 'Shorten these files, or move their procedures and reference text to a skill.',
  list: 'shorten descriptions, or keep fewer skills',
};

function largestFirst(loads: readonly Load[]): string[] {
  return piecesOf(loads)
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens)
    .map(({ label, tokens }) => `${code(label)}: ${plural(tokens, 'token')}`);
}

function checkStart({ steps }: Session, limit: number, advice: string): BudgetResult {
  const loads = steps[0]?.loads.filter(isOwn) ?? [];
  const actual = totalTokens(loads);
  const unknown = piecesOf(loads).filter((piece) => piece.unknown).length;
  return resultOf({
    budget: 'maxStart',
    actual,
    limit,
    summary: `Session start: ${plural(actual, 'token')}, ${against(actual, limit)}.${unknown > 0 ? ` Not counted: ${plural(unknown, 'source')} of unknown size.` : ''}`,
    causes: largestFirst(loads),
    advice,
  });
}

function checkRead(project: Project, scenario: Scenario, limit: number): BudgetResult {
  const worst = worstRead(project, scenario);
  const actual = worst?.tokens ?? 0;
  const others = pathCosts(project, scenario).filter(({ tokens }) => tokens > limit).length - 1;
  const more = others > 0 ? ` ${plural(others, 'other file is', 'other files are')} over it too.` : '';
  return resultOf({
    budget: 'maxRead',
    actual,
    limit,
    summary: worst
      ? `Worst read: ${code(worst.path)} pulls in ${plural(actual, 'token')}, ${against(actual, limit)}.${more}`
      : 'Worst read: no file pulls in anything.',
    causes: largestFirst(worst?.loads ?? []),
    advice: (project.client.advice ?? ADVICE).read,
  });
}

async function checkCutSkills(project: Project, scenario: Scenario, session: Session): Promise<BudgetResult> {
  const cutInList = new Set(
    listingOf(session).entries.flatMap(({ source, outcome }) => (outcome === 'cut' ? source : [])),
  );
  const causes = (await project.configure(scenario).trySkills()).flatMap(({ skill, loads, reinjection }) => {
    const cuts = [
      loads.some(({ kind, truncated }) => kind === 'skill-body' && truncated) && 'it is cut as it loads',
      reinjection?.outcome === 'cut' && `compaction cuts its last ${plural(reinjection.lostTokens, 'token')}`,
      cutInList.has(skill.id) && 'the skill list cuts its description',
    ].filter(Boolean);
    return cuts.length > 0 ? `${code(skill.path)}: ${cuts.join(', and ')}` : [];
  });
  const [body, list] = [budgetOf(session, 'reinjection'), budgetOf(session, 'skill-list')];
  const limits = [
    `a skill ${body ? `under ${formatNumber(body.keptChars)} characters` : 'short'} by moving its tail to a file that it points to`,
    list && `its description under ${formatNumber(list.entryChars)}`,
  ];
  const advice = `Keep ${limits.filter(Boolean).join(', and ')}.`;
  return noneOf('forbidCutSkills', causes, advice);
}

function checkNameOnly(session: Session, advice: string): BudgetResult {
  const { entries, excess } = listingOf(session);
  // An entry that `skillOverrides` lists by name has all the width that it asks for.
  const squeezed = entries.filter(({ outcome, width, fullWidth }) => outcome === 'name-only' && width < fullWidth);
  return noneOf(
    'forbidNameOnly',
    squeezed.map(({ name }) => `${code(name)}: its description does not fit the skill list`),
    `Take ${plural(excess, 'character')} off the list: ${advice}.`,
  );
}

export function annotationOf({ code: id, severity, path, line, message, fix, identity }: Finding): Annotation {
  return { code: id, title: titleOf(id), severity, path, line, message: `${message} ${fix}`, identity };
}

function checkFindings(
  findings: readonly Finding[],
  least: Severity,
  onlyNew: boolean,
  ignored?: Ignoring,
): BudgetResult {
  const grave = findings.filter(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least));
  const failing = grave.filter((finding) => ignored?.reasonFor(finding) === undefined);
  const causes = failing.map(
    (finding) => `${pathAndLine(finding)} (${finding.code}): ${finding.message} ${finding.fix}`,
  );
  const what = `${onlyNew ? 'New findings' : 'Findings'} of severity ${least}${least === SEVERITIES[0] ? '' : ' or worse'}`;
  const advice = 'Mend each one, or add it to `ignore` in the budget file, with a reason.';
  const result = noneOf('failOn', causes, advice, what);
  const excused = grave.length > failing.length ? ` Ignored: ${formatNumber(grave.length - failing.length)}.` : '';
  return { ...result, summary: result.summary + excused, annotations: failing.map(annotationOf) };
}

/** These look at the start alone, so an unread file that loads later leaves them sound. */
const OF_THE_START: readonly Limit[] = ['maxStart', 'maxGrowth', 'forbidNameOnly'];

function withGaps(result: BudgetResult, all: readonly Gap[]): BudgetResult {
  const gaps = all.filter(
    ({ affects }) => affects === 'start' || (affects === 'later' && !OF_THE_START.includes(result.budget)),
  );
  if (gaps.length === 0) return result;
  if (!result.passed) return { ...result, gaps };
  return {
    ...result,
    gaps,
    passed: false,
    annotations: undefined,
    summary: `${SUBJECTS[result.budget]}: cannot be checked, because instructions were not read.`,
    causes: gaps.map(({ message }) => message),
    advice: 'Make them readable files inside the repository, or check a folder that holds them.',
  };
}

/** One result for each limit that is set. Those that need a base have none without a `comparison`. */
export async function checkBudget(
  project: Project,
  scenario: Scenario,
  budget: Budget,
  { comparison, ignored }: { comparison?: Comparison; ignored?: Ignoring } = {},
): Promise<BudgetResult[]> {
  const { maxStart, maxRead, forbidCutSkills, forbidNameOnly, failOn, maxGrowth, forbidLost } = budget;
  const onlyNew = budget.onlyNew ?? comparison !== undefined;
  const findings = failOn && (onlyNew ? comparison?.findings.added : await allFindings(project, scenario));
  const session = await runScenario(project, { ...scenario, steps: [] });
  const gaps = project.configure(scenario).gaps();
  const { advice = ADVICE } = project.client;
  return [
    maxStart !== undefined && checkStart(session, maxStart, advice.start),
    maxRead !== undefined && checkRead(project, scenario, maxRead),
    comparison && maxGrowth !== undefined && checkGrowth(comparison, maxGrowth),
    comparison && forbidLost && checkLost(comparison),
    forbidCutSkills && (await checkCutSkills(project, scenario, session)),
    forbidNameOnly && checkNameOnly(session, advice.list),
    findings && checkFindings(findings, failOn, onlyNew, ignored),
  ]
    .filter((result) => typeof result === 'object')
    .map((result) => withGaps(result, gaps));
}
