// A standing rule tells the agent what it must always or never do. It is no use on request, since the agent does not
// know that it is about to break one. So whatever moves text has to tell such sentences from those that only describe:
// "never push to main" is one, and "the parser never throws" is not. Where the words cannot tell, it counts as a rule.
import { type LetterTest, letterTest } from './letter-pattern.ts';
import { introduces, type Passage, sentencesOf } from './passages.ts';

export interface StandingRule {
  /** One sentence, or a whole row or heading. */
  readonly text: string;
  readonly passage: Passage;
  /** The headings above it, outermost first. */
  readonly headings: readonly Passage[];
  /** The line that introduces its list, such as "Before a release:". */
  readonly leadIn?: Passage;
  /** The list or code that it introduces with a colon, without which it says nothing. */
  readonly completedBy: readonly Passage[];
}

const anyOf = (flags: string, ...patterns: string[]): LetterTest => letterTest(patterns.join('|'), flags);
/** `\b` knows only unaccented letters. */
const words = (pattern: string): string => `(?<![\\p{L}\\p{N}_-])(?:${pattern})(?![\\p{L}\\p{N}_-])`;

/** Where an order can begin: no subject stands before it, or only the reader. */
const CLAUSE_START = `(?:^[^\\p{L}]{0,12}|[:;,(|—–→] ?|[.!?] | --? |${words('and|but|so|then|please|you|we|should|to')} )`;
/** "Never throws" and "always enabled" describe. The look-ahead spares verbs such as "pass", "focus" and "embed". */
const NOT_A_VERB = String.raw`(?!(?:\p{L}+[^\Wsu]s|(?!embed|need|feed|seed|proceed|exceed)(?:\p{L}+-)?\p{L}{2,}ed|true|false|on|available|present|null|been|the)(?!\p{L}))`;

/** In "every MUST" the word is only named. */
const NOT_A_NOUN = '(?<!(?:every|each) )';

const SHOUTED = anyOf(
  'u',
  NOT_A_NOUN + words("NEVER|ALWAYS|MUST|SHALL|DO NOT|DON'T|Do NOT|do NOT|MANDATORY|FORBIDDEN|PROHIBITED"),
);

const ORDER = anyOf(
  'iu',
  `${CLAUSE_START}(?:never|always)[,:]? ${NOT_A_VERB}`,
  `${CLAUSE_START}(?:do not|don't) (?!exist|have|know|need)`,
  `^[^\\p{L}]{0,12}(?:avoid|make sure|be sure to|refrain from|only (?:ever )?(?:use|run|edit|commit|push)) `,
  words("should not|shouldn't|may not be|under no circumstances?|on no account|non-negotiable|off[ -]limits"),
  words('(?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|mandatory|not (?:allowed|permitted))'),
  words('(?:is|are) never (?:exempt|allowed|acceptable|optional)|always require[sd]?'),
  // Chinese, simplified and traditional.
  '必[须須]|[务務]必|禁止|[严嚴]禁|不得(?!不)|不要|不[允准][许許]|不准(?![确確])|切勿|[请請]勿|[绝絕][对對]?不|永[远遠]不|始[终終]|一律|一定要|不可(?![用见見变變能])|不[应應]',
  // Japanese.
  '必ず|絶対に|決して|(?<![非通正異日])常に|厳禁|[てで]は(?:いけ|なら|なり|だめ|ダメ)|なければ(?:なら|なり|いけ)|ないで(?:くだ|下)さい|ないこと|(?:する|使う|従う|守る|行う)こと(?:[。.]|$)|べからず',
  // Korean.
  '반드시|절대(?! ?경로)|항상|금지|지 ?마(?:세요|십시오|라|[.!]|$)|지 ?말 ?것|[해어아여]야 ?(?:합니다|한다|함|됩니다)|[면서]는? 안 ?(?:됩니다|된다|됨)',
  // Portuguese.
  words('nunca|jamais|sempre|deve(?:m|rá|rão)?|obrigatóri[oa]s?|proibid[oa]s?|evite'),
  `${CLAUSE_START}não (?:use|faça|crie|edite|altere|modifique|execute|adicione|remova|inclua|\\p{L}+[aei]r)(?!\\p{L})`,
  // Turkish, whose "must" and "do not" are endings.
  words(String.raw`asla|her zaman|daima|mutlaka|kesinlikle|yasak(?:tır)?|zorunlu(?:dur)?`),
  words(String.raw`\p{L}{2,20}(?:m[ae]l[ıi](?:d[ıi]r|s[ıi]n(?:[ıi]z)?)?(?<!anomali)|m[ae]y[ıi]n(?:[ıi]z)?)`),
  // The plainest words of other widely written languages.
  words('siempre|debes?|prohibido|toujours|interdit|niemals|immer|verboten|никогда|всегда|нельзя|запрещено'),
);

