import type { FindingCode } from '../../../model/finding-codes.ts';
import type { FindingDraft } from '../../../model/finding.ts';
import type { ClaudeSetup } from '../session/setup.ts';
import { type Check, openAudit } from './audit.ts';
import { checkCaps, checkCompaction, checkDescriptions } from './caps.ts';
import { checkEncoding, checkFlattenedLinks, checkUnreadable } from './files.ts';
import { checkFrontmatter } from './frontmatter.ts';
import { checkGeneratedBlocks } from './generated.ts';
import { checkGlobs } from './globs.ts';
import { checkHookFiles, checkHooks } from './hooks.ts';
import { checkImports } from './imports.ts';
import { checkMemorySize } from './memory-size.ts';
import { checkRepeats, checkSkillCatalogue } from './repeats.ts';
import { checkRuleImports, checkRules } from './rules.ts';
import { checkPlugins, checkServers } from './servers.ts';
import { checkSettings } from './settings.ts';
import { checkSkillFormat } from './skill-format.ts';
import { checkSkillPlaces } from './skill-places.ts';
import { checkSkillUse } from './skill-use.ts';
import { checkUnreadMemory } from './unread-memory.ts';

const CHECKS: readonly Check[] = [
  checkUnreadable,
  checkEncoding,
  checkFlattenedLinks,
  checkUnreadMemory,
  checkImports,
  checkGlobs,
  checkRules,
  checkRuleImports,
  checkGeneratedBlocks,
  checkRepeats,
  checkSkillCatalogue,
  checkMemorySize,
  checkSkillPlaces,
  checkFrontmatter,
  checkDescriptions,
  checkSkillFormat,
  checkSkillUse,
  checkCompaction,
  checkCaps,
  checkHooks,
  checkHookFiles,
  checkSettings,
  checkServers,
  checkPlugins,
];

/** Whatever else seems wrong with such a file follows from this. */
const ROOT_CAUSES: readonly FindingCode[] = ['utf-16', 'link-flattened'];

export async function runChecks(setup: ClaudeSetup): Promise<FindingDraft[]> {
  const audit = await openAudit(setup);
  const drafts: FindingDraft[] = [];
  for (const check of CHECKS) for await (const draft of check(audit)) drafts.push(draft);
  const garbled = new Set(drafts.flatMap(({ code, path }) => (ROOT_CAUSES.includes(code) ? path : [])));
  return drafts.filter(({ code, path }) => ROOT_CAUSES.includes(code) || !garbled.has(path));
}
