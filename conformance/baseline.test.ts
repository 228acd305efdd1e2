import { expect, test } from 'vitest';
import { simulate } from './simulate.ts';

async function toolTokens(settings: object) {
  const files = { '.claude/settings.json': JSON.stringify(settings) };
  const { steps } = await simulate({ name: 'tools', files, scenario: { model: 'claude-opus-5-6', steps: [] } });
  return steps[0]!.loads.find(({ id }) => id === 'Tool definitions')!.tokens;
}

test('tool definitions grow when the workflow guide is not a skill, unless Workflow is denied too', async () => {
  const usual = await toolTokens({});
  expect(await toolTokens({ disableBundledSkills: true })).toBeGreaterThan(usual + 6000);
  expect(await toolTokens({ skillOverrides: { 'workflow-authoring': 'name-only' } })).toBe(usual);
  expect(await toolTokens({ disableBundledSkills: true, permissions: { deny: ['Workflow'] } })).toBeLessThan(usual);
});
