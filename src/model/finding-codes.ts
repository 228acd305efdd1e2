/** What kind of trouble a finding is, in the order of every list of them. */
export const THEME_LABELS = {
  never: 'Never loads',
  accident: 'Loads by accident',
  lost: 'Gets lost',
  stale: 'Out of date',
  misplaced: 'In the wrong place',
  agents: 'One agent misses it',
} as const;

export type Theme = keyof typeof THEME_LABELS;

/** Each code with its theme and title. Scripts and budget files name codes, so one is never renamed. */
export const CODES = {
  'import-missing': ['never', 'Import that loads nothing'],
  'import-url': ['never', 'Import of a URL'],
  'import-unsupported': ['never', 'Import of a folder, a glob or a skipped file type'],
  'import-ignored': ['never', 'Import in a client that has none'],
  'nested-unread': ['never', 'Nested file that no read loads'],
  'import-too-deep': ['never', 'Import too many hops deep'],
  'import-unapproved': ['never', 'Import from outside the start folder'],
  'import-not-followed': ['never', 'Import that the client does not follow'],
  'glob-unmatchable': ['never', 'Glob that cannot match what it names'],
  'glob-no-match': ['never', 'Glob that matches no file'],
  'agents-md-shadowed': ['never', 'AGENTS.md switched off by a CLAUDE.md'],
  'file-shadowed': ['never', 'Instruction file switched off by another'],
  'other-tool-only': ['never', 'Instructions for other tools only'],
  'file-misnamed': ['never', 'Instruction file with a name that is not read'],
  'file-too-large': ['never', 'Instruction file over 4 MiB'],
  'file-over-budget': ['never', 'Instruction file beyond the size budget'],
  'file-unreadable': ['never', 'File that could not be read'],
  'link-flattened': ['never', 'Link flattened into a one-line file'],
  'link-broken': ['never', 'Broken link'],
  'skill-flat': ['never', 'Skill saved as a single file'],
  'skill-too-deep': ['never', 'Skill in a category folder'],
  'skill-lower-case': ['never', 'Skill file not named SKILL.md'],
  'skill-misplaced': ['never', 'Skill outside the skills folder'],
  'skill-rejected': ['never', 'Skill that the client rejects'],
  'value-unquoted': ['never', 'Skill or subagent dropped for a value without quotes'],
  'skill-unread': ['never', 'Skills in a folder that no client reads'],
  'skill-ignored-key': ['never', 'Skill key that does nothing'],
  'agent-no-name': ['never', 'Subagent without a usable name'],
  'agent-no-description': ['never', 'Subagent without a description'],
  'agent-preload-fails': ['never', 'Skill that a subagent cannot preload'],
  'skill-command-unapproved': ['never', 'Skill stopped by a command that needs approval'],
  'agent-rejected': ['never', 'Subagent that the client rejects'],
  'name-collision': ['never', 'Name already taken'],
  'settings-invalid': ['never', 'Settings file ignored whole'],
  'setting-ignored': ['never', 'Setting in a place that is not read'],
  'exclude-relative': ['never', 'Exclusion that matches nothing'],
  'hook-invalid': ['never', 'Hook in a shape that is not read'],
  'hook-matcher': ['never', 'Hook matcher that fits nothing'],
  'hook-output-unseen': ['never', 'Hook message that the model never sees'],
  'mcp-misplaced': ['never', 'MCP server in a file that is not read'],
  'mcp-invalid': ['never', 'MCP file that gives no servers'],
  'mcp-defer-loading': ['never', 'MCP key that does nothing'],
  'plugin-invalid': ['never', 'Plugin manifest rejected'],
  'plugin-memory': ['never', 'CLAUDE.md that a plugin does not ship'],

  'rule-wrong-key': ['accident', 'Rule scoped with the wrong key'],
  'rule-always-apply': ['accident', 'Rule that relies on alwaysApply'],
  'rule-empty-paths': ['accident', 'Rule with empty paths'],
  'frontmatter-unreadable': ['accident', 'Frontmatter that cannot be read'],
  'rule-import-at-start': ['accident', 'Import that escapes its rule’s paths'],
  'scoped-rule-imported': ['accident', 'Scoped rule loaded by an import'],
  'rule-not-instructions': ['accident', 'README or fixture loaded as a rule'],
  'command-not-instructions': ['accident', 'README listed as a command'],
  'glob-excludes-nothing': ['accident', 'Negated glob that excludes nothing'],
  'import-credentials': ['accident', 'Import of a file of secrets'],
  'generated-block': ['accident', 'Generated block'],
  'file-sent-twice': ['accident', 'File that is sent twice'],
  'duplicate-passage': ['accident', 'Text that is sent twice'],
  'skill-list-repeated': ['accident', 'Skill list repeated in a memory file'],
  'tool-search-off': ['accident', 'Deferred tools sent whole'],

  'description-squeezed': ['lost', 'Skill listed by name only'],
  'skill-unlisted': ['lost', 'Skill left out of a full list'],
  'description-cut': ['lost', 'Skill description cut'],
  'description-ended-early': ['lost', 'Description ended early'],
  'description-repeated': ['lost', 'Skills with the same description'],
  'description-missing': ['lost', 'Skill without a description'],
  'skill-argument-in-example': ['lost', 'Example overwritten by an argument'],
  'skill-cut': ['lost', 'Skill cut by compaction'],
  'skill-dropped': ['lost', 'Skills that overflow compaction’s budget'],
  'hook-output-cut': ['lost', 'Hook output over its cap'],
  'auto-memory-cut': ['lost', 'Auto memory over its cap'],
  'file-cut': ['lost', 'File over its cap'],
  'mention-replaced': ['lost', 'Mention replaced by an import error'],
  'utf-16': ['lost', 'File saved as UTF-16'],

  'path-missing': ['stale', 'Path that is not there'],
  'link-missing': ['stale', 'Link to a file that is not there'],
  'script-missing': ['stale', 'Script or make target that is not there'],
  'skill-missing': ['stale', 'Mention of a skill that is not there'],
  'agent-missing': ['stale', 'Mention of a subagent that is not there'],
  'hook-script-missing': ['stale', 'Hook whose script is not there'],

  'memory-too-long': ['misplaced', 'Long memory file'],
  'rule-unscoped': ['misplaced', 'Long rule that always loads'],
  'import-saves-nothing': ['misplaced', 'Long import that loads at start'],
  'agent-description-long': ['misplaced', 'Long subagent description'],
  'hook-every-prompt': ['misplaced', 'Hook paid for on every prompt'],
  'style-drops-coding': ['misplaced', 'Output style that drops the coding instructions'],
  'skill-format-name': ['misplaced', 'Skill name outside the Agent Skills format'],
  'skill-format-description': ['misplaced', 'Skill description over 1,024 characters'],
  'skill-format-brackets': ['misplaced', 'Angle brackets in a skill description'],
  'skill-format-length': ['misplaced', 'Skill over 5,000 words'],

  'agent-misses-file': ['agents', 'Instructions that one agent misses'],
  'agent-cuts-file': ['agents', 'Instructions that one agent cuts'],
  'agent-drops-skill': ['agents', 'Skill that one agent drops'],
  'agent-misses-skills': ['agents', 'Skills where one agent does not look'],
} as const satisfies Record<string, readonly [Theme, string]>;

export type FindingCode = keyof typeof CODES;

export const isFindingCode = (code: string): code is FindingCode => Object.hasOwn(CODES, code);
export const themeOf = (code: FindingCode): Theme => CODES[code][0];
export const titleOf = (code: FindingCode): string => CODES[code][1];

const COSTLY: ReadonlySet<FindingCode> = new Set([
  'generated-block',
  'duplicate-passage',
  'skill-list-repeated',
  'memory-too-long',
  'rule-unscoped',
  'import-saves-nothing',
  'agent-description-long',
  'hook-every-prompt',
]);

/** Whether a finding is about something that works and is merely expensive. The app shows those with the plan. */
export const isCostly = ({ code }: { readonly code: FindingCode }): boolean => COSTLY.has(code);
