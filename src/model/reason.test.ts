import { expect, test } from 'vitest';
import { play, ruleFile } from '../analysis/test-files.ts';

test('a load has a brief reason without its own name, also after a compaction', async () => {
  const files = { 'CLAUDE.md': '@a.md', 'a.md': 'A', 'api/x.ts': '', ...ruleFile('api', 'api/**', 100) };
  const { steps } = await play(files, { steps: [{ read: 'api/x.ts' }, { compact: true }] });
  const briefs = steps.map(({ loads }) => loads.filter(({ kind }) => kind === 'memory').map(({ brief }) => brief));
  const atStart = ['It is in the start folder.', '`CLAUDE.md` imports it on line 1.'];
  expect(briefs[0]).toEqual(atStart);
  expect(briefs[1]).toEqual(['The path matches `api/**`.']);
  expect(briefs[2]).toEqual(expect.arrayContaining([...atStart, expect.stringMatching(/^It is one of the \d+ files/)]));
});
