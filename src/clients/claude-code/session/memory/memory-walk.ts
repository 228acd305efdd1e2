import picomatch from 'picomatch/posix.js';
import { isQuickGlob } from '../../../../formats/backtracking.ts';
import { type Explained, followedBy } from '../../../../model/reason.ts';
import type { Source } from '../../../../model/source.ts';
import { absolutePath, below } from '../../../../repo/locations.ts';
import type { MemorySource } from '../../discovery/memory.ts';
import { RELEASE } from '../../release.ts';

import type { AvailabilityLog } from '../../../common/availability.ts';
import { type Config, isSet, isTrusted, SIMPLE_MODE } from '../config.ts';

interface ImportHop {
  readonly importer: string;
  readonly target: string;
  readonly line: number;
}

/** A memory file, with the chain of imports that led to it. */
export interface Reached {
  readonly source: MemorySource;
  /** The file at the head of the chain. */
  readonly root: MemorySource;
  readonly via: readonly ImportHop[];
}

export interface WalkRules {
  readonly log: AvailabilityLog;
  /** Real paths that an earlier file has claimed, with that file. The walk adds to it. */
  readonly seen: Map<string, MemorySource>;
  /** Whether imports from outside the start folder load; `unapproved` where approval would let them. */
  readonly external: 'allowed' | 'unapproved' | 'never';
}

export type Walk = (files: readonly MemorySource[], rules: WalkRules) => Reached[];

/** Makes the function that follows imports from files, depth first, as the client does. */
export function memoryWalker(config: Config): Walk {
  const { inventory, cwd } = config;
  const excludedBy = excluder(config);

  function admits({ source, root }: Reached, { seen, log }: WalkRules): boolean {
    if (!memoryFilesAreOn(config, source, log)) return false;
    const twin = seen.get(source.realPath);
    if (twin)
      return (
        twin !== source && log.never(source, 'duplicate', `It is the same file as \`${twin.path}\`, which counts once.`)
      );
    const pattern = root.scope === 'managed' ? undefined : excludedBy(source);
    if (pattern) return log.never(source, 'excluded', `It matches \`${pattern}\` in \`claudeMdExcludes\`.`);
    const rule = isTrusted(root) ? undefined : config.deniedBy({ tool: 'Read', path: source.path });
    if (rule?.includes('(')) return log.never(source, 'denied', `The deny rule \`${rule}\` covers it.`);
    seen.set(source.realPath, source);
    if (isTooLarge(source.raw))
      return log.never(source, 'too-large', `The client skips a file over ${RELEASE.memory.maxBytes / 2 ** 20} MiB.`);
    return source.body.trim() !== '' || log.never(source, 'empty', 'It has no text to send.');
  }

  function isWithinReach(source: MemorySource, { external, log }: WalkRules, via: readonly ImportHop[]): boolean {
    if (external === 'allowed' || below(cwd, source.path) !== undefined) return true;
    const why =
      external === 'unapproved'
        ? 'It lies outside the start folder, so it loads only once the user approves external imports.'
        : 'It lies outside the start folder, and a file that loads on demand cannot import from there.';
    log.loads(source, { when: 'never', cause: 'import-unapproved', ...reasonThrough(NO_LEAD, via, why) });
    return false;
  }

  function visit(reached: Reached, rules: WalkRules): Reached[] {
    const { source, root } = reached;
    if (!admits(reached, rules)) return [];
    const imported = source.imports.flatMap(({ target, outcome, line }) => {
      const next = outcome === 'file' ? inventory.memory.byPath.get(target) : undefined;
      if (!next) return [];
      const via = [...reached.via, { importer: source.path, target, line }];
      if (via.length <= RELEASE.memory.importHops)
        return isWithinReach(next, rules, via) ? visit({ source: next, root, via }, rules) : [];
      const why = `Imports stop after ${RELEASE.memory.importHops} hops.`;
      rules.log.loads(next, { when: 'never', cause: 'import-too-deep', ...reasonThrough(NO_LEAD, via, why) });
      return [];
    });
    return [reached, ...imported];
  }

  const isLinkedRule = ({ kind, path }: MemorySource): boolean =>
    kind === 'rule' && !/(^|\/)\.claude\/rules\//.test(path);
  return (files, rules) =>
    files
      .filter((source) => !isLinkedRule(source) || isWithinReach(source, rules, []))
      .flatMap((source) => visit({ source, root: source, via: [] }, rules));
}

/** Whether memory files load at all. Where they do not, the log says so. */
export function memoryFilesAreOn(config: Config, source: Source, log: AvailabilityLog): boolean {
  const name = 'CLAUDE_CODE_DISABLE_CLAUDE_MDS';
  if (config.isSimple) return log.never(source, 'switched-off', SIMPLE_MODE);
  return !isSet(config, name) || log.never(source, 'switched-off', `\`${name}\` is set.`);
}

function isTooLarge(raw: string): boolean {
  const { maxBytes } = RELEASE.memory;
  return raw.length * 3 > maxBytes && new TextEncoder().encode(raw).length > maxBytes;
}

/** Gives the first of `claudeMdExcludes` that matches a file's absolute path, or that of a link to it. */
function excluder({ settings, locations }: Config): (source: MemorySource) => string | undefined {
  const matchers = (settings.claudeMdExcludes ?? []).filter(isQuickGlob).flatMap((pattern) => {
    try {
      return [{ pattern, matches: picomatch(pattern, { dot: true }) }];
    } catch {
      return [];
    }
  });
  return ({ path, link = path }) =>
    matchers.find(({ matches }) => matches(absolutePath(locations, path)) || matches(absolutePath(locations, link)))
      ?.pattern;
}

export const NO_LEAD: Explained = { reason: [] };

/** A reason that leads through a chain of imports, which may be empty. Its brief form starts at the last import. */
export function reasonThrough(lead: Explained, via: readonly ImportHop[], ...after: readonly string[]): Explained {
  const hops = via.map(({ importer, target, line }) => `\`${importer}\` imports \`${target}\` on line ${line}.`);
  const last = via.at(-1);
  const brief = last ? `\`${last.importer}\` imports it on line ${last.line}.` : lead.brief;
  return followedBy({ reason: [...lead.reason, ...hops], brief }, ...after);
}