/** In a table it nearly always describes a value, as in "must be an integer". What users must do is news for them. */
const MUST = anyOf('iu', `(?<!users )${NOT_A_NOUN}${words("must|mustn't|shall")}(?! have been)`, '必須');
/** A heading or a lead-in that makes a rule of each item under it. */
const OPENS_RULES = anyOf(
  'iu',
  `${words("never|always|must(?: not)?|do not|don't|avoid|nunca|sempre|asla")}(?: do)?(?: th(?:is|ese|e following))?[^\\p{L}]*$`,
  words("don'ts|forbidden|prohibited|non-negotiables?|hard stops?|guardrails|proibido|yasaklar"),
  words('(?:hard|critical|golden|absolute|mandatory|strict|safety|iron) (?:rules?|constraints?|requirements?)'),
  '禁止|[严嚴]禁|厳禁|금지',
);
/** An item that is a ban in itself: "No default exports". */
const BAN = /^(?:[🚫⛔]|no (?!need|longer|one|such|more|matter)(?!.*\b(?:is|are|was|found|needed|required)\b))/iu;

/** Its items promise something, as in "Never miss a release". */
const LISTS_BENEFITS = /(?:benefits|advantages|vantagens|benefícios|[优優][势勢点點]|メリット|利点|장점)[^\p{L}]*$/iu;
/** Its items are states to reach, as in "No errors in the log". */
const LISTS_OUTCOMES = /(?:(?:exit|success) criteria|results?|outcomes?)[^\p{L}]*$/iu;

/** Code and quotations hold other people's words, such as an error message. */
function ownWords(text: string): string {
  return text
    .replace(/`[^`]*`|"[^"]{0,300}"|“[^”]{0,300}”/g, 'X')
    .replace(/\]\([^()]*\)|[*[\]]|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])/gu, '')
    .replaceAll('’', "'");
}

/** Whether one sentence, taken alone, is a standing rule. */
export function isStandingRule(sentence: string): boolean {
  const text = ownWords(sentence);
  if (/[?？]$/.test(text)) return false;
  return SHOUTED.test(text) || ORDER.test(text) || (!text.startsWith('|') && MUST.test(text));
}

/** The passages after a colon: one block of code, or a run of items or rows. */
function completionAt(passages: readonly Passage[], from: number): Passage[] {
  const block = passages[from]?.block;
  if (block === 'code') return passages.slice(from, from + 1);
  let end = from;
  // An item that ends in a colon takes the items up to the next of its kind, since their indent is not known.
  const isItem = passages[from - 1]?.block === 'item';
  for (let next; (block === 'item' || block === 'row') && (next = passages[end]); end++)
    if (next.block !== block || (isItem && introduces(next))) break;
  return passages.slice(from, end);
}

/** The standing rules among a file's passages, in order. */
export function standingRulesIn(passages: readonly Passage[]): StandingRule[] {
  return [...findStandingRules(passages)];
}

export function holdsStandingRule(passages: readonly Passage[]): boolean {
  return !findStandingRules(passages).next().done;
}

function* findStandingRules(passages: readonly Passage[]): Generator<StandingRule> {
  let headings: Passage[] = [];
  let leadIn: Passage | undefined;
  let [isRuleList, listTitle] = [false, ''];
  for (const [at, passage] of passages.entries()) {
    if (passage.kind === 'code') continue;
    const isItem = passage.block === 'item';
    if (!isItem) leadIn = undefined;
    if (passage.kind === 'heading') headings = headings.filter(({ level = 0 }) => level < (passage.level ?? 0));

    const sentences = sentencesOf(passage);
    for (const [index, text] of sentences.entries()) {
      const isListed =
        isItem && index === 0 && (isRuleList || (BAN.test(ownWords(text)) && !LISTS_OUTCOMES.test(listTitle)));
      if (isItem && LISTS_BENEFITS.test(listTitle) && !SHOUTED.test(text) && !MUST.test(text)) continue;
      // A title such as "MANDATORY" only announces the rules under it.
      const isTitle = passage.kind === 'heading' && text.split(/ (?=\p{L})/u).length < 3 && !/\P{ASCII}{8}/u.test(text);
      if (isTitle || !(isListed || isStandingRule(text))) continue;
      const isOpen = index === sentences.length - 1 && introduces(passage);
      yield { text, passage, headings, leadIn, completedBy: isOpen ? completionAt(passages, at + 1) : [] };
    }

    if (passage.kind === 'heading') headings = [...headings, passage];
    else if (!isItem && introduces(passage)) leadIn = passage;
    if (isItem) continue;
    listTitle = ownWords((leadIn ?? headings.at(-1))?.text ?? '');
    isRuleList = OPENS_RULES.test(listTitle);
  }
}
