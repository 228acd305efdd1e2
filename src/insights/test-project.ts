import { treeFromFiles } from '../repo/memory.ts';
import { PROFILE } from '../session/profile.ts';
import { openProject, type Project } from '../session/project.ts';
import type { Scenario } from '../session/scenario.ts';

export const NO_STEPS: Scenario = { model: PROFILE.defaultModel, steps: [] };

export function projectOf(files: Parameters<typeof treeFromFiles>[1]): Promise<Project> {
  return openProject({ tree: treeFromFiles('repo', files) });
}

/** Distinct lines of prose, to about the given length. */
export function prose(topic: string, chars: number): string {
  let text = '';
  for (let line = 1; text.length < chars; line++) text += `Step ${line} of ${topic} is checked before it ships.\n`;
  return text;
}

export function skillFile(name: string, chars: number, frontmatter = ''): Record<string, string> {
  return {
    [`.claude/skills/${name}/SKILL.md`]: `---\ndescription: Does ${name}\n${frontmatter}---\n${prose(name, chars)}`,
  };
}

export function ruleFile(name: string, glob: string, chars: number): Record<string, string> {
  return { [`.claude/rules/${name}.md`]: `---\npaths: "${glob}"\n---\n${prose(name, chars)}` };
}
