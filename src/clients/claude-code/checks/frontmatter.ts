import { keyLine, missedFrontmatter } from '../../../formats/frontmatter.ts';
import { lineFinder } from '../../../formats/text.ts';
import { asFlag, asString } from '../../../formats/values.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import type { AgentSource } from '../discovery/agents.ts';
import type { SkillSource } from '../discovery/skills.ts';
import type { Audit, Fault } from './audit.ts';

type Described = SkillSource | AgentSource;

const NOT_AN_AGENT = /\/agents\/(.*\/|_|(readme|index|template)\b[^/]*$|[A-Z_-]+\.md$)/;

/** Keys that look as if they worked, with the key that does and the value that makes a difference. */
const LOOK_ALIKES: readonly (readonly [written: RegExp, key: string, matters?: boolean])[] = [
  [/^disable[-_]?model[-_]?invocation$/i, 'disable-model-invocation', true],
  [/^user[-_]?invo[ck]able$/i, 'user-invocable', false],
  [/^when[-_]?to[-_]?use$/i, 'when_to_use'],
  [/^globs$/, 'paths'],
];

function unreadable({ stake }: Audit, source: Described): Fault | undefined {
  const { status, error, keys, range } = source.frontmatter;
  const isAgent = source.kind === 'agent' && source.plugin === undefined;
  const lost = isAgent
    ? 'Without a name, the subagent does not exist.'
    : 'Its description and every other key are lost.';
  const fault = { code: 'frontmatter-unreadable', severity: 'error' } as const;

  if (status === 'absent') {
    const missed = missedFrontmatter(source);
    if (!missed?.keys.some((key) => key === 'name' || key === 'description')) return undefined;
    return { ...fault, line: missed.line, message: `${missed.reason} ${lost}`, fix: missed.fix };
  }
  if (keys.length === 0) return undefined;
  const head = source.raw.slice(0, range.end).trimEnd();
  if (!/\n\s*---$/.test(head.slice(-80))) {
    return {
      ...fault,
      ...(keys.at(-1)?.name === 'description' && status !== 'unreadable' && { code: 'description-ended-early' }),
      line: lineFinder(head)(head.length),
      message:
        'The client ends frontmatter at the next `---`, even in the middle of a line. What follows is taken for the body.',
      fix: 'Take the three dashes out of the value, and close the frontmatter with `---` on a line of its own.',
    };
  }
  if (status !== 'unreadable') return undefined;
  return {
    ...fault,
    line: error?.line,
    stake: isAgent ? stake('never-loads', source.body) : stake('lost', source.raw.slice(0, range.end)),
    message: `Its frontmatter is not valid YAML, even after the client's repairs. ${lost}`,
    fix: 'Put the value in quotes, or write it as an indented block under `|`.',
  };
}

function endedByHash({ stake }: Audit, { frontmatter: { keys, data } }: Described): Fault | undefined {
  const key = keys.find(({ name }) => name === 'description');
  // With a space after it, the `#` starts a comment on purpose.
  const lost = key && !/^["'|>]/.test(key.written) && /(?:^|\s)(#.*)/.exec(key.written)?.[1];
  if (!lost || /^#(\s|$)/.test(lost) || asString(data.description)?.includes(lost)) return undefined;
  return {
    code: 'description-ended-early',
    severity: 'warning',
    line: key.line,
    stake: stake('lost', lost),
    message: `YAML takes a \`#\` after a space for a comment, so the model gets nothing from \`${lost.split(/\s/, 1)[0]?.replaceAll('`', '')}\` onwards.`,
    fix: 'Put the description in quotes.',
  };
}

function incompleteAgent({ stake }: Audit, source: AgentSource): Fault | undefined {
  const { flaw, frontmatter, path } = source;
  const isDeclared = frontmatter.keys.some(({ name }) => ['name', 'description', 'tools', 'model'].includes(name));
  if (!flaw || (!isDeclared && NOT_AN_AGENT.test(path))) return undefined;
  const key = flaw.cause === 'no-description' ? 'description' : 'name';
  return {
    code: `agent-no-${key}`,
    severity: isDeclared ? 'error' : 'warning',
    line: keyLine(source, key) ?? 1,
    stake: stake('never-loads', source.body),
    message: `${flaw.reason} The client skips this file, so nothing can be delegated to it.`,
    fix:
      key === 'name'
        ? 'Give it a `name` of lower-case letters and hyphens, and a `description`.'
        : 'Add a `description` that says when to delegate to it.',
  };
}

function undescribedSkill(source: SkillSource): Fault | undefined {
  if (source.kind !== 'skill' || source.described || !source.modelInvocable) return undefined;
  return {
    code: 'description-missing',
    severity: 'warning',
    line: 1,
    message:
      source.scope === 'plugin'
        ? "A plugin's skill without a `description` is left out of the model's list."
        : 'The model chooses it by the first line of its body, which is all that the list says of it.',
    fix: 'Add a `description` that says what it does and when to use it.',
  };
}

function* ignoredKeys(source: SkillSource): Iterable<Fault> {
  const { keys, data } = source.frontmatter;
  for (const { name, line } of keys) {
    const fault = { code: 'skill-ignored-key', line, subject: name } as const;
    const [, key, matters] = LOOK_ALIKES.find(([written]) => written.test(name)) ?? [];
    if (
      key &&
      data[key] === undefined &&
      data[name] !== undefined &&
      (matters === undefined || asFlag(data[name]) === matters)
    ) {
      if (key === 'paths' && (source.kind !== 'skill' || source.scope === 'plugin')) continue;
      yield {
        ...fault,
        severity: 'warning',
        message: `The client does not read \`${name}\`, so it has no effect.`,
        fix: `Rename it to \`${key}\`.`,
      };
    } else if (/^triggers?$/.test(name) && source.modelInvocable) {
      const message = `The client does not read \`${name}\`. The model chooses a skill by its description alone.`;
      yield { ...fault, severity: 'info', message, fix: 'Say in the `description` when to use it.' };
    }
  }
}

export function* checkFrontmatter(audit: Audit): Iterable<FindingDraft> {
  for (const source of [...audit.skills, ...audit.agents]) {
    const isAgent = source.kind === 'agent';
    const fault =
      unreadable(audit, source) ??
      endedByHash(audit, source) ??
      (isAgent ? incompleteAgent(audit, source) : undescribedSkill(source));
    for (const found of [...(fault ? [fault] : []), ...(isAgent ? [] : ignoredKeys(source))])
      yield { ...at(source), ...found };
  }
}
