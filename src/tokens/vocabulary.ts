import { Tiktoken, type TiktokenBPE } from 'js-tiktoken/lite';
import cl100k from 'js-tiktoken/ranks/cl100k_base';

// Loading all of cl100k takes longer than a whole report may, so only the parts in use are read.
// js-tiktoken keeps its ranks as this header and then each token in base64, commonest first.
const HEADER = '! 0 ';
/** How much of that text holds the tokens for runs: about the commonest third of the vocabulary. */
const COMMON_LENGTH = 320_000;
const KANA_TOKENS = / 44\S+/g;
/** Up to three bytes of which the first is beyond ASCII: all that can merge within one character of the basic plane. */
const CHARACTER_TOKENS = / [g-z\d+/]\S{3}(?= )/g;

let ranks: Map<string, number> | undefined;
let characterEncoder: Tiktoken | undefined;

/** The part of cl100k that `splitRun` merges with. */
export function runVocabulary(): TiktokenBPE {
  const cut = cl100k.bpe_ranks.indexOf(' ', COMMON_LENGTH);
  const kana = cl100k.bpe_ranks.slice(cut).match(KANA_TOKENS) ?? [];
  return { ...cl100k, bpe_ranks: cl100k.bpe_ranks.slice(0, cut) + kana.join('') };
}

/** The rank of a token, given as one character for each byte; infinite if it is not in `runVocabulary`. */
export function rankOf(token: string): number {
  ranks ??= readRanks();
  return ranks.get(token) ?? Infinity;
}

function readRanks(): Map<string, number> {
  // Turning padding and separators into zero bytes lets one native call decode every token.
  const base64 = runVocabulary().bpe_ranks.slice(HEADER.length).replaceAll('=', 'A').replaceAll(' ', 'AAAA');
  const tokens = atob(base64).split(/\0+/);
  // That swallows the one token which is itself a zero byte, so it is put back.
  tokens.splice(tokens.indexOf('\x01'), 0, '\0');
  const byToken = new Map<string, number>();
  tokens.forEach((token, rank) => byToken.set(token, rank));
  return byToken;
}

/** The tokens that js-tiktoken makes of a run, each as one character for each byte, in a fraction of its time. */
export function splitRun(run: string): string[] {
  const bytes = /^[\0-\x7f]*$/.test(run) ? run : String.fromCharCode(...new TextEncoder().encode(run));
  if (rankOf(bytes) < Infinity) return [bytes];
  const parts = bytes.split('');
  const rankOfPair = (index: number): number => {
    const [left, right] = [parts[index], parts[index + 1]];
    return left && right ? rankOf(left + right) : Infinity;
  };
  const pairRanks = parts.map((_, index) => rankOfPair(index));
  for (let lowest; (lowest = Math.min(...pairRanks)) < Infinity;) {
    const index = pairRanks.indexOf(lowest);
    parts[index] += parts.splice(index + 1, 1).join('');
    pairRanks.splice(index + 1, 1);
    pairRanks[index] = rankOfPair(index);
    if (index > 0) pairRanks[index - 1] = rankOfPair(index - 1);
  }
  return parts;
}

/** How many cl100k tokens one character beyond ASCII takes. */
export function countCharacter(character: string): number {
  characterEncoder ??= new Tiktoken({
    ...cl100k,
    bpe_ranks: HEADER.trimEnd() + (cl100k.bpe_ranks.match(CHARACTER_TOKENS) ?? []).join(''),
  });
  return characterEncoder.encode(character, [], []).length;
}
