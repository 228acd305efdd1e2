import { least } from 'd3';
import type { Scenario } from '../../session/scenario.ts';
import { countTokens } from '../../tokens/count.ts';
import type { Tokenizer } from '../../tokens/tokenizer.ts';

type Folders = Pick<Scenario, 'homePath' | 'checkoutPath'>;

const TELLS_NOTHING = /^([a-z]:|home|Users|root|dev|repo|)$/i;
const WORDS = (
  'a me my an the our any one new user some else name guest other local shared person public member someone private ' +
  'general unknown example somebody personal standard anonymous developer workspace repository foo bar qux zed xk'
).split(' ');
/** Counting a name many times over shows the fraction of a token that rounding hides. */
const REPEATS = 100;

/** A name of the same length, for budgets in characters, that costs as nearly as possible the same tokens. */
function otherName(name: string, tokenizer: Tokenizer): string {
  const cost = (candidate: string): number => countTokens(`/${candidate}`.repeat(REPEATS), tokenizer);
  const candidates = WORDS.flatMap((first) => WORDS.flatMap((second) => [first + second, `${first}-${second}`]))
    .map((words) => ''.padEnd(name.length, words))
    .filter((candidate) => !candidate.includes(name.toLowerCase()));
  const wanted = cost(name);
  return least(new Set(candidates), (candidate) => Math.abs(cost(candidate) - wanted)) ?? 'x';
}

/** Absolute paths reach the model, so the two folders keep their cost while they lose the user's and employer's names. */
export function anonymousFolders({ homePath, checkoutPath }: Folders, tokenizer: Tokenizer): Folders {
  const rename = (path?: string): string | undefined =>
    path?.replace(/[^/\\]+/g, (name) => (TELLS_NOTHING.test(name) ? name : otherName(name, tokenizer)));
  return { homePath: rename(homePath), checkoutPath: rename(checkoutPath) };
}
