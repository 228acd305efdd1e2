import { code, formatNumber, plural } from '../../../common/format.ts';
import { sentPassages } from '../../../formats/passages.ts';
import { holdsStandingRule } from '../../../formats/standing-rules.ts';
import { at, type FindingDraft, type SectionMove } from '../../../model/finding.ts';
import { importsPath } from '../../../model/source.ts';
import { lastName } from '../../../repo/path.ts';
import type { MemorySource } from '../discovery/memory.ts';
import { sectionMoves } from '../refactors/section-moves.ts';
import { type Audit, coveredFolders, type Fault, memoryStake } from './audit.ts';
import { scopeFault } from './rules.ts';

const MAX_LINES = 200;
/** More than that many ordinary lines hold. */
const MAX_TOKENS = 6000;
/** Tokens from which a file that always loads is worth a word, and worth a warning. */
const LONG = { info: 1000, warning: 2000 };

const KEEP_RULES = 'keep its standing rules where they load, and move the rest to a skill or a page.';

function holdsRules({ project }: Audit, source: MemorySource): boolean {
  return holdsStandingRule(sentPassages(source, project.disk.cache));
}

/** `paths` saves nothing while an import loads the rule, and a skill would lose its standing rules. */
function adviceForRule(audit: Audit, source: MemorySource): string {
  const importer = audit.memory.find(
    (other) => audit.availabilityFor(other).when === 'start' && importsPath(other, source.path),
  );
  const also = importer ? ` and drop its import from ${code(importer.path)}` : '';
  const otherwise = holdsRules(audit, source)
    ? `Otherwise ${KEEP_RULES}`
    : 'If it is about some tasks, make it a skill.';
  return `If it is all about some files, give it \`paths\`${also}. ${otherwise}`;
}

function faultOf(audit: Audit, source: MemorySource): Fault | undefined {
  const { when, cause } = audit.availabilityFor(source);
  if (source.kind === 'memory' || (source.kind === 'import' && /^(CLAUDE|AGENTS)\.md$/.test(lastName(source.path)))) {
    const lines = source.body.trim().split('\n').length;
    if (lines <= MAX_LINES && memoryStake(audit, source).tokens <= MAX_TOKENS) return undefined;
    return {
      code: 'memory-too-long',
      severity: when === 'start' ? 'warning' : 'info',
      message: `All ${formatNumber(lines)} lines are sent ${when === 'start' ? 'at start' : 'once a file in its folder is read'}, whatever the task.`,
      fix: 'Keep what every task needs. Guidance for some files belongs in a rule with `paths`, and a procedure in a skill.',
    };
  }
  if (when !== 'start' || cause !== undefined || scopeFault(source)) return undefined;
  const { tokens } = memoryStake(audit, source);
  if (tokens < LONG.info) return undefined;
  const severity = tokens < LONG.warning ? 'info' : 'warning';
  return source.kind === 'rule'
    ? {
        code: 'rule-unscoped',
        severity,
        message: 'A rule without `paths` loads at start, so it costs as much as it would in CLAUDE.md.',
        fix: adviceForRule(audit, source),
      }
    : {
        code: 'import-saves-nothing',
        severity,
        message:
          'An imported file is sent whole at start, so it costs as much as if its text stood in the file that imports it.',
        fix: holdsRules(audit, source)
          ? `To save most of that, ${KEEP_RULES}`
          : 'Drop the `@` and say when to read the file, or make it a skill or a rule with `paths`.',
      };
}

function describe(moves: readonly SectionMove[]): string {
  const saved = moves.reduce((sum, { savedTokens }) => sum + savedTokens, 0);
  return `Moving ${plural(moves.length, 'section')} would take ${formatNumber(saved)} tokens out of it.`;
}

export function* checkMemorySize(audit: Audit): Iterable<FindingDraft> {
  const folders = coveredFolders(audit);
  for (const source of audit.memory) {
    const fault = faultOf(audit, source);
    if (!fault) continue;
    const moves = sectionMoves(audit.project, source, audit.setup.model.tokenizer, folders.get(source));
    const message =
      moves.length > 0 && fault.code === 'memory-too-long' ? `${fault.message} ${describe(moves)}` : fault.message;
    yield { ...at(source), ...fault, message, stake: memoryStake(audit, source), ...(moves.length > 0 && { moves }) };
  }
}
