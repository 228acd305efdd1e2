import { Tiktoken, type TiktokenBPE } from 'js-tiktoken/lite';
import cl100k from 'js-tiktoken/ranks/cl100k_base';
import { memoize } from '../common/memoize.ts';

// Loading all of cl100k takes longer than a whole report may, so only the parts in use are read.
// js-tiktoken keeps its ranks as this header and then a space and base64 for each token, commonest first.
export const RANKS_HEADER = '! 0';
/** How much of that text holds the tokens for runs: about the commonest third of the vocabulary. */
const COMMON_LENGTH = 320_000;
const KANA_TOKENS = / 44\S+/g;
/** Up to three bytes, starting beyond ASCII: all that can merge within one character. */
const CHARACTER_TOKENS = / [g-z\d+/]\S{3}(?= )/g;

let characterEncoder: Tiktoken | undefined;

/** The part of cl100k that words, punctuation and kana are merged with. */
export function runVocabulary(): TiktokenBPE {
  const cut = cl100k.bpe_ranks.indexOf(' ', COMMON_LENGTH);
  const kana = cl100k.bpe_ranks.slice(cut).match(KANA_TOKENS) ?? [];
  return { ...cl100k, bpe_ranks: cl100k.bpe_ranks.slice(0, cut) + kana.join('') };
}

/** How many cl100k tokens one character beyond ASCII takes. */
export const countCharacter = memoize((character: string): number => {
  characterEncoder ??= new Tiktoken({
    ...cl100k,
    bpe_ranks: RANKS_HEADER + (cl100k.bpe_ranks.match(CHARACTER_TOKENS) ?? []).join(''),
  });
  return characterEncoder.encode(character, [], []).length;
});
