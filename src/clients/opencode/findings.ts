import { findImports } from '../../formats/mentions.ts';
import { lineFinder } from '../../formats/text.ts';
import type { FindingDraft } from '../../model/finding.ts';
import { isInRepository, resolvePath } from '../../repo/locations.ts';
import { lastName, parentPath } from '../../repo/path.ts';
import { findingAt } from '../common/engine/rule-checks.ts';
import type { Context, FileSource, Sent, Skill } from '../common/engine/rules.ts';
import { holderOf, isLiveFolder } from '../common/places.ts';

/** A file that was written for a client with imports leaves OpenCode with the path alone. */
export function* checkImports({ cwd, disk, locations }: Context, sent: readonly Sent[]): Iterable<FindingDraft> {
  const loading = new Set(sent.map(({ source }) => disk.realPath(source.path)));
  for (const { source, text } of sent.filter(({ source }) => isLiveFolder(cwd, holderOf(source.path)))) {
    for (const { path: written, start } of findImports(
      text.replace(/```[^]*?```|`[^`\n]*`/g, (code) => code.replaceAll('@', ' ')),
    )) {
      const target = resolvePath(locations, parentPath(source.path), written);
      if (!isInRepository(target) || disk.kind(target) !== 'file' || loading.has(disk.realPath(target))) continue;
      yield {
        path: source.path,
        source: source.id,
        line: lineFinder(text)(start),
        code: 'import-not-followed',
        severity: 'warning',
        subject: written,
        message: `OpenCode follows no imports, so the model gets \`@${written}\` and not that file's text.`,
        fix: `If every session needs it, add \`${target}\` to \`instructions\` in \`opencode.json\`.`,
      };
    }
  }
}

/** A `CLAUDE.md` that says more than the `AGENTS.md` which switches it off. */
export function* checkShadowed(
  context: Context,
  files: readonly FileSource[],
  sent: readonly Sent[],
): Iterable<FindingDraft> {
  const { cwd, log, tokensOf } = context;
  const known = new Set(sent.flatMap(({ text }) => text.split('\n').map((line) => line.trim())));
  for (const { id, path, raw } of files) {
    const { cause, reason = [] } = log.byId.get(id) ?? {};
    if (
      cause !== 'shadowed' ||
      lastName(path) !== 'CLAUDE.md' ||
      !isInRepository(path) ||
      !isLiveFolder(cwd, holderOf(path))
    )
      continue;
    const lost = raw.split('\n').filter((line) => !known.has(line.trim()) && !/^#|AGENTS\.md|^\s*$/.test(line));
    if (lost.length === 0) continue;
    yield {
      path,
      source: id,
      code: 'file-shadowed',
      severity: 'info',
      stake: { effect: 'never-loads', tokens: tokensOf(lost.join('\n')) },
      message: `${reason.join(' ')} What only this file says does not reach the model.`,
      fix: 'Move what every agent needs to `AGENTS.md`.',
    };
  }
}

export function* checkUnlisted(context: Context, skills: readonly Skill[]): Iterable<FindingDraft> {
  const message = 'OpenCode does not list a skill with no description, so the model never chooses it.';
  const fix = 'Give it a `description` that says when to use it.';
  for (const { source } of skills)
    if (source.kind === 'skill' && source.description === undefined)
      yield { ...findingAt(context, source, 'description-missing', 'never-loads', message, fix), severity: 'warning' };
}
