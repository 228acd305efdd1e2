import { buildList } from './listing.ts';
import { onDemandLoad } from './nested-memory.ts';
import type { Project } from './project-types.ts';
import type { Scenario } from './scenario.ts';
import type { Load } from './session.ts';
import { setupFor } from './setup.ts';
import { whyWithheld } from './skill-catalog.ts';

/**
 * Makes the function that tells which instruction files and skill entries the first read of a path adds right after
 * the start. The path need not exist. The file's own text and the output of hooks are left out.
 */
export function createReadProbe(project: Project, scenario: Scenario): (path: string) => readonly Load[] {
  const setup = setupFor(project, scenario);
  return (path) => {
    if (setup.deniedBy({ tool: 'Read', path })) return [];
    const cause = [`Read \`${path}\`.`];
    const seen = new Set<string>();
    const memory = setup.nestedMemory
      .covering(path)
      .filter(({ source }) => source.path !== path && !seen.has(source.id) && seen.add(source.id))
      .map((file) => onDemandLoad(setup, file, cause));
    const skills = setup.skills.named(setup.skills.foundBy(path)).filter(({ name }) => !whyWithheld(setup, name));
    const entries = skills.length === 0 ? [] : buildList(setup, { skills, cause }).loads;
    return [...memory, ...entries].map((load, key) => ({ ...load, key }));
  };
}
