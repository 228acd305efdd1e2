import { eastAsianWidth } from 'get-east-asian-width';

const EMOJI_STYLE = 0xfe0f;
/** Combining marks and skin tones join the character before them. */
const JOINING = /[\p{Mn}\p{Me}\p{Emoji_Modifier}]/u;

/** Columns that a line takes in a terminal, which is how the client measures its skill list. */
export function displayWidth(text: string): number {
  // Latin letters, dashes, quotes and arrows are all one column wide.
  if (/^[ -\u02ff\u2010-\u2027\u2190-\u21ff]*$/.test(text)) return text.length;
  let [total, last] = [0, 0];
  for (const character of text) {
    const codePoint = character.codePointAt(0) ?? 0;
    if (codePoint === EMOJI_STYLE) last = last === 1 ? 1 : 0;
    else last = JOINING.test(character) ? 0 : eastAsianWidth(codePoint);
    total += last;
  }
  return total;
}
