import { lastName } from '../repo/path.ts';
import { HIDDEN, redactSettings, redactText, SECRET_FLAG } from './secret-values.ts';

/** Files in which any value may be a secret. */
const CREDENTIALS_NAME =
  /^\.(env|envrc|dev\.vars|pypirc|netrc|pgpass|git-credentials)(\.|$)|\.(env|pem|key|tfvars)$|^id_(rsa|dsa|ecdsa|ed25519)$|^\.?(secrets?|credentials)((\.\w+)?\.(ya?ml|toml|ini|txt))?$/i;
/** Committed for others to copy, and often imported for its comments. */
const TEMPLATE_NAME = /\.(example|sample|template|dist)(\.|$)/i;
const JSON_NAME = /\.json[c5]?(\.|$)/i;
const SETTINGS_NAME = /settings|mcp|hooks|plugin|marketplace|claude|credentials/i;
const CONFIGURATION_NAME = /\.(json[c5]?|ya?ml|toml|ini|conf|cfg|properties)$/i;
/** Narrower than in settings, since a package.json may depend on `jsonwebtoken` and is counted as it is shown. */
const CONFIGURED_SECRET =
  /((?:password|passwd|secret|(?:api|access|private|secret)[-_]?key|(?:_|auth|access|api|\b(?<!-))token)["']?[ \t]*[:=][ \t]*["']?)(?![$^~<{[]|\d+\.\d)[^\s"',]{6,}/gi;

/** Whether a file's name says that it is there to hold secrets. */
export function holdsCredentials(name: string): boolean {
  return CREDENTIALS_NAME.test(name) && !TEMPLATE_NAME.test(name);
}

/** Hides the secrets in any file that is known to hold them, however it came to be read. */
export function redactFile(path: string, text: string): string {
  const name = lastName(path);
  if (name.endsWith('.md')) return redactCommands(redactFrontmatter(text));
  if (JSON_NAME.test(name)) {
    const mayBeSettings = /(^|\/)\.claude\/[^/]+$/.test(path) && /"\s*:/.test(text);
    if (SETTINGS_NAME.test(name) || mayBeSettings || declaresServersOrHooks(text)) return redactSettings(text);
    if (/^\.?secrets?\./i.test(name)) return text.replace(/"(?:[^"\\\n]|\\.)*"(\s*:)?/g, keepKey);
  }
  if (holdsCredentials(name)) return namesOnly(text);
  if (name === '.npmrc' || (CREDENTIALS_NAME.test(name) && TEMPLATE_NAME.test(name))) return redactText(text);
  return CONFIGURATION_NAME.test(name) ? text.replace(CONFIGURED_SECRET, `$1${HIDDEN}`) : text;
}

const keepKey = (quoted: string, colon?: string): string => (colon ? quoted : `"${HIDDEN}"`);

function namesOnly(text: string): string {
  return text.replace(/^((?:export )?[A-Z][A-Z\d_]* ?=(?=[^=\s]))?.+/gm, `$1${HIDDEN}`);
}

/** A plugin can keep these in a file of any name. */
function declaresServersOrHooks(json: string): boolean {
  return (
    /"mcpServers"\s*:|"hooks"\s*:\s*\[/.test(json) ||
    (/"(env|headers)"\s*:\s*\{/.test(json) && /"command"\s*:|"type"\s*:\s*"(http|sse|ws)"/.test(json))
  );
}

/** A skill's `!` commands, and the commands that it allows. One that takes its secret from a variable has none. */
function redactCommands(text: string): string {
  return text.replace(/!`[^`$\n]{1,2000}(?=`)|Bash\([^)$\n]{1,2000}(?=\))/g, (command) =>
    /authorization|password|token|api[-_]?key/i.test(command) ? redactText(command) : command,
  );
}

/** A subagent can declare MCP servers in its frontmatter, and a skill hooks, with `env` and `headers` as in JSON. */
function redactFrontmatter(text: string): string {
  const end = /^\uFEFF?---/.test(text) ? text.indexOf('\n---') : -1;
  if (end < 0) return text;
  const head = text.slice(0, end).replace(/^(?:mcpServers|hooks|env):.*(?:\r?\n(?:[ \t-].*)?)*/gm, (block) => {
    let [secretIndent, previous] = [Infinity, ''];
    return block.replace(/^((?:[ \t]|- )*)(.+)/gm, (_, indent: string, line: string) => {
      const followsFlag = SECRET_FLAG.test(previous);
      previous = line.trim().replace(/^["']|["']$/g, '');
      if (followsFlag) return indent + HIDDEN;
      if (indent.length > secretIndent) return `${indent}${/^[\w"'-]+: /.exec(line)?.[0] ?? ''}"${HIDDEN}"`;
      secretIndent = /^(env|headers):\s*(#.*)?$/.test(line) ? indent.length : Infinity;
      return indent + redactText(line.replace(/\b(env|headers)("?: *)\{(?:\$\{\w+\}|[^}])*\}/g, `$1$2{}`));
    });
  });
  return head + text.slice(end);
}
