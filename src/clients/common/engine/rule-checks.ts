// What the checks of several clients make their findings with.
import { quoteGlobs } from '../../../formats/globs.ts';
import type { FindingCode } from '../../../model/finding-codes.ts';
import type { FindingDraft, Stake } from '../../../model/finding.ts';
import type { Source } from '../../../model/source.ts';
import { stemOf } from '../../../repo/path.ts';
import type { Context } from './rules.ts';

export const at = ({ path, id, line }: Source): Pick<FindingDraft, 'path' | 'source' | 'line'> => ({
  path,
  source: id,
  line,
});

/** A finding that puts the whole of a source at stake. Text that never loads is an error. */
export function findingAt(
  { tokensOf }: Context,
  source: Source,
  code: FindingCode,
  effect: Stake['effect'],
  message: string,
  fix: string,
): FindingDraft {
  const severity = effect === 'never-loads' ? 'error' : 'warning';
  return { ...at(source), code, severity, stake: { effect, tokens: tokensOf(source.body) }, message, fix };
}

/** A README beside the rules is meant for people. */
export function misnamedRule(context: Context, rule: Source, ending: string): FindingDraft[] {
  if (/^readme$/i.test(stemOf(rule.path))) return [];
  const fix = `Rename it to \`${stemOf(rule.path)}${ending}\`, and say in its frontmatter when it applies.`;
  return [findingAt(context, rule, 'file-misnamed', 'never-loads', rule.flaw?.reason ?? '', fix)];
}

/** Only a warning, since the files may be generated or still to come. */
export function unmatchedRule(context: Context, rule: Source): FindingDraft[] {
  if (rule.scope !== 'project') return [];
  const message = `No file of the repository matches ${quoteGlobs(rule.globs ?? [])}, so no read loads it.`;
  const fix = 'Correct the pattern. One for a whole folder ends in `/**`.';
  return [{ ...findingAt(context, rule, 'glob-no-match', 'never-loads', message, fix), severity: 'warning' }];
}
