import { describePiece } from './features.ts';
import { forEachPiece, Kind, normalise, type Piece } from './pieces.ts';

/** The cache never grows: a piece takes over the slot of any other that hashes to it. */
const CACHE_BITS = 17;

/** Makes a token counter from one tokenizer's weights. */
export function createCounter(
  weights: ReadonlyMap<string, number>,
  commonCharacters: ReadonlySet<string>,
): (text: string) => number {
  const costs = new Float32Array(1 << CACHE_BITS);
  // A piece is known by two hashes, because a stored slice would keep its whole text alive.
  const hashes = new Int32Array(2 << CACHE_BITS);

  function price(piece: Piece): number {
    let cost = 0;
    describePiece(piece, commonCharacters, (name, amount = 1) => {
      cost += amount * (weights.get(name) ?? 0);
    });
    return Math.max(cost, 0);
  }

  return (rawText) => {
    const text = normalise(rawText);
    let total = 0;
    forEachPiece(text, (start, end, kind, before, after) => {
      let first = kind === Kind.Word ? 1 : Math.imul(before * 16 + after + 2, 0x27d4eb2f);
      let second = first;
      for (let index = start; index < end; index++) {
        const code = text.charCodeAt(index);
        first = Math.imul(first ^ code, 0x9e3779b1);
        second = Math.imul((second ^ (second >>> 15)) + code, 0x85ebca6b);
      }
      const slot = first >>> (32 - CACHE_BITS);
      if (hashes[2 * slot] !== first || hashes[2 * slot + 1] !== second) {
        costs[slot] = price({ text: text.slice(start, end), kind, before, after });
        hashes[2 * slot] = first;
        hashes[2 * slot + 1] = second;
      }
      total += costs[slot] ?? 0;
    });
    return text === '' ? 0 : Math.max(Math.round(total), 1);
  };
}
