import { addAgent, addStyle } from './agents.ts';
import { type Draft, json } from './draft.ts';
import { hooks } from './hooks.ts';
import { addSkill } from './skills.ts';

const MANIFEST_FIELDS = [
  { skills: './extra/skills' },
  { skills: ['./skills/', './extra/skills/'] },
  { commands: './extra/commands' },
  { commands: ['./commands'] },
  { version: '1.0.0', author: { name: 'Team' } },
  { hooks: './hooks/hooks.json' },
];

export function addPlugins(draft: Draft): void {
  const { random } = draft;
  for (const folderName of random.some(['tools', 'ops'], 0.7)) {
    const folder = `plugins/${folderName}/`;
    const name = random.pick([folderName, `${folderName}-kit`]);
    if (name !== folderName || random.chance(0.7)) {
      draft.add(
        `${folder}.claude-plugin/plugin.json`,
        json({ name, ...(random.chance(0.5) && random.pick(MANIFEST_FIELDS)) }),
      );
    }
    random.times(1, 4, () => addSkill(draft, random.pick([folder, folder, `${folder}extra/`]), `${name}:`));
    random.times(0, 2, () => addAgent(draft, folder, `${name}:`));
    if (random.chance(0.2)) addStyle(draft, folder, `${name}:`);
    if (random.chance(0.4)) draft.add(`${folder}hooks/hooks.json`, json({ hooks: hooks(draft, folder) }));
    if (random.chance(0.9)) draft.plugins.push(folder.slice(0, -1));
  }
}
