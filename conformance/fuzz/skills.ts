import { posix } from 'node:path';
import type { Content } from '../case.ts';
import type { Draft } from './draft.ts';
import { pathsField } from './memory.ts';
import { description, frontmatter, longText, markdown, saved, sentence } from './text.ts';

const NAMES = ['deploy', 'release', 'test', 'db-migrate', 'Audit', 'api_docs', 'v1.2', 'fix', '2fa', '_draft'];
/** These are listed but never invoked: where the client's own skill wins, its body is not the repository's. */
const BUILT_IN_NAMES = ['simplify', 'code-review', 'init'];

const FIELDS = [
  'disable-model-invocation: true',
  'disable-model-invocation: "true"',
  'disable-model-invocation: yes',
  'disable-model-invocation: false',
  'user-invocable: false',
  'model: haiku',
  'context: fork',
  'context: fork\nagent: Explore',
  'context: fork\nagent: reviewer',
  'arguments: [from, to]',
  'arguments: from to',
  'allowed-tools: Read, Bash(git *)',
  'when_to_use: When asked to <ship>',
  'when_to_use: |\n  One\n  two',
];

const PLACEHOLDERS = [
  'Do $ARGUMENTS now.',
  'First $0, then $1.',
  'Take $ARGUMENTS[1].',
  'Move $from to $to.',
  'Costs \\$1 or $10.',
  "awk '{print $2}'",
  'Run ${CLAUDE_SKILL_DIR}/run.sh',
  'In ${CLAUDE_PROJECT_DIR}',
  'From ${CLAUDE_PLUGIN_ROOT}/x',
  'Status: !`echo clean`',
];

function skillFile(draft: Draft, name: string, bulk: number): Content {
  const { random } = draft;
  const mention = `${random.pick(['See @', 'See @./', '`@', '(@'])}${random.pick(draft.targets)}${random.pick(['', '', ' now', '.', '#L1'])}`;
  const parts = [...random.some(PLACEHOLDERS, 0.08), ...random.some([mention, 'Read @reference.md'], 0.08)];
  const fields = [
    ...random.some([`name: ${random.pick([name, name, name, 'Other Name', random.pick(NAMES)])}`], 0.4),
    ...random.some([description(random, random.chance(0.08) ? 320 : undefined)], 0.9),
    ...random.some([random.pick(FIELDS), random.pick(FIELDS)], 0.18),
    ...random.some([pathsField(draft)], 0.1),
  ];
  const header = fields.length > 0 ? frontmatter(random, fields) : '';
  return saved(random, `${header}${markdown(random, parts)}${longText(random, bulk)}`);
}

/** `folder` holds `skills/` and `commands/`; `prefix` is a plugin's name and a colon. */
export function addSkill(draft: Draft, folder: string, prefix = '', bulk = 0): void {
  const { random } = draft;
  const name = random.pick(random.chance(0.9) ? NAMES : BUILT_IN_NAMES);
  const file = skillFile(draft, name, bulk);
  const skillFolder = `${folder}skills/${name}`;
  const layout = random.chance(0.6) ? 'skill' : random.pick(['command', 'command', 'grouped', 'misplaced', 'linked']);
  if (NAMES.includes(name)) draft.skills.push(`${prefix}${layout === 'grouped' ? 'team:' : ''}${name}`);
  if (layout === 'command') draft.add(`${folder}commands/${name}.md`, file);
  else if (layout === 'grouped')
    draft.add(`${folder}commands/team/${name}${random.pick(['.md', '.md', '/SKILL.md'])}`, file);
  else if (layout === 'misplaced')
    draft.add(`${skillFolder}${random.pick(['.md', '/skill.md', '/deep/SKILL.md'])}`, file);
  else if (layout === 'linked' && !/^[~/]/.test(folder)) {
    draft.add(`.agents/skills/${name}/SKILL.md`, file);
    draft.add(skillFolder, { symlink: posix.relative(`/${folder}skills`, `/.agents/skills/${name}`) });
  } else {
    draft.add(`${skillFolder}/SKILL.md`, file);
    if (random.chance(0.2)) draft.add(`${skillFolder}/reference.md`, `${sentence(random)}\n`);
  }
}

export function addSkills(draft: Draft): void {
  draft.random.times(1, 6, () => addSkill(draft, draft.claudeFolder()));
}

export function addLargeSkills(draft: Draft): void {
  const { random } = draft;
  const size = (): number =>
    random.pick([random.int(2000, 19_000), random.int(19_600, 20_100), random.int(20_000, 30_000)]);
  random.times(4, 9, () => addSkill(draft, '.claude/', '', size()));
}

/** Enough descriptions to overflow the list on a small window, and sometimes on a large one. */
export function addManySkills(draft: Draft): void {
  const { random } = draft;
  const longest = random.pick([20, 60, 280]);
  random.times(8, 50, (index) => {
    const name = `${random.pick(['task', 'Job', 'z'])}-${index}`;
    const path = `${draft.claudeFolder()}${random.chance(0.8) ? `skills/${name}/SKILL.md` : `commands/${name}.md`}`;
    draft.add(path, `${frontmatter(random, [description(random, random.int(3, longest))])}${sentence(random)}\n`);
    if (random.chance(0.5)) draft.skills.push(name);
  });
}
