import { expect, test } from 'vitest';
import { outcomeOf } from '../analysis/budget/outcome.ts';
import { checkMarkdown } from './check-markdown.ts';
import { fixturesFor } from './test-clients.ts';

test('the comparison names the agent that was checked', async () => {
  const { open } = fixturesFor('codex');
  const [before, project] = [await open({ 'AGENTS.md': 'Be brief.' }), await open({ 'AGENTS.md': 'Be very brief.' })];
  const guard = { budget: { maxGrowth: 500 }, path: 'context-budget.json', folder: '', loosened: [] };
  const markdown = checkMarkdown(await outcomeOf({ project, before, scenario: { client: 'codex', steps: [] } }, guard));
  expect(markdown).toContain(`Codex ${project.client.version}. Tokens are estimates.`);
  expect(markdown).not.toContain('Claude Code');
});
