// A change that saves tokens is worth nothing if it costs a rule. This is the one check of that, for the plan, each
// refactor, Compare and CI. It looks only at what loads on either side, so it trusts no recipe and knows no client.
import type { Project } from '../../model/client.ts';
import type { Options } from '../../model/scenario.ts';
import { followText, type FollowedText } from '../compare/follow-text.ts';
import { deadReferences } from './dead-references.ts';
import { type Harm, HARM_TITLES } from './harm.ts';
import { emptyFiles, placeholders } from './leftovers.ts';
import { hiddenFromOtherAgents } from './other-agents.ts';
import { ruleHarms } from './rule-harms.ts';

const ORDER = Object.keys(HARM_TITLES);

export async function harmsIn(followed: FollowedText): Promise<Harm[]> {
  const rules = ruleHarms(followed);
  return [
    ...rules,
    ...(await hiddenFromOtherAgents(followed, rules)),
    ...(await deadReferences(followed)),
    ...emptyFiles(followed),
    ...placeholders(followed),
  ].sort((a, b) => ORDER.indexOf(a.code) - ORDER.indexOf(b.code));
}

/** What the change from one project to the other newly breaks, gravest first. It is empty for a safe change. */
export async function checkSafety(before: Project, after: Project, options: Options): Promise<Harm[]> {
  return harmsIn(await followText({ before, after }, { ...options, steps: [] }));
}
