import { createScanner, parse, type ParseError } from 'jsonc-parser';
import { withoutByteOrderMark } from './text.ts';

/** A plain word, so that it keeps a command or a YAML value well formed. */
export const HIDDEN = 'HIDDEN';
const SECRET_WORD =
  'token|secret|passw|pwd|credential|auth(?!or\\b)|api[-_]?key|access[-_]?key|private[-_]?key|[-_]key|[-_]pa(?:ss|t)(?![\\w-])|dsn|cookie';
const SECRET_KEY = new RegExp(`${SECRET_WORD}|^key$|^(env|headers|options)$|helper$`, 'i');
export const SECRET_FLAG = new RegExp(
  `^(-[Hekpu]$|--(header|env|user|key)$|--?[\\w-]{0,40}(${SECRET_WORD})[\\w-]{0,40}$)`,
  'i',
);
/** Beneath these keys are names that people chose, such as a server called `auth`, and not names of fields. */
const HOLDS_NAMES = /^(mcpServers|skillOverrides|enabledPlugins|pluginConfigs|extraKnownMarketplaces|plugins)$/;
/** Switches that change what loads. Their short values are no secret, and the simulation needs them. */
const SWITCH =
  /^(SLASH_COMMAND_TOOL_CHAR_BUDGET|ENABLE_TOOL_SEARCH|DISABLE_\w+|CLAUDE_CODE_(DISABLE_\w+|AUTO_COMPACT_WINDOW)|CLAUDE_AUTOCOMPACT_PCT_OVERRIDE|instructionFiles|type)$/;

const VALUE = `(?:"[^"\\n]*"|'[^'\\n]*'|[^\\s"'&;|)]+)`;
/** Each pattern's first group stays, and the rest of the match is hidden. */
const SECRETS_IN_TEXT = [
  /(:\/\/)(?:[^\s/:@"']{1,200}:(?!\d+\/)[^\s"']{1,500}|[^\s/@"']{1,500})(?=@)/g,
  /([?&][\w.-]{1,60}=)[^\s&"']+/g,
  /(https?:\/\/[^\s"']{1,200}?\/)(?=[\w-]{0,200}\d)[\w-]{20,}/g,
  /(\/bot\d{1,20}:)[\w-]+/g,
  /\b((?:mysql\w{0,8}|mariadb) [^\n|;&]{0,200}?-p(?<= -p)|sshpass -p ?|redis-cli [^\n|;&]{0,200}?-a )(?!["']?\$)["']?[^\s"')]+["']?/g,
  /\b((?:Bearer|Basic) )(?=[a-z]{0,99}[^a-z\s"'.,])[\w.~+/=-]{6,}/g,
  /((?:^|\s)(?:-H|--header)[ =]?["'][\w-]{1,60}: ?)[^"']+/g,
  new RegExp(
    `((?:${SECRET_WORD})[\\w-]{0,40}=|\\s--[\\w-]{0,40}(?:${SECRET_WORD})[\\w-]{0,40} |\\s(?:-u|--user) (?=\\S+:))(?!["']?\\$)${VALUE}`,
    'gi',
  ),
  new RegExp(`((?:(?:${SECRET_WORD})[\\w-]{0,40}|"key)\\\\?": ?\\\\?")[^"\\\\]+`, 'gi'),
  new RegExp(`(--[\\w-]{0,40}(?:${SECRET_WORD})[\\w-]{0,40}["']?, *["']?)[^\\s"',\\]]+`, 'gi'),
  /\b()(?:sk-[\w-]{16,}|[sr]k_(?:live|test)_\w{8,}|gh[pousr]_\w{16,}|github_pat_\w+|glpat-[\w-]+|xox[a-z]-[\w-]+|AKIA\w{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w.-]+)/g,
];

/** Hides the credentials in a command, a URL or an argument. */
export function redactText(text: string): string {
  return SECRETS_IN_TEXT.reduce((hidden, pattern) => hidden.replace(pattern, `$1${HIDDEN}`), text);
}

/**
 * Hides the secrets in a settings, MCP, hooks or plugin file. Lines stay where they are and a broken file stays
 * broken, so the result simulates as the original does.
 */
export function redactSettings(saved: string): string {
  const text = withoutByteOrderMark(saved);
  const hideAll = !hasClearStructure(text);
  const scanner = createScanner(text);
  const parts = [saved.slice(0, saved.length - text.length)];
  const levels: { key: string; secret: boolean }[] = [];
  let [key, previous, lastMark] = ['', '', ''];
  const colonFollows = /\s*:/y;

  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    const level = levels.at(-1);
    const secret = (level?.secret ?? false) || (SECRET_KEY.test(key) && !HOLDS_NAMES.test(level?.key ?? ''));
    let shown = token;
    colonFollows.lastIndex = scanner.getPosition();
    if (token === '{' || token === '[') {
      levels.push({ key, secret });
      [key, previous] = ['', ''];
    } else if (token === '}' || token === ']') key = levels.pop()?.key ?? '';
    else if (lastMark !== ':' && colonFollows.test(text) && /^"[\w@.:$ /-]*"$/.test(token))
      key = scanner.getTokenValue();
    else if (token.startsWith('"')) {
      const value = scanner.getTokenValue();
      const isSwitch = SWITCH.test(key) && /^[\w:.-]{0,24}$/.test(value);
      const isArgument = level?.key === 'args';
      const hidden = ((hideAll || secret) && !isSwitch) || (isArgument && SECRET_FLAG.test(previous));
      const redacted = hidden ? HIDDEN : redactText(value);
      if (redacted !== value) shown = JSON.stringify(redacted) + (scanner.getTokenError() ? '?' : '');
      previous = value;
    } else if (/^\/[/*]/.test(token)) shown = `/* ${HIDDEN}${token.replace(/[^\n]/g, '')} */`;
    else if (/^-?\d/.test(token) && secret && !SWITCH.test(key)) shown = scanner.getTokenError() ? '?' : '0';
    else if (!/^(\s+|[,:]|true|false|null|-?[\d.eE+-]+)$/.test(token)) shown = token.includes('\0') ? '\0' : '?';
    parts.push(shown);
    lastMark = token.trim() || lastMark;
  }
  return parts.join('');
}

/** Where quotes or brackets are amiss, there is no telling which values sit under `env`. */
function hasClearStructure(text: string): boolean {
  try {
    const errors: ParseError[] = [];
    parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    return errors.length === 0;
  } catch {
    return false;
  }
}
