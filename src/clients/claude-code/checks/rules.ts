import { keyLine, missedFrontmatter } from '../../../formats/frontmatter.ts';
import { asFlag, asStrings } from '../../../formats/values.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { lastName } from '../../../repo/path.ts';
import { isScopedRule, type MemorySource } from '../discovery/memory.ts';
import { MEANT_TO_SCOPE } from '../session/memory/start-memory.ts';
import { type Audit, type Fault, memoryStake } from './audit.ts';

const NOT_A_RULE = /\/rules\/(.*\/)?(readme([._][a-z-]{2,7})?\.md$|(_*fixtures?_*|testdata|__tests__|_?archived?)\/)/i;
const EVERYTHING = /^(\*\*?|\*\*\/\*)$/;

/** What is wrong with a rule that has no scope, where the file shows that it was meant to have one or not to be a rule. */
export function scopeFault(source: MemorySource): Fault | undefined {
  if (source.kind !== 'rule' || source.globs.length > 0) return undefined;
  const { status, keys, data } = source.frontmatter;
  const always = 'so the rule has no scope and always loads';
  const missed = missedFrontmatter(source);
  if (missed?.keys.some((name) => MEANT_TO_SCOPE.test(name))) {
    const message = `${missed.reason} The client reads it as plain text, ${always}.`;
    return { code: 'frontmatter-unreadable', severity: 'error', line: missed.line, message, fix: missed.fix };
  }
  const key = keys.find(({ name }) => MEANT_TO_SCOPE.test(name));
  if (key && status === 'unreadable') {
    return {
      code: 'frontmatter-unreadable',
      severity: 'error',
      line: source.frontmatter.error?.line,
      message: `Its frontmatter is not valid YAML. The client drops all of it, \`${key.name}\` included, ${always}.`,
      fix: 'Put each glob in quotes, as an item of a list under `paths:`.',
    };
  }
  const globs = asStrings(data[key?.name ?? '']).filter((glob) => glob.trim() !== '');
  const isMeantForAll = asFlag(data.alwaysApply) === true || globs.some((glob) => EVERYTHING.test(glob));
  if (key && data.paths === undefined && globs.length > 0 && !isMeantForAll) {
    return {
      code: 'rule-wrong-key',
      severity: 'error',
      line: key.line,
      subject: key.name,
      message: `The client ignores \`${key.name}\`, ${always}.`,
      fix: `Rename \`${key.name}\` to \`paths\`.`,
    };
  }
  if (data.paths !== undefined && !isMeantForAll) {
    return {
      code: 'rule-empty-paths',
      severity: 'warning',
      line: keyLine(source, 'paths'),
      message: `\`paths\` holds no glob, which counts as no scope, ${always}.`,
      fix: 'List the globs that it is for, or remove the key if it should always load.',
    };
  }
  if (asFlag(data.alwaysApply) === false) {
    return {
      code: 'rule-always-apply',
      severity: 'error',
      line: keyLine(source, 'alwaysApply'),
      message: `\`alwaysApply: false\` means nothing to the client, ${always}.`,
      fix: 'Give it `paths`. If the model should choose when to read it, make it a skill.',
    };
  }
  if (!NOT_A_RULE.test(source.path)) return undefined;
  return {
    code: 'rule-not-instructions',
    severity: 'warning',
    message: `Every \`.md\` under \`.claude/rules\` is a rule, so \`${lastName(source.path)}\` is sent as instructions.`,
    fix: 'Move it out of `.claude/rules`, or give it another extension.',
  };
}

export function* checkRules(audit: Audit): Iterable<FindingDraft> {
  for (const source of audit.memory) {
    const fault = scopeFault(source);
    if (fault) yield { ...at(source), ...fault, stake: memoryStake(audit, source) };
    if (
      isScopedRule(source) &&
      asFlag(source.frontmatter.data.alwaysApply) &&
      audit.availabilityFor(source).when === 'path'
    ) {
      yield {
        ...at(source, keyLine(source, 'alwaysApply')),
        code: 'rule-always-apply',
        severity: 'warning',
        message:
          '`alwaysApply: true` means nothing to the client, so the rule waits for a file that matches its `paths`.',
        fix: 'Remove `paths` if it should always load. Otherwise remove `alwaysApply`.',
      };
    }
  }
}

/** Imports that defeat a rule's `paths`, reported where the import is written. */
export function* checkRuleImports(audit: Audit): Iterable<FindingDraft> {
  const { memory, setup, availabilityFor } = audit;
  for (const source of memory) {
    for (const { written, target, line } of source.imports) {
      const imported = setup.inventory.memory.byPath.get(target);
      const cause = imported && availabilityFor(imported).cause;
      if (!imported || !cause) continue;
      const about = { ...at(source, line), subject: written, severity: 'warning' } as const;
      if (cause === 'imported-by-scoped-rule' && isScopedRule(source)) {
        yield {
          ...about,
          code: 'rule-import-at-start',
          stake: memoryStake(audit, imported),
          message: `This rule waits for its \`paths\`, but what it imports does not: \`${target}\` loads at the start of every session.`,
          fix: 'Paste the text into the rule, or drop the `@` and tell the model to read the file.',
        };
      } else if (cause === 'scoped-rule-imported' && availabilityFor(source).when === 'start') {
        yield {
          ...about,
          code: 'scoped-rule-imported',
          stake: memoryStake(audit, imported),
          message: `\`${target}\` has \`paths\`, but this import loads it at the start of every session.`,
          fix: 'Drop the `@`. The client finds rules by itself.',
        };
      }
    }
  }
}
