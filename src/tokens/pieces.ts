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
  // The kinds below make a piece of every character.
  /** A letter of an alphabet other than Latin. */
  Letter: 7,
  /** Han, Hangul, their punctuation, and everything outside the Basic Multilingual Plane. */
  Wide: 8,
  Symbol: 9,
} as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

/** Longer runs are cut, because merging takes time quadratic in the length of a piece. */
const MAX_PIECE = 64;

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

/** Gives the text in the form that is counted: composed, and with one kind of line end. */
export function normalise(text: string): string {
  return text.normalize('NFC').replaceAll('\r\n', '\n');
}

/**
 * Cuts a text into runs of one kind, across which Claude's tokenizers hardly ever merge.
 * Passes offsets, so that a piece that is already cached allocates nothing.
 */
export function forEachPiece(
  text: string,
  visit: (start: number, end: number, kind: Kind, before: Kind, after: Kind) => void,
): void {
  let before: Kind = Kind.Edge;
  let kind = kindAt(text, 0);
  let start = 0;
  while (kind !== Kind.Edge) {
    let end = start + (kind === Kind.Wide && (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
    let after = kindAt(text, end);
    while (after === kind && kind < Kind.Letter && end - start < MAX_PIECE) after = kindAt(text, ++end);
    visit(start, end, kind, before, after);
    before = kind;
    kind = after;
    start = end;
  }
}

function kindAt(text: string, index: number): Kind {
  return index < text.length ? (KIND_OF_CODE_UNIT[text.charCodeAt(index)] as Kind) : Kind.Edge;
}
