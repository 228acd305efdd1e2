// Skills that load, and then do something else than their author expects.
import { likelyMeant } from '../../../common/spelling.ts';
import { keyLine } from '../../../formats/frontmatter.ts';
import { sentPassages } from '../../../formats/passages.ts';
import { lineFinder } from '../../../formats/text.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import type { DocumentSource } from '../../../model/source.ts';
import type { AgentSource } from '../discovery/agents.ts';
import type { SkillSource } from '../discovery/skills.ts';
import { CLAUDE_CODE } from '../info.ts';
import { unapprovedStart } from '../session/skills/approval.ts';
import { AWK_PRINT, POSITION, SHELL_COMMAND } from '../session/skills/skill-body.ts';
import { whyManual } from '../session/skills/skill-catalog.ts';
import type { Audit } from './audit.ts';

const PLACEHOLDER = new RegExp(String.raw`${AWK_PRINT}|(?<!\\)(\$)${POSITION}`, 'g');
/** Code in which `$1` has a meaning of its own: a query, an awk program, a replacement, a script or a function. */
const OWN_MEANING =
  /\b(SELECT|INSERT|UPDATE|DELETE|WHERE|VALUES|awk|sed|perl|rewrite|local)\b|\.replace\w*\(|#!\/|\w\(\)\s+\{/;

function* replacedExamples({ setup }: Audit, source: SkillSource): Iterable<FindingDraft> {
  if (!/\$\d/.test(source.body) || !OWN_MEANING.test(source.body)) return;
  const positionIn = (text: string): string | undefined =>
    [...text.matchAll(PLACEHOLDER)].find(([, mark]) => mark)?.[0];
  const example = sentPassages(source, setup.disk.cache).find(({ kind, text }) =>
    (kind === 'code' ? [text] : (text.match(/`[^`]+`/g) ?? [])).some(
      (code) => positionIn(code) && OWN_MEANING.test(code),
    ),
  );
  // A command that documents its arguments, and never takes them whole, means its positions.
  const meansPositions = source.frontmatter.data['argument-hint'] !== undefined && !source.body.includes('$ARGUMENTS');
  if (!example || meansPositions) return;
  const lines = source.raw.split('\n').slice(example.startLine - 1, example.endLine);
  const index = lines.findIndex(positionIn);
  const written = positionIn(lines[index] ?? '');
  if (written === undefined) return;
  yield {
    ...at(source, example.startLine + index),
    code: 'skill-argument-in-example',
    severity: source.frontmatter.data['argument-hint'] === undefined ? 'info' : 'warning',
    subject: written,
    message: `When the skill is invoked with enough arguments, the client puts one in place of \`${written}\`, in code too.`,
    fix: `Write \`\\${written}\`, or move the example to a file in the skill's folder.`,
  };
}

function* unapprovedCommands({ setup }: Audit, source: SkillSource): Iterable<FindingDraft> {
  if (setup.settings.disableSkillShellExecution || !/!`|```!/.test(source.body)) return;
  for (const { 1: block, 2: inline, index } of source.body.matchAll(SHELL_COMMAND)) {
    const start = unapprovedStart(block ?? inline ?? '', source, setup.inventory.settingsFiles);
    if (start === undefined) continue;
    const program = start.trim();
    const offset = source.frontmatter.range.end + index + (block === undefined ? 0 : '```!'.length + start.length);
    yield {
      ...at(source, lineFinder(source.raw)(offset)),
      code: 'skill-command-unapproved',
      severity: 'warning',
      subject: program,
      message: `No rule here allows this \`!\` command. For anyone whose own permissions do not, the client stops the skill, or in auto mode sends it without the command's output.`,
      fix: `Add \`Bash(${program === './' ? './SCRIPT' : program} *)\`, or a narrower rule, to its \`allowed-tools\`.`,
    };
    return;
  }
}

/** The line of one name in the list under a key. */
function itemLine(source: DocumentSource, key: string, name: string): number {
  const first = keyLine(source, key) ?? 1;
  const lines = source.raw.slice(0, source.frontmatter.range.end).split('\n');
  return (
    first +
    Math.max(
      0,
      lines.slice(first - 1).findIndex((line) => line.split(/[\s,'"[\]]/).includes(name)),
    )
  );
}

function* failedPreloads({ setup }: Audit, agent: AgentSource): Iterable<FindingDraft> {
  const { skills } = setup.inventory;
  for (const name of agent.flaw ? [] : agent.skills) {
    const named = skills.filter((skill) => [skill.name, skill.name.split(':').at(-1), skill.alias].includes(name));
    const about = {
      ...at(agent, itemLine(agent, 'skills', name)),
      code: 'agent-preload-fails',
      subject: name,
    } as const;
    const reasons = named.map((skill) => whyManual(setup, skill));
    if (named.length > 0 && reasons.every(Boolean)) {
      const message = `${reasons[0]} This subagent starts without it.`;
      yield { ...about, severity: 'error', message, fix: 'Let the model invoke the skill, or copy its text here.' };
    }
    // A name with a prefix is that of a plugin, which each person installs.
    if (named.length > 0 || name.includes(':') || CLAUDE_CODE.builtInNames?.includes(name)) continue;
    const replacement = likelyMeant(
      name,
      skills.map((skill) => skill.name),
    );
    yield {
      ...about,
      severity: 'warning',
      replacement,
      message: `No skill in these files is named \`${name}\`, so this subagent starts without it.`,
      fix: replacement ? `Write \`${replacement}\`.` : 'Correct the name, or add the skill to the repository.',
    };
  }
}

export function* checkSkillUse(audit: Audit): Iterable<FindingDraft> {
  for (const source of audit.skills) {
    yield* replacedExamples(audit, source);
    yield* unapprovedCommands(audit, source);
    if (source.kind !== 'command' || !source.modelInvocable || !/\/readme([._][a-z-]{2,7})?\.md$/i.test(source.path))
      continue;
    // One that has a description is a command that writes a README.
    if (source.described) continue;
    yield {
      ...at(source),
      code: 'command-not-instructions',
      severity: 'warning',
      message: `Every \`.md\` under \`commands\` is a command, so this page is listed as \`/${source.name}\`.`,
      fix: 'Move it out of `commands`, or give it another extension.',
    };
  }
  for (const agent of audit.agents) yield* failedPreloads(audit, agent);
}
