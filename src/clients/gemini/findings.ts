import { listOf } from '../../common/format.ts';
import type { FindingDraft } from '../../model/finding.ts';
import { isInRepository } from '../../repo/locations.ts';
import { lastName, parentPath } from '../../repo/path.ts';
import { isMissingImport } from '../common/engine/imports.ts';
import { at, findingAt } from '../common/engine/rule-checks.ts';
import type { Context, FileSource, Sent } from '../common/engine/rules.ts';
import { holderOf, inEach, isLiveFolder } from '../common/places.ts';
import { FILE_NAMES } from './instructions.ts';

/** The usual case: the guidance is in another agent's file, and no setting names it. */
export function* checkNothingLoads(
  { folders, fileAt, tokensOf }: Context,
  start: readonly Sent[],
): Iterable<FindingDraft> {
  if (start.some(({ source }) => source.category === 'memory' && isInRepository(source.path))) return;
  const others = inEach(folders, 'AGENTS.md', 'CLAUDE.md').flatMap((path) => fileAt(path) ?? []);
  // Of two files in the highest folder, the shorter often only points to the other.
  const [source] = others
    .filter(({ raw }) => raw.trim() !== '')
    .sort((a, b) => parentPath(a.path).length - parentPath(b.path).length || b.raw.length - a.raw.length);
  if (!source) return;
  yield {
    ...at(source),
    code: 'other-tool-only',
    severity: 'warning',
    stake: { effect: 'never-loads', tokens: tokensOf(source.raw) },
    message:
      'Gemini CLI starts with no instructions from the repository, since it reads only `GEMINI.md` unless told otherwise.',
    fix: `Add \`${lastName(source.path)}\` to \`${FILE_NAMES}\` in the start folder's \`.gemini/settings.json\`.`,
  };
}

/** Words that were not meant as imports, and imports that lead where the client does not go. */
export function* checkMentions({ cwd }: Context, sent: readonly Sent[]): Iterable<FindingDraft> {
  for (const source of new Set(sent.map((each) => each.source))) {
    if (!isLiveFolder(cwd, parentPath(source.path))) continue;
    const failing = (source.imports ?? []).filter((mention) => mention.outcome !== 'file' && !isMissingImport(mention));
    const [first] = failing;
    if (!first) continue;
    const words = listOf([...new Set(failing.map(({ written }) => `\`@${written}\``))], 3);
    yield {
      ...at(source),
      line: first.line,
      code: 'mention-replaced',
      severity: 'warning',
      message: `Gemini CLI tries to import ${words}, and the model gets an error message in that place.`,
      fix: 'Put backticks around what is not an import. An import must name a file in the repository, with no mark after it.',
    };
  }
}

export function* checkAgents(context: Context, agents: readonly FileSource[]): Iterable<FindingDraft> {
  const fix = 'Give it a `name` in lower case and a `description`, and use only the keys and tool names of Gemini CLI.';
  for (const source of agents)
    if (source.flaw?.cause === 'bad-shape' && isLiveFolder(context.cwd, holderOf(source.path)))
      yield findingAt(context, source, 'agent-rejected', 'never-loads', source.flaw.reason, fix);
}
