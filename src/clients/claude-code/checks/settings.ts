import { formatNumber, plural } from '../../../common/format.ts';
import { type JsonPath, lineOf } from '../../../formats/json.ts';
import { asData, asFlag } from '../../../formats/values.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { stemOf } from '../../../repo/path.ts';
import { channelOf } from '../discovery/hook-output.ts';
import type { SettingsFile } from '../discovery/settings.ts';
import { RELEASE } from '../release.ts';
import { isSet } from '../session/config.ts';
import { builtInStyle } from '../session/setup.ts';
import { defersTools } from '../session/mcp/tool-search.ts';
import type { Audit } from './audit.ts';

const placeIn = (file: SettingsFile, key: JsonPath): Pick<FindingDraft, 'path' | 'line' | 'subject'> => ({
  path: file.path,
  line: lineOf(file, key),
  subject: key.join('.'),
});

/** Keys that the client does not read where they stand: the key, what happens, and the fix. */
function* unreadKeys({ setup }: Audit, { data, scope, settings }: SettingsFile): Iterable<[JsonPath, string, string]> {
  const importIt = 'To load AGENTS.md for everyone, add `@AGENTS.md` to CLAUDE.md.';
  if ('instructionFiles' in data)
    yield [
      ['instructionFiles'],
      '`instructionFiles` is no top-level setting, but an option of the built-in `agents-md` plugin in personal or managed settings.',
      importIt,
    ];
  for (const id of scope === 'project' || scope === 'local' ? Object.keys(asData(data.pluginConfigs)) : [])
    if (id.endsWith('agents-md@builtin'))
      yield [['pluginConfigs', id], 'This option is read from personal and managed settings only.', importIt];
  if ('claudeMd' in data && scope !== 'managed')
    yield [
      ['claudeMd'],
      '`claudeMd` is read from managed settings only, so this text never loads.',
      'Move the text to CLAUDE.md.',
    ];
  for (const key of Object.keys(data).filter((name) => channelOf(name)))
    yield [
      [key],
      `\`${key}\` stands outside \`hooks\`, so its hooks never run.`,
      'Move it inside a top-level `hooks` object.',
    ];

  const overridden = settings.skillOverrides ?? {};
  for (const { name, scope: from } of setup.inventory.skills)
    if (from === 'plugin' && Object.hasOwn(overridden, name))
      yield [
        ['skillOverrides', name],
        `\`skillOverrides\` does not reach a plugin's skills, so \`${name}\` is unchanged.`,
        "Switch the plugin off, or change the skill's own frontmatter.",
      ];

  const chosen = settings.outputStyle?.toLowerCase();
  const { outputStyles } = setup.inventory;
  const meant = outputStyles.find(
    ({ name, path, plugin }) =>
      plugin === undefined && [name, stemOf(path)].some((word) => word.toLowerCase() === chosen),
  );
  if (
    meant &&
    !outputStyles.some(({ name }) => name === settings.outputStyle) &&
    chosen !== 'default' &&
    !builtInStyle(chosen)
  )
    yield [
      ['outputStyle'],
      `No style has exactly the name \`${settings.outputStyle}\`, so \`${meant.path}\` does not load.`,
      `Write \`${meant.name}\`.`,
    ];
}

function* checkFile(audit: Audit, file: SettingsFile): Iterable<FindingDraft> {
  const { path, error, data, settings } = file;
  if (error) {
    const keys = Object.keys(data).filter((key) => key !== '$schema');
    const lost =
      keys.length > 0
        ? `, with its ${plural(keys.length, 'setting')}${'permissions' in data ? ', permission rules included' : ''}`
        : '';
    yield {
      path,
      line: error.line,
      code: 'settings-invalid',
      severity: 'error',
      message: `${error.message} The client ignores the whole file${lost}.`,
      fix: 'Mend this line. The file must be strict JSON, with each value of the type that its key takes.',
    };
    return;
  }
  for (const [key, message, fix] of unreadKeys(audit, file))
    yield { ...placeIn(file, key), code: 'setting-ignored', severity: 'error', message, fix };
  for (const [index, pattern] of (settings.claudeMdExcludes ?? []).entries()) {
    if (/^([/*{~!]|[A-Za-z]:|$)/.test(pattern)) continue;
    yield {
      ...placeIn(file, ['claudeMdExcludes', index]),
      subject: pattern,
      code: 'exclude-relative',
      severity: 'error',
      message: `\`claudeMdExcludes\` is matched against absolute paths, so \`${pattern}\` excludes nothing.`,
      fix: `Write \`**/${pattern.replace(/^\.\//, '')}\`.`,
    };
  }
}

function* checkToolSearch({ setup }: Audit): Iterable<FindingDraft> {
  if (defersTools(setup)) return;
  const rule = setup.deniedBy({ tool: 'ToolSearch' });
  const betas = 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS';
  const variable = isSet(setup, betas) ? betas : 'ENABLE_TOOL_SEARCH';
  const file = setup.settingsFiles.findLast(({ settings }) =>
    rule ? settings.permissions?.deny?.includes(rule) : asFlag(settings.env?.[variable]) !== undefined,
  );
  if (!file) return;
  yield {
    ...placeIn(file, rule ? ['permissions', 'deny'] : ['env', variable]),
    code: 'tool-search-off',
    severity: 'warning',
    stake: { effect: 'every-session', tokens: setup.model.deferredTools },
    message: "Without tool search, the client's rarely used tools and every MCP tool are sent whole from the start.",
    fix: rule
      ? `Take \`${rule}\` off the deny list.`
      : `Remove \`${variable}\`, unless your gateway cannot defer tools.`,
  };
}

function* checkStyle({ setup: { style, model } }: Audit): Iterable<FindingDraft> {
  if (!style || style.frontmatter.data['keep-coding-instructions'] !== undefined) return;
  const { coding } = model.optional;
  const affected = RELEASE.models
    .filter(({ optional, superseded }) => optional.coding > 0 && !superseded)
    .map(({ label }) => label);
  yield {
    ...at(style, 1),
    code: 'style-drops-coding',
    severity: coding > 0 ? 'warning' : 'info',
    stake: coding > 0 ? { effect: 'lost', tokens: coding } : undefined,
    message:
      coding > 0
        ? `On ${model.label} this style takes the client's own coding instructions, about ${formatNumber(coding)} tokens, out of the system prompt.`
        : `It takes nothing away on ${model.label}, but on ${affected.join(', ')} this style removes the client's own coding instructions.`,
    fix: 'Add `keep-coding-instructions: true`, or set it to `false` if the style is not for coding.',
  };
}

export function* checkSettings(audit: Audit): Iterable<FindingDraft> {
  const { setup, isLive } = audit;
  for (const file of setup.inventory.settingsFiles.filter(({ path }) => isLive(path))) {
    yield* checkFile(audit, file);
    if (file.scope !== 'project' || file.folder !== '' || setup.cwd === '' || Object.keys(file.data).length === 0)
      continue;
    yield {
      path: file.path,
      code: 'setting-ignored',
      severity: 'warning',
      message: `Project settings are read from the start folder only. A session that starts in \`${setup.cwd}/\` gets none of these.`,
      fix: `Start at the root, or repeat what is needed in \`${setup.cwd}/.claude/settings.json\`.`,
    };
  }
  yield* checkToolSearch(audit);
  yield* checkStyle(audit);
}
