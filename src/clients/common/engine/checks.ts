// The findings that follow from what a client sends and passes over, whichever client it is.
import { groupBy } from '../../../common/collections.ts';
import { formatNumber, plural } from '../../../common/format.ts';
import { lineFinder } from '../../../formats/text.ts';
import type { FindingCode } from '../../../model/finding-codes.ts';
import { type FindingDraft, REFUSALS } from '../../../model/finding.ts';
import type { Gap } from '../../../model/gap.ts';
import type { NeverCause, Source } from '../../../model/source.ts';
import { isInRepository } from '../../../repo/locations.ts';
import type { TreeProblem } from '../../../repo/tree.ts';
import {
  brokenLink,
  flattenedLink,
  flattenedTarget,
  isBrokenLink,
  SAVED_AS_UTF_16,
  unreadFinding,
  UTF_16,
} from '../file-checks.ts';
import { holderOf, isLiveFolder } from '../places.ts';
import { isMissingImport } from './imports.ts';
import { checkRepeats, textsAtStart } from './repeats.ts';
import { at } from './rule-checks.ts';
import type { Configured } from './setup.ts';
import { usedAlone } from './simulate.ts';

/** The causes that defeat what an author wrote, each with its finding, and its fix unless it is a refusal. */
const NEVER_LOADS: Partial<Record<NeverCause, readonly [FindingCode, string?]>> = {
  'bad-shape': ['skill-rejected'],
  'bad-name': ['skill-rejected'],
  'no-name': ['skill-rejected'],
  'no-description': ['skill-rejected'],
  'deep-skill': ['skill-too-deep'],
  'name-collision': ['name-collision', 'Rename one of them, or delete the one that is not used.'],
  'import-too-deep': ['import-too-deep', 'Import it from a file that is nearer the start of the chain.'],
  'too-large': ['file-over-budget', 'Shorten the files that come before it.'],
};

function* checkNeverLoads(setup: Configured, sources: readonly Source[]): Iterable<FindingDraft> {
  for (const source of sources) {
    const { cause, reason = [] } = setup.availability.get(source.id) ?? {};
    const [code, fix = REFUSALS[cause as NeverCause] ?? ''] = NEVER_LOADS[cause as NeverCause] ?? [];
    if (!code || (code === 'skill-rejected' && source.category !== 'skill')) continue;
    // A file that is rejected under its own path is not reported again for each link to it.
    const real = setup.fileAt(setup.fileAt(source.id)?.realPath ?? '');
    if (real && real.id !== source.id && real.flaw?.cause === cause) continue;
    const stake = { effect: 'never-loads', tokens: setup.tokensOf(source.body) } as const;
    const severity = code === 'name-collision' ? 'warning' : 'error';
    yield { ...at(source), code, severity, stake, message: reason.join(' '), fix };
  }
}

/** Other tools' files are worth a word only where the client gets nothing of that kind. */
function* checkOtherTools(setup: Configured, sources: readonly Source[]): Iterable<FindingDraft> {
  const { availability, info, tokensOf } = setup;
  const own = sources.filter(({ path }) => isInRepository(path));
  for (const [isSkill, group] of groupBy(own, ({ category }) => category === 'skill')) {
    const strays = group.filter(
      ({ flaw, kind }) => flaw?.cause === 'other-tool' && !['agent', 'command'].includes(kind),
    );
    // The advice is about the main file, and not about one of its rules or a stub beside it.
    const rank = ({ kind, path }: Source): number => 2 * holderOf(path).length + Number(kind === 'rule');
    const [first] = strays.toSorted((a, b) => rank(a) - rank(b) || b.raw.length - a.raw.length);
    if (!first || group.some(({ id }) => availability.get(id)?.when !== 'never')) continue;
    const files = plural(strays.length, isSkill ? 'skill' : 'instruction file');
    yield {
      ...at(first),
      code: 'other-tool-only',
      severity: 'warning',
      stake: { effect: 'never-loads', tokens: strays.reduce((sum, { body }) => sum + tokensOf(body), 0) },
      message: `The repository has ${files} where ${info.label} does not look, and none that it loads.`,
      fix: isSkill
        ? 'Link `.agents/skills` to the folder that holds them.'
        : `Put the guidance in \`${info.layout.instructionFiles[0]}\`, or make that a link to this file.`,
    };
  }
}

function* checkImports({ availability }: Configured, sources: readonly Source[]): Iterable<FindingDraft> {
  for (const source of sources.filter(({ id }) => availability.get(id)?.when !== 'never')) {
    for (const { written, line } of source.imports?.filter(isMissingImport) ?? []) {
      const message = `There is no file at \`${written}\`, so nothing is imported.`;
      const fix = 'Correct the path, or remove the import.';
      yield { ...at(source), line, code: 'import-missing', severity: 'error', subject: written, message, fix };
    }
  }
}

