// How each step of a scenario is put to the client.
import { join } from 'node:path';
import { type CaseStep, ROOT, type ToolCall } from '../case.ts';
import { STEP_MARK, SUBAGENT_TASK } from './protocol.ts';

function ownCall(step: CaseStep): ToolCall | undefined {
  if ('read' in step) return { name: 'Read', input: { file_path: join(ROOT, step.read) } };
  if ('write' in step) return { name: 'Write', input: { file_path: join(ROOT, step.write), content: 'written\n' } };
  if ('cat' in step) return { name: 'Bash', input: { command: `cat '${join(ROOT, step.cat)}'` } };
  if ('skill' in step) return { name: 'Skill', input: { skill: step.skill, ...(step.args && { args: step.args }) } };
  if ('mcpTool' in step) return { name: 'ToolSearch', input: { query: `select:${step.mcpTool}` } };
  if (!('agent' in step)) return undefined;
  const input = {
    subagent_type: step.agent,
    description: 'side task',
    prompt: SUBAGENT_TASK,
    run_in_background: false,
  };
  return { name: 'Agent', input };
}

/** The calls that the mock model makes in a step, in order. */
export function toolCalls(step: CaseStep): ToolCall[] {
  const own = ownCall(step);
  return [...(own ? [own] : []), ...(step.tools ?? [])];
}

/** What the user types. A command needs a second prompt to show what it left in the window. */
export function prompts(step: CaseStep, index: number): string[] {
  const mark = `${STEP_MARK}${index}`;
  if ('compact' in step) return ['/compact', mark];
  if ('clear' in step) return ['/clear', mark];
  if ('slash' in step) return [`/${step.slash}${step.args ? ` ${step.args}` : ''}`, mark];
  return ['prompt' in step ? step.prompt : mark];
}
