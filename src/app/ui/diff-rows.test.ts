import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffRows, markWords } from './diff-rows.ts';

const linesOf = (rows) => rows.flatMap((row) => (row.kind === 'fold' ? row.lines : row));

test('the rows give back both texts, numbered from 1', () => {
  const text = fc.array(fc.constantFrom('a', 'b', 'c', 'd e'), { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const lines = linesOf(diffRows(before.join('\n'), after.join('\n')).rows);
      for (const [side, expected] of Object.entries({ before, after })) {
        const own = lines.filter((line) => line[side]).map((line) => [line[side], line.text]);
        expect(own).toEqual(expected.map((line, index) => [index + 1, line]));
      }
    }),
    { seed: 1 },
  );
});

test('line ends and a byte order mark are no difference', () => {
  expect(diffRows('\uFEFFa\r\nb\r\n', 'a\nb').rows.map(({ kind }) => kind)).toEqual(['fold']);
});

test('lines far from a change are folded', () => {
  const lines = Array.from({ length: 20 }, (_, index) => `line ${index}`);
  const { rows } = diffRows(lines.join('\n'), lines.with(10, 'other').join('\n'));
  expect(rows.map(({ kind }) => kind).join(' ')).toBe('fold same same same removed added same same same fold');
});

test('words are marked only in lines that are alike', () => {
  const marked = (before, after) =>
    linesOf(diffRows(before, after).rows).flatMap((row) =>
      markWords(row).flatMap((part) => (part.marked ? part.text : [])),
    );
  expect(marked('Keep it under 400 lines.', 'Keep it under 300 lines.')).toEqual(['400', '300']);
  expect(marked('Keep it under 400 lines.', 'Use pnpm for everything.')).toEqual([]);
});
