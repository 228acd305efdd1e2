import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { createPieceCache, Kind, sumPieces } from './pieces.ts';

const NO_CACHE = new Int32Array(0);

function piecesOf(text) {
  const pieces = [];
  sumPieces(text, (piece) => pieces.push(piece), NO_CACHE);
  return pieces;
}

test('cuts a text into runs, and into characters where a script has no words', () => {
  const texts = piecesOf('## Ação 12:\n\nテスト日本😀──да').map((piece) => piece.text);
  expect(texts).toEqual(['##', ' ', 'Ação', ' ', '12', ':', '\n\n', 'テスト', '日', '本', '😀', '──', 'д', 'а']);
});

test("tells each piece its neighbours' kinds", () => {
  expect(piecesOf('- ')).toEqual([
    { text: '-', kind: Kind.Punctuation, before: Kind.Edge, after: Kind.Spaces },
    { text: ' ', kind: Kind.Spaces, before: Kind.Punctuation, after: Kind.Edge },
  ]);
});

test('cuts long runs short, and loses nothing', () => {
  const text = fc.array(fc.tuple(fc.constantFrom(...Array.from('aZ7 \n=の漢д─😀\udc00')), fc.nat(200)));
  fc.assert(
    fc.property(text, (runs) => {
      const joined = runs.map(([character, times]) => character.repeat(times)).join('');
      const texts = piecesOf(joined).map((piece) => piece.text);
      expect(texts.join('')).toBe(joined);
      expect(texts.filter((piece) => piece.length > 64)).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('prices a repeated piece once, and punctuation once for each setting', () => {
  const price = vi.fn(({ text }) => text.length);
  expect(sumPieces('ab-ab-ab-', price, createPieceCache())).toBe(9);
  expect(price.mock.calls.map(([piece]) => piece.text)).toEqual(['ab', '-', '-']);
});

test('stays right when there are more pieces than the cache holds', () => {
  const text = Array.from({ length: 300_000 }, (_, index) => index).join(' ');
  const cache = createPieceCache();
  const price = (piece) => Number(piece.text) % 7;
  const expected = text.split(' ').reduce((sum, number) => sum + (Number(number) % 7), 0);
  expect([sumPieces(text, price, cache), sumPieces(text, price, cache)]).toEqual([expected, expected]);
});
