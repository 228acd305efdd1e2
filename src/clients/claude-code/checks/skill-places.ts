import { at, type FindingDraft } from '../../../model/finding.ts';
import { lastName, parentPath } from '../../../repo/path.ts';
import { coveredFolder } from '../discovery/memory.ts';
import type { SkillSource } from '../discovery/skills.ts';
import { type Audit, isSkill } from './audit.ts';

type Fault = Pick<FindingDraft, 'code' | 'severity' | 'message'>;

/** Put out of the way on purpose. */
const SET_ASIDE =
  /\/(_|\.(?!claude\/))[^/]*\/|\/(archived?|disabled|deprecated|drafts?|old|backups?|templates?|examples?)\//i;
const NOT_A_SKILL = /^(_|(index|template|changelog|contributing|licen[sc]e)\.md$)|^[A-Z_-]+\.md$/;

function faultOf({ flaw, path, frontmatter: { keys } }: SkillSource): Fault | undefined {
  const inClaude = path.slice(Math.max(0, path.lastIndexOf('.claude/')));
  if (SET_ASIDE.test(inClaude)) return undefined;
  const has = (key: string): boolean => keys.some(({ name }) => name === key);
  const unusable = `${flaw?.reason} It is neither listed nor invocable.`;
  switch (flaw?.cause) {
    case 'flat-skill': {
      const isDeclared = has('description') || has('name') || has('triggers');
      if (!isDeclared && NOT_A_SKILL.test(lastName(path))) return undefined;
      const triggers = has('triggers') ? ' Nor is `triggers` read: the model chooses a skill by its description.' : '';
      const message = `A file directly in \`.claude/skills\` is not a skill, so it is neither listed nor invocable.${triggers}`;
      return { code: 'skill-flat', severity: isDeclared ? 'error' : 'warning', message };
    }
    case 'deep-skill':
      return { code: 'skill-too-deep', severity: 'error', message: unusable };
    case 'wrong-case':
    case 'wrong-name':
      return { code: 'skill-lower-case', severity: 'error', message: flaw.reason };
    case 'wrong-place':
      // Elsewhere, a SKILL.md is a product of the repository, not a part of its set-up.
      return /^\.claude\/(skill\/)?[^/]+\/SKILL\.md$/.test(inClaude)
        ? { code: 'skill-misplaced', severity: 'error', message: unusable }
        : undefined;
    default:
      return undefined;
  }
}

export function* checkSkillPlaces({ sources, setup, stake, availabilityFor }: Audit): Iterable<FindingDraft> {
  const strays = sources.filter(isSkill).filter(({ flaw }) => flaw);
  // A loose file that skills point to is their shared reference.
  const bodies = strays.some(({ flaw }) => flaw?.cause === 'flat-skill')
    ? setup.inventory.skills.map(({ body }) => body)
    : [];
  const referenced = new Set(bodies.flatMap((body) => body.match(/(?<=(\.\.|skills)\/)[\w.-]+\.md/g) ?? []));
  for (const source of strays) {
    const fault = faultOf(source);
    if (!fault || (fault.severity === 'warning' && referenced.has(lastName(source.path)))) continue;
    const name = source.name === 'skills' ? (source.alias ?? 'my-skill') : source.name;
    const proper = [coveredFolder(source), '.claude/skills', name, 'SKILL.md'].filter(Boolean).join('/');
    if (setup.disk.kind(proper)) continue;
    const fix =
      fault.code === 'skill-too-deep' || fault.code === 'skill-misplaced'
        ? `Move its folder to \`${parentPath(proper)}\`.`
        : `Move it to \`${proper}\`.`;
    yield { ...at(source), ...fault, subject: proper, stake: stake('never-loads', source.body), fix };
  }

  for (const source of sources) {
    const { cause, reason } = availabilityFor(source);
    if (cause !== 'name-collision') continue;
    yield {
      ...at(source),
      code: 'name-collision',
      severity: 'warning',
      subject: source.name,
      stake: source.body === '' ? undefined : stake('never-loads', source.body),
      message: `${reason.join(' ')} This one never loads.`,
      fix: 'Rename one of the two, or delete the one that is out of date.',
    };
  }
}
