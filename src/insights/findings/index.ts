import { memoizeLatest } from '../../common/memoize.ts';
import type { Project } from '../../session/project.ts';
import type { Scenario } from '../../session/scenario.ts';
import { setupKey } from '../../session/setup.ts';
import { openAudit } from './audit.ts';
import type { Check, FindingDraft } from './check.ts';
import { checkCaps, checkCompaction } from './checks/caps.ts';
import { checkDescriptions } from './checks/descriptions.ts';
import { checkEncoding, checkFlattenedLinks, checkUnreadable } from './checks/files.ts';
import { checkFrontmatter } from './checks/frontmatter.ts';
import { checkGeneratedBlocks } from './checks/generated.ts';
import { checkGlobs } from './checks/globs.ts';
import { checkHooks } from './checks/hooks.ts';
import { checkImports } from './checks/imports.ts';
import { checkMemorySize } from './checks/memory-size.ts';
import { checkRepeats } from './checks/repeats.ts';
import { checkRuleImports, checkRules } from './checks/rules.ts';
import { checkPlugins, checkServers } from './checks/servers.ts';
import { checkSettings } from './checks/settings.ts';
import { checkSkillCatalogue } from './checks/skill-catalogue.ts';
import { checkSkillFormat } from './checks/skill-format.ts';
import { checkSkillPlaces } from './checks/skill-places.ts';
import { checkUnreadMemory } from './checks/unread-memory.ts';
import type { Finding, FindingCode } from './finding.ts';
import { groupFindings } from './groups.ts';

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
  checkCompaction,
  checkCaps,
  checkHooks,
  checkSettings,
  checkServers,
  checkPlugins,
];

/** Whatever else seems wrong with such a file follows from this. */
const ROOT_CAUSES: readonly FindingCode[] = ['utf-16', 'link-flattened'];

function withIdentities(drafts: readonly FindingDraft[]): Finding[] {
  const uses = new Map<string, number>();
  return drafts.map((draft) => {
    const name = draft.identity ?? [draft.code, draft.path, draft.subject ?? []].flat().join(' ');
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return { ...draft, identity: use === 1 ? name : `${name} (${use})` };
  });
}

async function runChecks(project: Project, scenario: Scenario): Promise<readonly Finding[]> {
  const audit = await openAudit(project, scenario);
  const drafts = (
    await Promise.all(CHECKS.map((check) => project.reader.disk.withFiles(() => [...check(audit)])))
  ).flat();
  const garbled = new Set(drafts.flatMap(({ code, path }) => (ROOT_CAUSES.includes(code) ? path : [])));
  const findings = withIdentities(drafts.filter(({ code, path }) => ROOT_CAUSES.includes(code) || !garbled.has(path)));
  return groupFindings(findings).flatMap((group) => group.findings);
}

/** What to change in a project, most pressing first. The scenario's set-up matters; its steps do not. */
export const findFindings = memoizeLatest(runChecks, setupKey);
