import fc from 'fast-check';
import { expect, test } from 'vitest';
import { treeFromFiles } from './from-files.ts';
import { editedPath, withEdits } from './overlay.ts';
import { arbitraryFiles, arbitraryPath, contentsOf } from './test-trees.ts';

const tree = treeFromFiles('shop', {
  'AGENTS.md': 'old',
  'CLAUDE.md': { symlink: 'AGENTS.md' },
  'shared/style.md': 'style',
  '.claude/rules': { symlink: '../shared' },
});

test('writing to a link changes the file behind it, and leaves the original tree alone', async () => {
  expect(await contentsOf(withEdits(tree, { 'CLAUDE.md': 'new' }))).toMatchObject({
    'AGENTS.md': 'new',
    'CLAUDE.md': 'new',
  });
  expect(await contentsOf(tree)).toMatchObject({ 'CLAUDE.md': 'old' });
});

test('a change of text shares the list of paths', () => {
  expect(withEdits(tree, { 'AGENTS.md': 'new' }).paths).toBe(tree.paths);
});

test('a new file in a linked folder lands in the real one', () => {
  const edited = withEdits(tree, { '.claude/rules/api/rest.md': '' });
  expect(edited.paths).toContain('shared/api/rest.md');
  expect(edited.children('.claude/rules')).toEqual(['api', 'style.md']);
});

test('deleting a link keeps its target, and deleting a target leaves the link dangling', () => {
  expect(withEdits(tree, { 'CLAUDE.md': null }).paths).toEqual(['AGENTS.md', 'shared/style.md']);
  expect(withEdits(tree, { 'AGENTS.md': null }).problems).toMatchObject([{ path: 'CLAUDE.md', code: 'link-dangling' }]);
});

test('a folder can take the place of a deleted file', () => {
  expect(withEdits(tree, { 'shared/style.md/a.md': '', 'shared/style.md': null }).paths).toContain(
    'shared/style.md/a.md',
  );
});

test.each(['../a.md', '/a.md', '', 'shared', 'AGENTS.md/a.md'])('refuses an edit to "%s"', (path) => {
  expect(() => withEdits(tree, { [path]: '' })).toThrow(/^Cannot/);
});

test('an edited tree equals one built from the edited files', async () => {
  const arbitraryEdits = fc.array(fc.tuple(arbitraryPath, fc.option(fc.string(), { freq: 2 })), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(arbitraryFiles, arbitraryEdits, async (files, list) => {
      const before = treeFromFiles('any', files);
      const edits = new Map(list.filter(([path]) => before.kind(path) !== 'folder'));
      const after = new Map(Object.entries(files));
      for (const [path, text] of edits) {
        if (text === null) after.delete(editedPath(before, path, text));
        else after.set(editedPath(before, path, text), text);
      }
      const [actual, expected] = [
        withEdits(before, Object.fromEntries(edits)),
        treeFromFiles('any', Object.fromEntries(after)),
      ];
      const view = async (it) => [
        it.paths,
        it.links,
        it.problems,
        it.children(''),
        it.children('a'),
        await contentsOf(it),
      ];
      expect(await view(actual)).toEqual(await view(expected));
    }),
    { seed: 3, numRuns: 300 },
  );
});
