// Most secrets have no issuer's prefix, and are known only by what stands before them: `DB_PASSWORD=`, `-u user:` or
// `?token=`. Instructions put placeholders, types and code in the same places far more often, so each value is judged.
import type { Range } from '../../formats/text.ts';
import { rangesOf } from './stand-ins.ts';

const PASSWORD = String.raw`pass(?:word|wd|phrase|code)|(?<![a-z])pass|pwd|(?<=_)pw`;
const KEY = String.raw`(?:api|access|account|private|secret|auth|app|client|master|licen[cs]e|signing|encryption|subscription)[ _-]?key(?:_base)?`;
const LABEL = String.raw`(?:${PASSWORD}|secret|token|${KEY}|_key|_auth|_salt|credentials?)(?:_(?:\d+|prod|production|dev|staging|live|test))?`;
const VALUE = String.raw`(?<value>"[^"\n]{1,500}"|'[^'\n]{1,500}'|\x60[^\x60\n]{1,500}\x60(?!\w)|[^\s"'\x60]{1,2000})`;
const ASSIGNED = new RegExp(
  String.raw`(?<label>${LABEL})(?<sign>(?:\\?["'*\x60\]]){0,3}(?:=(?![=>])|[ \t]*(?::=|=>|:|=(?!=))(?:\*\*)?[ \t]*| is (?=["\x60])))\\?${VALUE}`,
  'dgi',
);
/** Every match of `ASSIGNED` holds this. Looking back from the rare sign is far quicker than trying each letter. */
const MAY_BE_ASSIGNED = new RegExp(
  String.raw`(?:[:=]|is ["\x60])(?<=${LABEL}[\\"'*\x60\]]{0,6}[ \t]*(?:[:=]|is .))`,
  'i',
);
const OPTIONS = [
  String.raw`--(?:[a-z]+-){0,3}(?:${LABEL}) +(?!-)`,
  String.raw`\b(?:mysql\w*|mariadb[\w-]*)\b[^\n|;&\x60]{0,200}? -p`,
  String.raw`\b(?:login|sshpass|mongo\w*|sqlcmd)\b[^\n|;&\x60]{0,200}? -[pP] *(?!-)`,
  String.raw`\bredis-cli\b[^\n|;&\x60]{0,200}? -a +`,
  String.raw`\bcurl\b(?:[^\n\x60]|(?<=\\\r?)\n){0,500}? (?:-[a-zA-Z]*u *|--user[ =])["']?[^\s:]{0,100}:`,
  String.raw`\b[Aa]uthorization["']?: *["']?(?:Basic|Token|token|Bearer|Bot|ApiKey) +`,
  String.raw`<(?:[Pp]assword|[Ss]ecret|[Tt]oken|[Aa]piKey)>(?=[^\s<]+</)`,
].map((start) => new RegExp(start + VALUE, 'dg'));
const IN_ADDRESS = /[?&](?:key|sig|signature|auth|code)=([\w%+/=.-]{16,})/dgi;
const WEBHOOK =
  /\/(?<=(?:discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks|webhook\.office\.com\/webhookb2|hooks\.zapier\.com\/hooks\/catch|api\.telegram\.org(?=\/bot\d))\/)((?=(?:bot)?[\da-f]{4})[\w@:/-]{16,})/dg;

