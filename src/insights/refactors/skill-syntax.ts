const SKILL_SYNTAX = [
  [/(?:^|\s)!`[^`]|```!/, 'an inline shell command'],
  [/\$ARGUMENTS/, '`$ARGUMENTS`'],
  [/\$\{CLAUDE_\w+\}/, 'a `${CLAUDE_…}` variable'],
] as const;

/** What a text holds that the client acts on in a skill's body, and nowhere else. */
export function skillSyntaxIn(text: string): string[] {
  return SKILL_SYNTAX.flatMap(([pattern, name]) => (pattern.test(text) ? name : []));
}
