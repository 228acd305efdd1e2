import { treeFromFiles } from '../repo/memory.ts';
import { PROFILE } from './profile.ts';
import { openProject, runScenario, type Project } from './project.ts';
import type { Scenario } from './scenario.ts';
import type { Session } from './session.ts';

// Fixtures for tests, each in a line.

type Files = Parameters<typeof treeFromFiles>[1];

export function projectOf(files: Files, home?: Files): Promise<Project> {
  return openProject({ tree: treeFromFiles('repo', files), home: home && treeFromFiles('~', home) });
}

export function scenarioOf(scenario: Partial<Scenario> = {}): Scenario {
  return { model: PROFILE.defaultModel, steps: [], ...scenario };
}

export async function play(files: Files, scenario?: Partial<Scenario>, home?: Files): Promise<Session> {
  return runScenario(await projectOf(files, home), scenarioOf(scenario));
}

export function markdown(frontmatter: string, body = 'Body.'): string {
  return `---\n${frontmatter}\n---\n${body}\n`;
}

export function hookSettings(event: string, command: string, matcher?: string): string {
  return JSON.stringify({ hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] } }, null, 2);
}
