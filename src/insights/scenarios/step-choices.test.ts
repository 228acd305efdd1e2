import { expect, it } from 'vitest';
import { NO_STEPS, projectOf, ruleFile, skillFile } from '../../session/test-files.ts';
import { findStartFolders } from './start-folders.ts';
import { findSteps } from './step-choices.ts';

const project = await projectOf({
  ...ruleFile('api', 'api/**', 300),
  ...skillFile('deploy', 50),
  'api/users.ts': '',
  'web/app/CLAUDE.md': 'Hi',
});
const stepsFor = async (search: string, family = 'all') =>
  (await findSteps({ project, scenario: NO_STEPS, search }, family as 'all')).map(({ step }) => step);

it('finds files by any words of their path', async () => {
  expect(await stepsFor('USERS api', 'read')).toEqual([{ read: 'api/users.ts' }]);
});

it('offers a path that does not exist yet, with what it would pull in', async () => {
  const [choice] = await findSteps({ project, scenario: NO_STEPS, search: './api/new.ts' }, 'write');
  expect(choice).toEqual({ step: { write: 'api/new.ts' }, hint: expect.stringMatching(/^new file, \+\d+$/) });
});

it.each(['../secret', '..', 'api/', ''])('does not offer %j as a new file', async (search) => {
  const choices = await findSteps({ project, scenario: NO_STEPS, search }, 'write');
  expect(choices.filter(({ hint }) => hint?.startsWith('new file'))).toEqual([]);
});

it('takes a number as tokens of conversation', async () => {
  expect((await stepsFor('150k'))[0]).toEqual({ spend: 150_000 });
  expect((await stepsFor('1,200'))[0]).toEqual({ spend: 1200 });
});

it('puts a skill before files of the same name', async () => {
  expect((await stepsFor('deploy'))[0]).toEqual({ skill: 'deploy' });
});

it('ranks start folders: the root, those with instructions, the rest', () => {
  expect(findStartFolders(project, '').map(({ folder }) => folder)).toEqual(['', 'web/app', 'api', 'web']);
});
