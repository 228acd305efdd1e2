import { formatShare } from '../common/format.ts';
import { TOKEN_ERROR } from './accuracy.ts';
import { type ClaudeTokenizer, isClaudes, type Tokenizer } from './tokenizer.ts';

export interface TokenError {
  readonly median: number;
  readonly p95: number;
}

type Writing = keyof (typeof TOKEN_ERROR)[ClaudeTokenizer];

/** o200k is counted exactly. Gemini's figures are stated, not measured: see docs/accuracy.md. */
const OTHER_ERRORS = { o200k: { median: 0, p95: 0 }, gemini: { median: 0.05, p95: 0.15 } };

const NON_ASCII_LETTERS = /[^\P{L}\p{ASCII}]+/gu;
const SCRIPTS: readonly (readonly [Writing, RegExp])[] = [
  ['accented', /\p{Script=Latin}/u],
  ['japanese', /[\p{Script_Extensions=Hiragana}\p{Script_Extensions=Katakana}]/u],
  ['korean', /\p{Script=Hangul}/u],
  ['chinese', /\p{Script=Han}/u],
];
/** Roughly, against one token for a letter of another script. It only weighs one part of a text against another. */
const TOKENS_PER_ASCII = 0.3;
/** With accents on more of its Latin text than this, a text is not English with a borrowed word or a name. */
const ACCENTED_SHARE = 0.005;

/** How much of a text is in each kind of writing, in rough tokens. */
function writingsIn(text: string): [Writing, number][] {
  const letters = new Map<Writing, number>();
  let ascii = text.length;
  for (const [run] of text.matchAll(NON_ASCII_LETTERS)) {
    const [writing] = SCRIPTS.find(([, script]) => script.test(run)) ?? ['otherScripts'];
    letters.set(writing, (letters.get(writing) ?? 0) + run.length);
    ascii -= run.length;
  }
  // Japanese is written with Chinese characters too.
  if (letters.has('japanese'))
    letters.set('japanese', (letters.get('japanese') ?? 0) + (letters.get('chinese') ?? 0)).delete('chinese');
  const isAccented = (letters.get('accented') ?? 0) > ascii * ACCENTED_SHARE;
  return [...letters, [isAccented ? 'accented' : 'plain', ascii * TOKENS_PER_ASCII]];
}

/** The error to expect in a count of these texts: the measured error of each kind of writing, weighed by its share. */
export function expectedError(texts: readonly string[], tokenizer: Tokenizer): TokenError {
  if (!isClaudes(tokenizer)) return OTHER_ERRORS[tokenizer];
  const errors = TOKEN_ERROR[tokenizer];
  const parts = texts.flatMap(writingsIn);
  const total = parts.reduce((sum, [, tokens]) => sum + tokens, 0);
  const weighed = (figure: keyof TokenError): number =>
    Number(parts.reduce((sum, [writing, tokens]) => sum + (errors[writing][figure] * tokens) / total, 0).toFixed(4));
  return total === 0 ? errors.plain : { median: weighed('median'), p95: weighed('p95') };
}

/** How far the counts can be trusted, in a few words and in a sentence. */
export function describeCounting({ median, p95 }: TokenError, tokenizer?: Tokenizer): Record<'short' | 'long', string> {
  if (tokenizer === 'o200k')
    return {
      short: 'tokens counted with o200k',
      long: 'Tokens are counted with o200k, which this model is taken to use.',
    };
  if (tokenizer === 'gemini')
    return {
      short: `tokens are estimates, within about ${formatShare(p95)}`,
      long: `Tokens are estimated from o200k, and may be off by about ${formatShare(p95)}.`,
    };
  return {
    short: `tokens are estimates, median error ${formatShare(median)}`,
    long: `Tokens are estimates, with a median error of ${formatShare(median)}; 19 files in 20 are within ${formatShare(p95)}.`,
  };
}
