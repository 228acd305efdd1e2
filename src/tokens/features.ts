import { Kind, type Piece } from './pieces.ts';
import { countCharacter, rankOf, splitRun } from './vocabulary.ts';
import { BASE, describeWord, rankBand, type AddFeature } from './word-features.ts';

const KIND_NAMES = Object.keys(Kind).map((name) => name.toLowerCase());

/**
 * Lists the features of a piece; its cost is the sum of each one's amount times its fitted weight.
 * `commonCharacters` holds the characters that are common although cl100k has no token for them.
 */
export function describePiece(piece: Piece, commonCharacters: ReadonlySet<string>, add: AddFeature): void {
  switch (piece.kind) {
    case Kind.Word:
      return describeWord(piece.text, add);
    case Kind.Kana:
      return describeKana(piece, add);
    case Kind.Digits:
      return describeDigits(piece, add);
    case Kind.Punctuation:
      return describePunctuation(piece, add);
    case Kind.Spaces:
      return describeSpaces(piece, add);
    case Kind.Breaks:
      return describeBreaks(piece, add);
    case Kind.Letter:
      return describeLetter(piece, commonCharacters, add);
    default:
      return piece.kind === Kind.Wide && piece.text.length === 1
        ? describeWide(piece, commonCharacters, add)
        : describeSymbol(piece, add);
  }
}

function describeKana({ text }: Piece, add: AddFeature): void {
  const tokens = splitRun(text).length;
  add(BASE, tokens);
  const script = /[\u30a0-\u30ff]/.test(text) ? 'katakana' : 'hiragana';
  add(`${script} tokens`, tokens);
  add(`${script} characters`, text.length);
  add(`${script} run`);
}

function describeDigits({ text }: Piece, add: AddFeature): void {
  add(BASE, Math.ceil(text.length / 3));
  add(`digits length ${Math.min(text.length, 6)}`);
}

function describePunctuation({ text, before, after }: Piece, add: AddFeature): void {
  for (const token of splitRun(text)) {
    add(BASE);
    add(`punctuation band ${rankBand(rankOf(token))}`);
    add(`punctuation length ${Math.min(token.length, 5)}`);
    add(`mark:${token}`);
  }
  add('punctuation characters', text.length / 8);
  add(`punctuation ${withSpaces(text.length > 1 ? 'many' : 'one', before, after)}`);
  add(`marks:${withSpaces(text, before, after)}`);
  if (text === "'") add(`apostrophe:${between(before, after)}`);
}

function describeSpaces({ text, before, after }: Piece, add: AddFeature): void {
  if (text.length > 1) {
    add(BASE);
    add(`${before === Kind.Breaks ? 'indent' : 'spaces'} before ${absorbsSpace(after) ? 'text' : 'other'}`);
    add('spaces characters', text.length / 16);
  } else if (absorbsSpace(before) && absorbsSpace(after)) {
    add(`space:${between(before, after)}`);
  } else {
    add(BASE);
    add('lone space');
    if (before !== Kind.Wide && after !== Kind.Wide) add(`space:${between(before, after)}`);
  }
  if (text.includes('\t')) add('tab');
}

function describeBreaks({ text, before, after }: Piece, add: AddFeature): void {
  add(BASE, Math.ceil(text.length / 32));
  add(`breaks ${Math.min(text.length, 3)}${after === Kind.Edge ? ' last' : ''}`);
  add(`${text.length > 1 ? 'breaks' : 'break'} after:${KIND_NAMES[before]}`);
  add(`break before:${KIND_NAMES[after]}`);
}

function describeLetter({ text }: Piece, commonCharacters: ReadonlySet<string>, add: AddFeature): void {
  const tokens = countCharacter(text);
  add(BASE, commonCharacters.has(text) ? 1 : tokens);
  add('letter');
  add(`letter block ${text.charCodeAt(0) >> 7}`);
}

/** Common characters are one token each. Only their share is fitted, which carries over from prose to manuals. */
function describeWide({ text }: Piece, commonCharacters: ReadonlySet<string>, add: AddFeature): void {
  add(BASE);
  if (countCharacter(text) === 1) return;
  add(text >= '\uac00' ? 'uncommon hangul' : 'uncommon han');
  if (!commonCharacters.has(text)) add('rare wide');
}

function describeSymbol({ text, before, after }: Piece, add: AddFeature): void {
  const tokens = countCharacter(text);
  add(BASE, tokens);
  add(`${text.length > 1 ? 'astral' : 'symbol'} tokens ${tokens}`);
  add(`symbol ${withSpaces('one', before, after)}`);
  add(`symbol:${text}`);
  add(`symbol block:${(text.codePointAt(0) ?? 0) >> 7}`);
}

/** A single space between two such neighbours is part of their tokens. */
function absorbsSpace(kind: Kind): boolean {
  return kind !== Kind.Edge && kind !== Kind.Digits && kind !== Kind.Breaks && kind !== Kind.Wide;
}

function withSpaces(text: string, before: Kind, after: Kind): string {
  return (before === Kind.Spaces ? '␣' : '') + text + (after === Kind.Spaces ? '␣' : '');
}

function between(before: Kind, after: Kind): string {
  return `${KIND_NAMES[before]} ${KIND_NAMES[after]}`;
}
