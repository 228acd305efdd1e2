import type { Draft } from './draft.ts';
import { description, frontmatter, markdown, saved } from './text.ts';

const NAMES = ['reviewer', 'tester', 'db-expert', 'Explore', 'Code Reviewer', 'docs_writer'];
const TOOLS = [
  'Read, Grep',
  'Read Skill',
  '[Read, Skill]',
  '\n  - Read\n  - Bash',
  '"*"',
  'Read, Skill(deploy)',
  'Bash(git *), Read',
  '["Read", "Write"]',
];
const FIELDS = [
  'model: inherit',
  'model: haiku',
  'model: sonnet',
  'color: blue',
  'omitClaudeMd: true',
  'disallowedTools: Skill',
  'memory: project',
  'maxTurns: 5',
  'disallowedTools: mcp__db',
];

/** `folder` holds `agents/`; `prefix` is a plugin's name and a colon. */
export function addAgent(draft: Draft, folder: string, prefix = ''): void {
  const { random } = draft;
  const name = random.pick(NAMES);
  const preloaded = random.some([...draft.skills, 'missing'], 0.4).slice(0, 3);
  const fields = [
    ...random.some([`name: ${name}`, description(random)], 0.93),
    ...random.some(
      [
        `tools: ${random.pick(TOOLS)}`,
        random.pick([`skills: [${preloaded.join(', ')}]`, `skills: ${preloaded.join(', ')}`]),
      ],
      0.4,
    ),
    ...random.some([random.pick(FIELDS)], 0.5),
  ];
  const file = `${random.pick(['', '', '', 'team/'])}${random.chance(0.85) ? name : 'other'}.md`;
  draft.add(`${folder}agents/${file}`, saved(random, `${frontmatter(random, fields)}${markdown(random)}`));
  draft.agents.push(`${prefix}${name}`);
}

export function addAgents(draft: Draft): void {
  draft.random.times(1, 4, () => addAgent(draft, draft.claudeFolder()));
}

export function addStyle(draft: Draft, folder = draft.claudeFolder(), prefix = ''): void {
  const { random } = draft;
  const name = random.pick(['terse', 'Tutor Mode']);
  const fields = random.some(
    [
      `name: ${name}`,
      description(random),
      'keep-coding-instructions: true',
      ...(prefix ? ['force-for-plugin: true'] : []),
    ],
    0.5,
  );
  draft.add(
    `${folder}output-styles/terse.md`,
    saved(random, `${fields.length > 0 ? frontmatter(random, fields) : ''}${markdown(random)}`),
  );
  draft.styles.push(`${prefix}${name}`);
}
