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
  const cause = ['A file is read.'];
  // Thousands of paths pull in the same few things, so they share one answer.
  const answers = new Map<string, readonly Load[]>();
  return (path) => {
    if (setup.deniedBy({ tool: 'Read', path })) return [];
    const covering = setup.nestedMemory.covering(path).filter(({ source }) => source.path !== path);
    const found = setup.skills.foundBy(path);
    const signature = [...covering.map((file) => file.path), ...found.map(({ source }) => source.id)].join('\0');
    const known = answers.get(signature);
    if (known) return known;

    const seen = new Set<string>();
    const memory = covering
      .filter(({ source }) => !seen.has(source.id) && seen.add(source.id))
      .map((file) => onDemandLoad(setup, file, cause));
    const skills = setup.skills.named(found).filter(({ name }) => !whyWithheld(setup, name));
    const entries = skills.length === 0 ? [] : buildList(setup, { skills, cause }).loads;
    const loads = [...memory, ...entries].map((load, key) => ({ ...load, key }));
    answers.set(signature, loads);
    return loads;
  };
}
