import { openNewPage, SHOP, zipped } from '../state/test-workspace.ts';
import { beforeEach, expect, test } from 'vitest';
import { writeFile } from '../edit/actions.ts';
import { receive } from '../intake/receive.ts';
import { fileName } from '../share/download.ts';
import { useStore } from '../state/store.ts';
import { sharedSideNames } from './sides.ts';

const names = () => sharedSideNames(useStore.getState());

beforeEach(openNewPage);

test('what is shared names the edits, or the commits, that are compared', async () => {
  await receive([zipped('shop', SHOP)]);
  writeFile({ path: 'CLAUDE.md' }, 'Be kind.\n');
  expect(await names()).toEqual({ before: 'shop', after: 'shop with 1 file edited' });
  expect(await fileName('Before', 'svg')).toBe('shop-before.svg');
  useStore.setState({ commits: { from: 'a'.repeat(40), to: 'b'.repeat(40) } });
  expect(await names()).toEqual({ before: 'shop at aaaaaaa', after: 'shop at bbbbbbb' });
});

test("a home folder's name is in neither a shared comparison nor a file's name", async () => {
  await receive([zipped('zebra', { '.claude/CLAUDE.md': 'Be brief.\n', '.claude.json': '{}', 'notes.md': 'A.' })]);
  writeFile({ path: '.claude/CLAUDE.md' }, 'Be kind.\n');
  expect(useStore.getState().repo.name).toBe('zebra');
  expect(await names()).toEqual({ before: 'a personal folder', after: 'a personal folder with 1 file edited' });
  expect(await fileName('sources', 'csv')).toBe('a personal folder-sources.csv');
});
