import { ROOT } from '../case.ts';
import { type Draft, json } from './draft.ts';
import { hooks } from './hooks.ts';
import { saved } from './text.ts';

const EXCLUDES = [
  '**/CLAUDE.local.md',
  '**/src/**',
  '**/rules/style.md',
  'CLAUDE.md',
  `${ROOT}/CLAUDE.md`,
  '**/notes.md',
  '**/AGENTS.md',
  '**/shared/**',
  '**/{api,ui}/CLAUDE.md',
];
const INSTRUCTION_FILES = ['claude-md', 'claude-md-and-agents-md', 'claude-md-and-agents-md', 'managed-only'];

function settings(draft: Draft): object {
  const { random } = draft;
  const skill = (): string => random.pick([...draft.skills, 'simplify']);
  const denials = [
    `Agent(${random.pick([...draft.agents, 'Plan'])})`,
    `Skill(${skill()})`,
    'Workflow',
    'mcp__db',
    'mcp__issue-tracker__*',
    'Read(./.env)',
    'Read(./docs/**)',
    'Read(*.txt)',
    'Edit(/src/**)',
  ];
  const rare = [
    { claudeMdExcludes: random.times(1, 2, () => random.pick(EXCLUDES)) },
    {
      skillOverrides: Object.fromEntries(
        random.times(1, 3, () => [skill(), random.pick(['on', 'off', 'name-only', 'user-invocable-only'])]),
      ) as object,
    },
    { permissions: { deny: [...random.some(denials, 0.3), ...random.some(['Skill', 'Agent'], 0.05)] } },
    random.pick([
      { skillListingBudgetFraction: random.pick([0.002, 0.012, 0.02]) },
      { skillListingMaxDescChars: random.pick([20, 250]) },
      { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: String(random.int(6000, 9000)) } },
      { disableBundledSkills: true },
      { disabledMcpjsonServers: ['db'] },
    ]),
    random.pick([{ disableAllHooks: random.chance(0.7) }, { autoMemoryEnabled: random.chance(0.3) }]),
    { pluginConfigs: { 'agents-md@builtin': { options: { instructionFiles: random.pick(INSTRUCTION_FILES) } } } },
  ];
  const styles = draft.styles.length > 0 ? [{ outputStyle: random.pick(draft.styles) }] : [];
  return Object.assign(
    {},
    ...random.some(rare, 0.2),
    ...random.some([...styles, { hooks: hooks(draft) }], 0.55),
  ) as object;
}

export function addSettings(draft: Draft): void {
  const { random, startFolder } = draft;
  const others = [
    '.claude/settings.json',
    '.claude/settings.local.json',
    `${startFolder}.claude/settings.local.json`,
    '~/.claude/settings.json',
  ];
  const paths = [
    `${startFolder}.claude/settings.json`,
    ...random.some(others, 0.25),
    ...random.some(['/managed-settings.json'], 0.06),
  ];
  for (const path of paths)
    draft.add(
      path,
      saved(random, `${!path.startsWith('/') && random.chance(0.03) ? '// note\n' : ''}${json(settings(draft))}`),
    );
}
