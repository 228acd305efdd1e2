import { groupBy } from '../../common/collections.ts';
import { formatSize, plural } from '../../common/format.ts';
import { CATEGORIES, isOwn, totalTokens } from '../../model/categories.ts';
import type { Load, LoadCategory, LoadKind } from '../../model/session.ts';

/** The loads of one step that read as one thing: a file, a skill's body, or a whole list. */
export interface Piece {
  /** The same wherever in a session the same thing loads. */
  readonly id: string;
  readonly label: string;
  readonly category: LoadCategory;
  /** Absent for a list, whose loads each have their own. */
  readonly source?: string;
  readonly tokens: number;
  readonly loads: readonly [Load, ...Load[]];
  readonly cut: boolean;
  readonly unknown: boolean;
}

const LISTS: Partial<Record<LoadKind, string>> = {
  'skill-entry': 'Skill list',
  'agent-entry': 'Subagent list',
  baseline: 'Client baseline',
};

const SUFFIXES: Partial<Record<LoadKind, string>> = {
  'hook-output': ' hook',
  'output-style': ' style',
  'mcp-tools': ' tools',
  'mcp-instructions': ' instructions',
  'agent-prompt': ' prompt',
  reminder: ' reminder',
};

/** Whether a load is a line of the list of skills or of subagents. */
export const isListEntry = ({ kind }: Pick<Load, 'kind'>): boolean => kind === 'skill-entry' || kind === 'agent-entry';

export function labelOf({ id, kind }: Load): string {
  return id + (SUFFIXES[kind] ?? '');
}

export function pieceIdOf(load: Load): string {
  return LISTS[load.kind] ?? `${load.source ?? load.category}\n${labelOf(load)}`;
}

/** The baseline lies at the bottom of a window, and the user's own sources follow in the legend's order. */
function rank(category: LoadCategory): number {
  return category === 'baseline' ? -1 : CATEGORIES.indexOf(category);
}

export function piecesOf(loads: readonly Load[]): Piece[] {
  const pieces = [...groupBy(loads, pieceIdOf)].map(([id, group]): Piece => {
    const [first] = group;
    const list = LISTS[first.kind];
    return {
      id,
      label: list ?? labelOf(first),
      category: first.category,
      source: list || !isOwn(first) ? undefined : first.source,
      tokens: totalTokens(group),
      loads: group,
      cut: !list && group.some((load) => load.truncated),
      unknown: group.some((load) => load.certainty === 'unknown'),
    };
  });
  return pieces.sort((a, b) => rank(a.category) - rank(b.category));
}

/** Several pieces as one, which has no source of its own. */
export function joinPieces([first, ...rest]: readonly [Piece, ...Piece[]], label: string): Piece {
  const loads = [...first.loads, ...rest.flatMap((piece) => piece.loads)] as const;
  const unknown = loads.some(({ certainty }) => certainty === 'unknown');
  return { ...first, label, source: undefined, tokens: totalTokens(loads), loads, cut: false, unknown };
}

/** Hooks of unknown size on one event all say the same, so they are one piece, with one id throughout a session. */
export function withHooksJoined(pieces: readonly Piece[]): Piece[] {
  const keyOf = ({ id, label, category, unknown }: Piece): string => (category === 'hook' && unknown ? label : id);
  return [...groupBy(pieces, keyOf)].map(([id, alike]) => ({
    ...(alike.length > 1 ? joinPieces(alike, `${alike[0].label}s`) : alike[0]),
    id,
  }));
}

const NOUNS: Partial<Record<LoadCategory, string>> = { memory: 'memory file', mcp: 'MCP server' };

/** "2 memory files, 1 rule, skill list". */
export function countPieces(pieces: readonly Piece[]): string {
  // One source can be several pieces, as a server's tools and its instructions are.
  const distinct = new Map(
    pieces.map((piece) => [(piece.loads[0].kind !== 'attached-file' && piece.source) || piece.id, piece]),
  );
  const counts = new Map<string, number>();
  const lists: string[] = [];
  for (const { category, loads } of distinct.values()) {
    const list = LISTS[loads[0].kind];
    const noun = loads[0].kind === 'attached-file' ? 'attached file' : (NOUNS[category] ?? category);
    if (list) lists.push(list.toLowerCase());
    else counts.set(noun, (counts.get(noun) ?? 0) + 1);
  }
  return [...[...counts].map(([noun, count]) => plural(count, noun)), ...lists].join(', ');
}

export function sizeOfPieces(pieces: readonly Piece[]): string {
  const isPartlyUnknown = pieces.some(({ unknown }) => unknown);
  return formatSize(totalTokens(pieces), isPartlyUnknown);
}
