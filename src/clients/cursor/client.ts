// Cursor, as its docs describe it. What they leave open is an unknown or a caveat, and never a guess.
import { groupBy } from '../../common/collections.ts';
import { memoize } from '../../common/memoize.ts';
import { unmatched } from '../../formats/glob-index.ts';
import type { FindingDraft } from '../../model/finding.ts';
import { below } from '../../repo/locations.ts';
import { pathsBelow } from '../../repo/path.ts';
import { clientOf } from '../common/engine/client.ts';
import { findingAt, misnamedRule, unmatchedRule } from '../common/engine/rule-checks.ts';
import type { Context, FileSource, Skill } from '../common/engine/rules.ts';
import { fileCaveats } from '../common/engine/settings.ts';
import { isLiveFolder } from '../common/places.ts';
import { CURSOR } from './info.ts';
import { findRules, folderOf, readsOf, resolveRules } from './rules.ts';
import { findSkills, isManual, resolveSkills } from './skills.ts';

const FROM_DOCS =
  'These figures for Cursor come from its docs, which do not give its own prompt, any size cap, or what compaction keeps. The window is the model’s largest.';
const KNOWN_KEY = /^(name|description|globs|paths|applyTo|alwaysApply|user-invocable|disable-model-invocation)$/;
const NOT_COUNTED = {
  '.cursor/mcp.json': 'MCP servers',
  '.cursor/hooks.json': 'hooks',
  '.cursorignore': 'ignored paths',
};

function caveatsOf({ disk, cwd }: Context, known: readonly Skill[], rules: readonly FileSource[]): string[] {
  const names = known.filter(({ entry }) => entry).map(({ source }) => source.name);
  const files = rules
    .filter((source) => source.kind === 'memory' && folderOf(source) === cwd)
    .map(({ realPath }) => realPath);
  const repeats = (items: readonly string[]): boolean => new Set(items).size < items.length;
  return [
    FROM_DOCS,
    ...(repeats(names) ? ['The docs do not say whether skills of one name are all listed. Each is counted.'] : []),
    ...(repeats(files)
      ? ['The docs do not say whether a file and a link to it are both sent. It is counted once.']
      : []),
    ...fileCaveats(disk, cwd, NOT_COUNTED),
  ];
}

function* checkRules(context: Context, rules: readonly FileSource[]): Iterable<FindingDraft> {
  const { cwd, tree } = context;
  const byFolder = groupBy(rules, folderOf);
  const unmatchedIn = memoize((folder: string) =>
    unmatched(
      byFolder.get(folder)?.filter(({ globs }) => globs) ?? [],
      ({ globs = [] }) => globs,
      pathsBelow(tree, folder),
    ),
  );
  for (const rule of rules.filter(({ kind }) => kind === 'rule')) {
    const [folder, { globs, flaw, frontmatter }] = [folderOf(rule), rule];
    if (below(cwd, folder) === undefined || !isLiveFolder(cwd, folder)) continue;
    const key = frontmatter.keys.find(({ name }) => name === 'paths' || name === 'applyTo')?.name;
    if (flaw) yield* misnamedRule(context, rule, '.mdc');
    else if (globs) {
      if (unmatchedIn(folder).has(rule)) yield* unmatchedRule(context, rule);
    } else if (key && !frontmatter.keys.some(({ name }) => name === 'globs' || name === 'alwaysApply')) {
      const message = `Cursor’s docs have no \`${key}\` for a rule, so no file brings it in.`;
      yield findingAt(context, rule, 'rule-wrong-key', 'never-loads', message, 'Name the key `globs`.');
    }
  }
}

export const client = clientOf({
  info: CURSOR,

  async discover(finder) {
    return { rules: await findRules(finder), skills: await findSkills(finder) };
  },

  configure(found, context) {
    const [rules, skills] = [resolveRules(context, found.rules), resolveSkills(context, found.skills)];
    return {
      baseline: [
        {
          id: 'System prompt and tools',
          reason: 'Cursor’s docs do not give their size, or that of its wording around your files.',
        },
        { id: 'User and team rules', reason: 'They are kept in Cursor’s settings and dashboard, and not in files.' },
      ],
      start: [...rules.start, ...skills.start],
      reads: readsOf([...rules.waiting, ...skills.waiting]),
      skills: {
        known: [...skills.known, ...rules.known],
        namedIn: (prompt) => {
          const named = new Set(prompt.match(/(?<=@)[\w-]+/g));
          return rules.known.filter(({ source }) => named.has(source.alias ?? ''));
        },
        invoke({ source }, by) {
          const { kind, name, description, body, userInvocable } = source;
          if (by === 'model' && (kind === 'rule' ? !description : isManual(source)))
            return `Only the user can invoke \`${name}\`.`;
          if (by === 'user' && userInvocable === false) return `\`${name}\` has \`user-invocable: false\`.`;
          return { text: body, framingTokens: 0, ...(kind === 'rule' && { kind: 'memory' }) };
        },
      },
      fileResult: (_tool, _path, text) => ({ tokens: context.tokensOf(text) }),
      compaction: { isUnknown: true, framingTokens: 0, keeps: () => [] },
      caveats: caveatsOf(context, skills.known, found.rules),
      findings: () => checkRules(context, found.rules),
    };
  },

  sharing: {
    values: [
      [/^name$/, 'name'],
      [/^(globs|paths)$/, 'path'],
    ],
    renameKey: (_parent, key, { renamePath }) => (KNOWN_KEY.test(key) ? key : renamePath(key)),
    sentKeys: /^description$/,
    proseKeys: KNOWN_KEY,
    conventionalNames: ['cursor', 'agents', 'claude', 'codex', 'rules', 'skill', 'skills', 'commands'],
  },
});
