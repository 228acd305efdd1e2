import type { SkillSource } from '../sources/skills.ts';
import { attachMentions } from './attachments.ts';
import type { Draft } from './loads.ts';
import type { Project } from './project-types.ts';
import { reinjectSkills } from './reinjection.ts';
import { Run } from './run.ts';
import type { Scenario } from './scenario.ts';
import type { Reinjection } from './session.ts';
import { setupFor, type Setup } from './setup.ts';
import { renderSkill } from './skill-body.ts';

/** One skill, invoked alone in a fresh session. */
export interface SkillTrial {
  readonly skill: SkillSource;
  /** Its body and what that attaches. The output of hooks is left out. */
  readonly loads: readonly Draft[];
  /** What a compaction then makes of it; absent for a skill that runs in a window of its own. */
  readonly reinjection?: Reinjection;
}

/** Undefined where one of its `!` commands fails. It peeks at files, so call it within `Disk.withFiles`. */
export function trySkill(setup: Setup, source: SkillSource): SkillTrial | undefined {
  const run = new Run(setup);
  const skill = { source, name: source.name, reason: [] };
  const body = renderSkill(run, skill, '', []);
  if (!body) return undefined;
  if (source.forkAgent !== undefined) return { skill: source, loads: [body.load] };
  const loads = [body.load, ...attachMentions(run, body.template, [], source)];
  run.conversation.invoked.set(source.id, { skill, load: body.load, prefixChars: body.prefixChars, step: 0 });
  return { skill: source, loads, reinjection: reinjectSkills(run).skills[0] };
}

/** Tries every skill that can load, whether or not it is listed yet. The steps of the scenario do not matter. */
export function probeSkills(project: Project, scenario: Scenario): Promise<SkillTrial[]> {
  return project.reader.disk.withFiles(() => {
    const setup = setupFor(project, scenario);
    return project.inventory.skills
      .filter((source) => (setup.verdicts.of(source)?.when ?? 'never') !== 'never')
      .flatMap((source) => trySkill(setup, source) ?? []);
  });
}
