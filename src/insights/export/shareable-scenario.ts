import { tokensOf } from '../../session/loads.ts';
import type { Project } from '../../session/project.ts';
import type { Scenario, Step } from '../../session/scenario.ts';
import { type Setup, setupFor } from '../../session/setup.ts';
import { isInRepository, resolvePath } from '../../sources/place.ts';
import { anonymousFolders } from './anonymous-folders.ts';
import { givenSizes } from './given-sizes.ts';
import { standIn } from './stand-in.ts';

const MENTION = /(?<=^|\s)@(?:"([^"\n]+)"|([^\s"#]{1,1000})\b(?:#L[\d-]+)?)/g;
/** Arguments from a transcript are one letter over and over. */
const MASKED = /^[\s"']*(?:([a-z])(?:\1|[\s"'])*)?$/;

/** The `@` mentions that attach a file of the repository. */
function attachingMentions({ place, cwd, disk }: Setup, text: string): string {
  return [...text.matchAll(MENTION)]
    .filter(([, quoted, bare = '']) => {
      const path = resolvePath(place, cwd, quoted ?? bare);
      return isInRepository(path) && !(quoted ?? bare).startsWith('/') && disk.kind(path) === 'file';
    })
    .map(([mention]) => ` ${mention}`)
    .join('');
}

function withoutWords(setup: Setup, steps: readonly Step[]): Step[] {
  const hide = (text: string, kept: string): string => standIn(tokensOf(setup, text), setup.model.tokenizer, kept);
  // The client sends a skill again only when its arguments differ, so different ones must stay different.
  const numbers = new Map<string, number>();
  return steps.map((step) => {
    if ('prompt' in step) return { ...step, prompt: hide(step.prompt, attachingMentions(setup, step.prompt)) };
    if (!('args' in step) || MASKED.test(step.args ?? '')) return step;
    const { args = '' } = step;
    if (!numbers.has(args)) numbers.set(args, numbers.size);
    return { ...step, args: hide(args, String(numbers.get(args))) };
  });
}

/** The scenario with the same figures, and nothing that the user typed or pasted, nor the names of their folders. */
export async function shareableScenario(project: Project, scenario: Scenario): Promise<Scenario> {
  const setup = setupFor(project, scenario);
  const { tokenizer } = setup.model;
  const { appendSystemPrompt } = scenario;
  return {
    ...scenario,
    ...anonymousFolders(scenario, tokenizer),
    appendSystemPrompt: appendSystemPrompt && standIn(tokensOf(setup, appendSystemPrompt), tokenizer),
    given: await givenSizes(project, scenario),
    steps: withoutWords(setup, scenario.steps),
  };
}
