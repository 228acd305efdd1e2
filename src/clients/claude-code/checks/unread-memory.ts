import { sentPassages } from '../../../formats/passages.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { below } from '../../../repo/locations.ts';
import { childPath, parentPath } from '../../../repo/path.ts';
import { coveredFolder, type MemorySource } from '../discovery/memory.ts';
import { readablePath } from '../discovery/strays.ts';
import { type Audit, isMemory } from './audit.ts';

/** An AGENTS.md with less than this share of its own is a copy, kept for other tools. */
const MIN_OWN_SHARE = 0.2;
const MAX_POINTER_CHARS = 1000;
const IN_A_TOOLS_FOLDER = /(^|\/)\.(?!claude\/|github\/)[^/]+\//;
const LOCAL_INSIDE_CLAUDE = /(^|\/)\.claude\/CLAUDE\.local\.md$/;

function* shadowed(audit: Audit, files: readonly MemorySource[]): Iterable<FindingDraft> {
  const { setup, memory, availabilityFor, stake } = audit;
  if (files.length === 0) return;
  const textsOf = (source: MemorySource): string[] => sentPassages(source, setup.disk.cache).map(({ text }) => text);
  const loaded = new Set(memory.flatMap(textsOf));
  for (const source of files) {
    const folder = coveredFolder(source);
    if (below(setup.cwd, folder) === undefined && below(folder, setup.cwd) === undefined) continue;
    const own = textsOf(source)
      .filter((text) => !loaded.has(text))
      .join('\n');
    const knowsOfClaudeMd = source.body.includes('CLAUDE.md');
    if (own.length <= source.body.length * MIN_OWN_SHARE || (knowsOfClaudeMd && own.length < MAX_POINTER_CHARS))
      continue;
    const sibling = childPath(parentPath(source.path), 'CLAUDE.md');
    const hasSibling = setup.disk.kind(sibling) === 'file';
    yield {
      ...at(source),
      code: 'agents-md-shadowed',
      // Two files side by side that know of each other are probably meant for different tools.
      severity: hasSibling && knowsOfClaudeMd ? 'info' : 'warning',
      stake: stake('never-loads', source.body),
      message: `${availabilityFor(source).reason.join(' ')} The model gets this file only if it decides to open it.`,
      fix: hasSibling
        ? `If it is meant for Claude Code too, add \`@AGENTS.md\` to \`${sibling}\`.`
        : `Create \`${sibling}\` with the one line \`@AGENTS.md\`.`,
    };
  }
}

export function* checkUnreadMemory(audit: Audit): Iterable<FindingDraft> {
  const { setup, sources, availabilityFor, stake } = audit;
  const files = sources.filter(isMemory);
  const withCause = (...causes: string[]): MemorySource[] =>
    files.filter((source) => causes.includes(availabilityFor(source).cause ?? ''));
  yield* shadowed(
    audit,
    withCause('shadowed').filter(({ path }) => !IN_A_TOOLS_FOLDER.test(path)),
  );

  const tucked = files.filter(
    (source) => LOCAL_INSIDE_CLAUDE.test(source.path) && availabilityFor(source).when !== 'start',
  );
  const inWrongFolder = sources.filter(
    (source) =>
      ['rule', 'command', 'agent'].includes(source.kind) &&
      availabilityFor(source).cause === 'wrong-place' &&
      !source.path.endsWith('/README.md'),
  );
  for (const source of [...withCause('wrong-case', 'wrong-extension'), ...tucked, ...inWrongFolder]) {
    const proper = readablePath(source.path);
    // A text file beside rules may be their data, and `agents.md` may be a page about agents.
    if (setup.disk.kind(proper) || /\.txt$|\.claude\/agents\.md$/.test(source.path)) continue;
    yield {
      ...at(source),
      code: 'file-misnamed',
      severity: availabilityFor(source).cause === 'wrong-case' ? 'warning' : 'error',
      subject: proper,
      stake: stake('never-loads', source.body),
      message: LOCAL_INSIDE_CLAUDE.test(source.path)
        ? 'At start, `CLAUDE.local.md` is read beside `.claude`, not inside it.'
        : availabilityFor(source).reason.join(' '),
      fix: `Rename it to \`${proper}\`.`,
    };
  }
  for (const source of withCause('too-large')) {
    const message = 'The client skips a file over 4 MiB, so none of it loads.';
    yield {
      ...at(source),
      code: 'file-too-large',
      severity: 'error',
      message,
      fix: 'Keep the instructions here, and move the bulk to a file that the model reads when it needs to.',
    };
  }
  for (const source of withCause('plugin-memory')) {
    yield {
      ...at(source),
      code: 'plugin-memory',
      severity: 'info',
      stake: stake('never-loads', source.body),
      message: "It loads for people who work on the plugin's files here. Those who install the plugin never get it.",
      fix: "If it is meant for the plugin's users, move it into a skill.",
    };
  }

  // Beside instructions that do load, another tool's file is there on purpose.
  const hasOwn = setup.inventory.sources.some(
    (source) => isMemory(source) && source.scope === 'project' && !source.flaw,
  );
  for (const source of hasOwn ? [] : withCause('other-tool')) {
    yield {
      ...at(source),
      code: 'other-tool-only',
      severity: 'info',
      stake: stake('never-loads', source.body),
      message:
        'Claude Code does not read this file, and the repository has no CLAUDE.md, AGENTS.md or rule that it does read.',
      fix: 'If the team uses Claude Code, put the guidance in `AGENTS.md` or `.claude/rules`.',
    };
  }
}
