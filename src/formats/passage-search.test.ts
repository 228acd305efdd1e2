import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ContentCache } from '../repo/content-cache.ts';
import { indexSentenceEnds, PassageSearch } from './passage-search.ts';
import { passagesOf, sentencesOf } from './passages.ts';

function searchFor(passage: string): PassageSearch {
  const search = new PassageSearch();
  search.add(passage);
  return search;
}

test('it finds a passage that is wrapped anew, and passes over one that only ends alike', () => {
  const search = searchFor('Run the tests of a package before you commit to it.');
  expect(search.mayBeIn('# Work\n\n- Run the tests of a\r\n  package before you\u00a0commit to it.\n')).toBe(true);
  expect(search.mayBeIn('# Work\n\nRead the notes and the tests of a package before you commit to it.\n')).toBe(false);
});

test('it never misses a passage of the text', () => {
  const part = fc.constantFrom('a long run of words', 'é', '設計', ' ', '\u3000', '\t', '\n', '\n\n', '- ', '# ', '|');
  fc.assert(
    fc.property(fc.array(part, { maxLength: 30, size: 'max' }), (parts) => {
      const text = parts.join('');
      for (const passage of passagesOf(text)) expect(searchFor(passage.text).mayBeIn(text)).toBe(true);
    }),
  );
});

test('a sentence leads to the files that may hold it, and to no file that ends its sentences otherwise', () => {
  const files = [
    { text: 'First this. Run the tests before\n  you commit. Then push.' },
    { text: 'Run the tests often.' },
  ];
  expect(indexSentenceEnds(files, new ContentCache())('Run the tests before you commit.')).toEqual([files[0]]);
});

test('it never misses a sentence of a file', () => {
  const part = fc.constantFrom('A long run of words', 'a', '設計。', '.', '? ', ' ', '\r\n', '\n', '\n\n', '- ', '|');
  fc.assert(
    fc.property(fc.array(part, { maxLength: 30, size: 'max' }), (parts) => {
      const file = { text: parts.join('') };
      const mayHold = indexSentenceEnds([file], new ContentCache());
      for (const sentence of passagesOf(file.text).flatMap(sentencesOf)) expect(mayHold(sentence)).toEqual([file]);
    }),
    { seed: 1 },
  );
});