const PLACEHOLDER =
  /^(?:[$<{[(%@#~/\\*|&-]|\.+\/|\w+:\/\/)|\$[{(]|\{\{|<\w[^>]*>|\.\.\.|…|\*\*\*|xxx|your|example|placeholder|change[_-]?(?:me|this|it)|replace|redacted|dummy|[_-]here$/i;
/** A call, a member, an index or the name of a variable. */
const CODE = /^[\w$.?!:]+(?:\(|\[["'\w]|<[A-Za-z])|^[a-z_$]+(?:[?!]?\.[a-z_$]+)+!?$/i;
const VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
const SAYS_WHAT_IT_IS = /^[a-z _.:-]*(?:pass|pwd|secret|token|key|credential)[a-z _.:-]*$/i;
const KEYWORD =
  /^(?:str(?:ing)?|text|bytes|bool(?:ean)?|number|true|false|null|none|nil|undefined|required|optional|await|value|test|empty|include|omit|same-origin|inherit|write|read)[!?]?$|\p{Lo}/iu;
const SHORTEST = 4;
const SHORTEST_KEY = 8;

const looksRandom = (value: string): boolean => /^\S+$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);

/** The value without its quotes, or without the marks that end a sentence, a statement or a parameter. */
function valueOf(match: RegExpExecArray): Range & { readonly text: string; readonly isQuoted: boolean } {
  const [start = 0] = match.indices?.groups?.value ?? [];
  const written = match.groups?.value ?? '';
  const isQuoted = /^["'`]/.test(written);
  const text = isQuoted ? written.slice(1, -1) : written.replace(/(?:[;&,][\w ]+=|<\/).*|[.,;:)}\]\\]{1,5}$/, '');
  return { text, isQuoted, start: start + Number(isQuoted), end: start + Number(isQuoted) + text.length };
}

function isLiteral({ text, isQuoted }: ReturnType<typeof valueOf>): boolean {
  const isStock = [PLACEHOLDER, VARIABLE, SAYS_WHAT_IT_IS, KEYWORD].some((pattern) => pattern.test(text));
  return text.length >= SHORTEST && !isStock && (isQuoted || !CODE.test(text));
}

/** A password can be any word, so its place must show that it is a value. A key shows that by its look. */
function isSecretAt(match: RegExpExecArray): boolean {
  const value = valueOf(match);
  if (!isLiteral(value)) return false;
  const { label = '', sign = '' } = match.groups ?? {};
  if (sign.endsWith(' is ')) return looksRandom(value.text);
  const isVariable = sign === '=' && label === label.toUpperCase();
  if (/^(?:pass.|pw)/i.test(label) || (/^pass$/i.test(label) && /[_.]/.test(match.input[match.index - 1] ?? ''))) {
    const endsLine = /^[ \t]*(?:$|[\r\n#`])/.test(match.input.slice(value.end, value.end + 80));
    return value.isQuoted || sign === '=' || (sign.includes(':') && endsLine) || looksRandom(value.text);
  }
  if (/^pass$/i.test(label)) return isVariable || (!sign.includes('*') && looksRandom(value.text));
  const isTelling = !/^(?:_key|token|credentials?)$/i.test(label);
  if (isTelling && (isVariable || (value.isQuoted && !/\s/.test(value.text)))) return true;
  const isOneWord = /^[a-z]+$/i.test(value.text) && (sign === '=' || value.text.length >= 2 * SHORTEST_KEY);
  return value.text.length >= SHORTEST_KEY && (looksRandom(value.text) || isOneWord);
}

export function labelledSecrets(text: string): Range[] {
  const options = OPTIONS.flatMap((pattern) => [...text.matchAll(pattern)]).filter((match) => {
    // "The --token flag" is prose.
    const isProse = /^--|^[Aa]uth/.test(match[0]) && /^[a-z]{1,7}$/.test(valueOf(match).text);
    return !isProse && isLiteral(valueOf(match));
  });
  const assigned = MAY_BE_ASSIGNED.test(text) ? [...text.matchAll(ASSIGNED)] : [];
  return [
    ...[...assigned.filter(isSecretAt), ...options].map(valueOf),
    ...[IN_ADDRESS, WEBHOOK]
      .flatMap((pattern) => rangesOf(text, pattern))
      .filter(({ start, end }) => looksRandom(text.slice(start, end)) && !PLACEHOLDER.test(text.slice(start, end))),
  ].map(({ start, end }) => ({ start, end }));
}