function* checkCuts(setup: Configured): Iterable<FindingDraft> {
  const { start, reads, skills, tokensOf } = setup;
  const used = skills.known.flatMap((skill) => usedAlone(setup, skill) ?? []);
  const cuts = new Map(
    [...used, ...(reads?.all ?? []), ...start].flatMap((sent) => (sent.cut ? [[sent.source, sent.cut]] : [])),
  );
  for (const [source, { offset, lost, reason }] of cuts) {
    const isSkill = source.category === 'skill';
    yield {
      ...at(source),
      line: lineFinder(source.raw)(offset),
      code: 'file-cut',
      severity: isSkill ? 'warning' : 'error',
      stake: { effect: 'lost', tokens: tokensOf(lost) },
      message: reason,
      fix: isSkill
        ? 'Move what is seldom needed to other files in its folder, and say when to read them.'
        : 'Keep what every task needs, and move procedures to skills.',
    };
  }
}

function* checkListing({ skills, tokensOf }: Configured): Iterable<FindingDraft> {
  for (const { source, entry } of skills.known) {
    if (!entry || entry.outcome === 'whole') continue;
    yield {
      ...at(source),
      code: entry.outcome === 'cut' ? 'description-cut' : 'description-squeezed',
      severity: 'warning',
      stake: { effect: 'lost', tokens: tokensOf((source.description ?? '').slice(entry.text.length)) },
      message: entry.reason.join(' '),
      fix: 'Shorten the descriptions, with the words that trigger each skill first, or keep fewer skills.',
    };
  }
}

const MAX_LINES = 200;

function* checkLength(setup: Configured): Iterable<FindingDraft> {
  for (const [{ source, text }] of textsAtStart(setup)) {
    const lines = text.trim().split('\n').length;
    if (lines <= MAX_LINES) continue;
    const stake = { effect: 'every-session', tokens: setup.tokensOf(text) } as const;
    const message = `${formatNumber(lines)} lines of it are sent at start, whatever the task.`;
    const fix = 'Keep what every task needs, and move procedures to skills.';
    yield { ...at(source), code: 'memory-too-long', severity: 'warning', stake, message, fix };
  }
}

function* checkSettings({ settingsFiles, cwd, info }: Configured): Iterable<FindingDraft> {
  for (const { path, error } of settingsFiles) {
    if (!error || !isLiveFolder(cwd, holderOf(path))) continue;
    const message = `${info.label} cannot read it, so these figures leave its settings out. ${error}`;
    yield { path, code: 'settings-invalid', severity: 'error', message, fix: 'Mend the syntax.' };
  }
}

/** Whatever else seems wrong with such a file follows from this. */
function* checkGarbled(setup: Configured, sources: readonly Source[]): Iterable<FindingDraft> {
  for (const source of sources.filter(({ flaw }) => flaw?.cause !== 'other-tool')) {
    const subject = flattenedTarget(setup, source.path, source.raw);
    if (subject !== undefined) yield { ...at(source), ...flattenedLink(source.raw), line: 1, subject };
    else if (UTF_16.test(source.raw)) yield { ...at(source), ...SAVED_AS_UTF_16, line: 1 };
  }
}

async function checkUnread(
  setup: Configured,
  problems: readonly TreeProblem[],
  gaps: readonly Gap[],
): Promise<FindingDraft[]> {
  const { info, cwd, locations } = setup;
  const findings = gaps
    .filter(({ path, code }) => path !== '' && code !== 'root-not-opened')
    .map((gap) => unreadFinding(gap, gap.affects !== 'unknown'));
  for (const problem of problems) {
    const isRead = info.layout.mayHoldInstructions.test(problem.path) && isLiveFolder(cwd, holderOf(problem.path));
    if (isRead && (await isBrokenLink(setup, locations, problem))) findings.push(brokenLink(problem));
  }
  return findings;
}

export async function runChecks(
  setup: Configured,
  problems: readonly TreeProblem[],
  gaps: readonly Gap[],
): Promise<FindingDraft[]> {
  const live = setup.sources.filter(({ path }) => isLiveFolder(setup.cwd, holderOf(path)));
  const checks = [
    checkNeverLoads,
    checkOtherTools,
    checkImports,
    checkCuts,
    checkListing,
    checkRepeats,
    checkLength,
    checkSettings,
  ];
  const own = [...(setup.findings?.() ?? [])];
  // A client's own finding takes the place of the general one with the same code and path.
  const said = new Set(own.map(({ code, path }) => `${code === 'value-unquoted' ? 'skill-rejected' : code} ${path}`));
  const general = checks.flatMap((check) => [...check(setup, live)]);
  const garbled = [...checkGarbled(setup, live)];
  const found = [...own, ...general.filter(({ code, path }) => !said.has(`${code} ${path}`))];
  const follows = ({ path }: FindingDraft): boolean => garbled.some((cause) => cause.path === path);
  return [...(await checkUnread(setup, problems, gaps)), ...garbled, ...found.filter((finding) => !follows(finding))];
}
