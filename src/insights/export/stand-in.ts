import { countTokens } from '../../tokens/count.ts';
import type { Tokenizer } from '../../tokens/tokenizer.ts';

const OPENINGS = ['[left out]', 'x', ''];
/** Words cost fractions of tokens, so repeating one can skip a size. Another word then reaches it. */
const FILLERS = [' x', ' a', ' of'];

/** Text that says nothing, ends with `kept`, and costs `tokens` wherever `kept` leaves room for that. */
export function standIn(tokens: number, tokenizer: Tokenizer, kept = ''): string {
  function padded(opening: string, filler: string): string {
    let [few, enough] = [0, tokens * 2];
    while (few < enough) {
      const middle = (few + enough) >> 1;
      if (countTokens(opening + filler.repeat(middle) + kept, tokenizer) < tokens) few = middle + 1;
      else enough = middle;
    }
    return opening + filler.repeat(enough) + kept;
  }

  for (const opening of OPENINGS) {
    for (const filler of FILLERS) {
      const text = padded(opening, filler);
      if (countTokens(text, tokenizer) === tokens) return text;
    }
  }
  return padded('', ' x');
}
