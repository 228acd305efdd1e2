import { sectionsOf, withSubsections, type Section } from '../markdown/sections.ts';
import type { Subject } from './refactor.ts';

/** Sections of every depth, in the file's order. */
export function allSections({ source, tokenizer }: Subject): Section[] {
  return withSubsections(sectionsOf(source, tokenizer));
}

const SKILL_SYNTAX = [
  [/(?:^|\s)!`[^`]|```!/, 'an inline shell command'],
  [/\$ARGUMENTS/, '`$ARGUMENTS`'],
  [/\$\{CLAUDE_\w+\}/, 'a `${CLAUDE_…}` variable'],
] as const;

/** What a text holds that the client acts on in a skill's body, and nowhere else. */
export function skillSyntaxIn(text: string): string[] {
  return SKILL_SYNTAX.flatMap(([pattern, name]) => (pattern.test(text) ? name : []));
}
