// The findings that only Copilot has.
import { groupBy } from '../../common/collections.ts';
import type { FindingDraft } from '../../model/finding.ts';
import { importsPath } from '../../model/source.ts';
import type { Context, FileSource, Sent } from '../common/engine/rules.ts';
import { findingAt, misnamedRule, unmatchedRule } from '../common/engine/rule-checks.ts';
import { holderOf, isLiveFolder } from '../common/places.ts';
import { headOf } from './documents.ts';
import { endsOf } from './instructions.ts';
import { findUnmatched } from './patterns.ts';
import { withValuesQuoted } from './quoting.ts';

function* checkDropped(context: Context, source: FileSource): Iterable<FindingDraft> {
  const { flaw, kind, raw } = source;
  if (flaw?.cause === 'wrong-extension') yield* misnamedRule(context, source, '.instructions.md');
  else if (!flaw || flaw.cause === 'other-tool') return;
  else if (withValuesQuoted(source, raw) !== undefined)
    yield findingAt(context, source, 'value-unquoted', 'never-loads', flaw.reason, 'Put the value in quotes.');
  // A README beside the subagents is not meant as one.
  else if (kind === 'agent' && headOf(raw).yaml !== undefined)
    yield findingAt(context, source, 'agent-rejected', 'never-loads', flaw.reason, 'Mend the frontmatter.');
}

/** A rule at start whose author meant it for some files. */
function* checkUnscoped(context: Context, source: FileSource): Iterable<FindingDraft> {
  const { yaml = '', data } = headOf(source.raw);
  if (!data && /^(applyTo|paths):\s*$/m.test(yaml)) {
    const message = 'Its frontmatter is not valid YAML, so Copilot misses its patterns and sends it in every session.';
    yield findingAt(context, source, 'frontmatter-unreadable', 'every-session', message, 'Put each pattern in quotes.');
  } else if (data?.globs && !data.applyTo && !data.paths && data.alwaysApply !== true) {
    const message = 'Copilot does not read `globs`, so it sends the rule in every session.';
    yield findingAt(context, source, 'rule-wrong-key', 'every-session', message, 'Name the key `applyTo`.');
  }
}

/** A file that Copilot reads by itself, and that another one imports for an agent which does not. */
function* checkSentTwice(context: Context, start: readonly Sent[]): Iterable<FindingDraft> {
  const sent = start.filter(({ kind }) => kind === undefined).map(({ source }) => source);
  for (const source of new Set(
    sent.filter((each, at) => each.kind === 'memory' && sent.findIndex(({ id }) => id === each.id) < at),
  )) {
    const importer = sent.find((other) => importsPath(other, source.path));
    if (!importer) continue;
    const message = `Copilot CLI reads it by itself, and again where \`${importer.path}\` imports it, so all of it is sent twice.`;
    // Other agents read the importer too, so its text may go only where they all look.
    const fix = `Move any other text of \`${importer.path}\` into \`${source.path}\`, and put a link in its place, since a linked file is sent once.`;
    yield { ...findingAt(context, source, 'file-sent-twice', 'every-session', message, fix), subject: source.path };
  }
}

export function* findingsOf(
  context: Context,
  sources: readonly FileSource[],
  start: readonly Sent[],
): Iterable<FindingDraft> {
  const { root, ends } = endsOf(context);
  const atStart = new Set(start.filter(({ kind }) => kind === undefined).map(({ source }) => source.id));
  // A file that links reach is reported once, and under its own path where it can be.
  const byFile = groupBy(sources, ({ realPath }) => realPath);
  const files = [...byFile].map(([real, same]) => same.find(({ path }) => path === real) ?? same[0]);
  const live = files.filter(({ path }) => isLiveFolder(context.cwd, holderOf(path)));
  const unmatched = findUnmatched(live, context.tree.paths, root);
  for (const source of live) {
    yield* checkDropped(context, source);
    if (source.flaw) continue;
    if (unmatched.has(source)) yield* unmatchedRule(context, source);
    else if (source.kind === 'rule' && atStart.has(source.id)) yield* checkUnscoped(context, source);
    else if (source.path.endsWith('.claude/CLAUDE.md') && ends.includes(holderOf(source.path))) {
      if (start.some(({ text }) => text.trim() === source.body.trim())) continue;
      const message = 'Copilot does not read `.claude/CLAUDE.md` at start, in the root or in the start folder.';
      yield findingAt(context, source, 'file-misnamed', 'never-loads', message, 'Move it up a folder, to `CLAUDE.md`.');
    }
  }
  yield* checkSentTwice(context, start);
}
