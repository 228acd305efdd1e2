/** What a piece is made of. `Edge` stands for the start or the end of the text. */
export const Kind = {
  Edge: 0,
  /** Latin letters, with or without accents. */
  Word: 1,
  Kana: 2,
  Digits: 3,
  Punctuation: 4,
  Spaces: 5,
  Breaks: 6,
  Symbol: 7,
  // The kinds below make a piece of every character.
  /** A letter of an alphabet other than Latin. */
  Letter: 8,
  /** Han, Hangul, their punctuation, and everything outside the Basic Multilingual Plane. */
  Wide: 9,
} as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

/** Longer runs are cut, because merging takes time quadratic in the length of a piece. */
const MAX_PIECE = 64;
/** Combining accents, Hangul letters and kana voicing marks. */
const DECOMPOSED = /[\u0300-\u036f]|[\u1100-\u11ff]|\u3099|\u309a/;
const HIGH_SURROGATES = 0xd800 >> 10;

const RANGES: [Kind, first: number, last: number][] = [
  [Kind.Punctuation, 0x00, 0x7f],
  [Kind.Spaces, 0x09, 0x09],
  [Kind.Breaks, 0x0a, 0x0d],
  [Kind.Spaces, 0x20, 0x20],
  [Kind.Digits, 0x30, 0x39],
  [Kind.Word, 0x41, 0x5a],
  [Kind.Word, 0x61, 0x7a],
  [Kind.Spaces, 0xa0, 0xa0],
  [Kind.Word, 0xc0, 0x24f],
  [Kind.Symbol, 0xd7, 0xd7],
  [Kind.Symbol, 0xf7, 0xf7],
  [Kind.Letter, 0x370, 0x1fff],
  [Kind.Word, 0x1e00, 0x1eff],
  [Kind.Wide, 0x3000, 0xdfff],
  [Kind.Kana, 0x3040, 0x30ff],
  [Kind.Wide, 0xff00, 0xffef],
];

const KIND_OF_CODE_UNIT = new Uint8Array(0x10000).fill(Kind.Symbol);
for (const [kind, first, last] of RANGES) KIND_OF_CODE_UNIT.fill(kind, first, last + 1);

export interface Piece {
  text: string;
  kind: Kind;
  before: Kind;
  after: Kind;
}

/** How far a sum has come: the last piece's end and kind, and where in the cache its price belongs. */
interface Cursor {
  total: number;
  end: number;
  kind: Kind;
  priceAt: number;
}

const CACHE_BITS = 17;
const SLOT_SIZE = 3;

/**
 * Remembers prices in a fixed space: a piece takes over the slot of any other that hashes to it.
 * A slot holds two hashes and the price, because a stored slice would keep its whole text alive.
 */
export function createPieceCache(): Int32Array {
  return new Int32Array(SLOT_SIZE << CACHE_BITS);
}

/**
 * Cuts a text into runs of one kind, across which Claude's tokenizers hardly ever merge, and adds up their prices,
 * which are integers. With a cache of length zero, every piece is priced.
 */
export function sumPieces(text: string, price: (piece: Piece) => number, cache: Int32Array): number {
  // The added space is in no piece: it lets the loop always read one character ahead.
  // Unlike `+`, joining gives a string in one part, from which characters are read faster.
  const padded = [compose(text).replaceAll('\r\n', '\n'), ' '].join('');
  const cursor: Cursor = { total: 0, end: 0, kind: Kind.Edge, priceAt: 0 };
  for (let piece; (piece = nextNewPiece(padded, cursor, cache));) {
    const cost = price(piece);
    cache[cursor.priceAt] = cost;
    cursor.total += cost;
  }
  return cursor.total;
}

/** Claude reads composed text. Composing takes time quadratic in a run of accents, so it is done word by word. */
function compose(text: string): string {
  return DECOMPOSED.test(text) ? text.replace(/\S{1,128}/g, (word) => word.normalize('NFC')) : text;
}

/**
 * Adds up cached pieces until it meets a new one, for which it claims a slot.
 * It calls nothing, so it is compiled within milliseconds, which decides the speed of a short run.
 */
function nextNewPiece(padded: string, cursor: Cursor, cache: Int32Array): Piece | undefined {
  const { Edge, Word, Letter } = Kind;
  const { imul } = Math;
  const length = padded.length - 1;
  let { end, kind, total } = cursor;
  let code = padded.charCodeAt(end);
  let after = KIND_OF_CODE_UNIT[code] as Kind;
  while (end < length) {
    const start = end;
    const before = kind;
    kind = after;
    const width = kind < Letter ? MAX_PIECE : code >> 10 === HIGH_SURROGATES ? 2 : 1;
    let first = 1;
    let second = 1;
    do {
      first = imul(first ^ code, 0x2c1b3c6d);
      second = imul((second ^ (second >>> 15)) + code, 0x297a2d39);
      code = padded.charCodeAt(++end);
      after = end < length ? (KIND_OF_CODE_UNIT[code] as Kind) : Edge;
    } while (after === kind && end - start < width);
    // A word costs the same wherever it stands.
    if (kind !== Word) first = imul(first + before * 16 + after, 0x27d4eb2f);
    const slot = (first >>> (32 - CACHE_BITS)) * SLOT_SIZE;
    if (cache[slot] !== first || cache[slot + 1] !== second) {
      cache[slot] = first;
      cache[slot + 1] = second;
      cursor.total = total;
      cursor.end = end;
      cursor.kind = kind;
      cursor.priceAt = slot + 2;
      return { text: padded.slice(start, end), kind, before, after };
    }
    total += cache[slot + 2] ?? 0;
  }
  cursor.total = total;
  return undefined;
}
