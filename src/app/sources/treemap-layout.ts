import { hierarchy, type HierarchyRectangularNode, sum, treemap, treemapSquarify } from 'd3';
import { sourceTitle, WHENS } from '../../analysis/sources/source-labels.ts';
import type { SourceRow } from '../../analysis/sources/source-rows.ts';
import { groupBy } from '../../common/collections.ts';
import { formatNumber } from '../../common/format.ts';
import { CATEGORIES, totalTokens } from '../../model/categories.ts';
import type { Category, When } from '../../model/source.ts';
import type { Size } from '../ui/hooks.ts';
import { type Focus, isAt, listKey, listLabelOf, offPluginOf, pluginKey, pluginLabel } from './table-items.ts';

interface Box extends Size {
  readonly x: number;
  readonly y: number;
}

interface Part {
  /** The row of the table that it leads to. */
  readonly key: string;
  readonly label: string;
  readonly tokens: number;
  /** Absent for a plugin, which has sources of many kinds. */
  readonly category?: Category;
  readonly rows: readonly SourceRow[];
}

export type Tile = Part & Box;

export interface Region extends Box {
  readonly when: When;
  readonly tokens: number;
  /** False where it was shrunk to leave room for the start, or for what loads. */
  readonly toScale: boolean;
  readonly tiles: readonly Tile[];
}

const REGION_HEADING = 20;
const REGION_GAP = 14;
const STACK_GAP = 5;
const LEAST_REGION_WIDTH = 164;
const LEAST_REGION_HEIGHT = 3;
/** Labels run across, so tiles are laid out in a narrower space and then stretched. */
const STRETCH = 2.2;
/** What never loads can be a hundred times the rest. */
const MOST_NEVER_SHARE = 0.25;
/** Every session pays for the start, however small it is beside a hundred skills. */
const LEAST_START_SHARE = 0.45;
/** In square pixels. Smaller tiles can be neither seen nor hit, so they are joined. */
const LEAST_TILE_AREA = 160;

function partsAt(all: readonly SourceRow[], when: When): Part[] {
  const figure = when === 'start' ? 'startTokens' : when === 'never' ? 'textTokens' : 'onDemandTokens';
  const rows = all.filter((row) => isAt(row, when) && row[figure] > 0);
  const groups = groupBy(rows, when === 'start' ? listLabelOf : offPluginOf);
  return [...groups].flatMap(([group, members]): Part | Part[] => {
    const tokens = sum(members, (row) => row[figure]);
    if (group !== undefined && when === 'start')
      return { key: listKey(group), label: group, tokens, category: members[0].category, rows: members };
    if (group !== undefined && groups.size > 1)
      return { key: pluginKey(group), label: pluginLabel(group, members), tokens, rows: members };
    return members.map((row) => ({
      key: row.id,
      label: sourceTitle(row),
      tokens: row[figure],
      category: row.category,
      rows: [row],
    }));
  });
}

function withSmallJoined(parts: readonly Part[], leastTokens: number): Part[] {
  const small = parts.filter(({ tokens }) => tokens < leastTokens);
  const [first] = small;
  if (!first || small.length === 1) return [...parts];
  const rows = small.flatMap((part) => part.rows);
  const joined = { ...first, label: `${formatNumber(rows.length)} smaller`, tokens: totalTokens(small), rows };
  return [...parts.filter(({ tokens }) => tokens >= leastTokens), joined];
}

type Node = Part | { readonly children: readonly Node[] };

/** Sources of one colour lie together, largest first. */
function tilesOf(parts: readonly Part[], { x, y, width, height }: Box): Tile[] {
  const leastTokens = (totalTokens(parts) * LEAST_TILE_AREA) / (width * height);
  const byCategory = groupBy(
    parts.toSorted((a, b) => b.tokens - a.tokens),
    ({ category }) => category,
  );
  const children = [...CATEGORIES, undefined]
    .map((category) => withSmallJoined(byCategory.get(category as Category) ?? [], leastTokens))
    .filter((members) => members.length > 0)
    .sort((a, b) => totalTokens(b) - totalTokens(a))
    .map((members) => ({ children: members }));
  const root = hierarchy<Node>({ children }).sum((node) => ('tokens' in node ? node.tokens : 0));
  const layout = treemap<Node>()
    .size([width / STRETCH, height])
    .tile(treemapSquarify.ratio(1));
  return (layout(root).leaves() as HierarchyRectangularNode<Part>[]).map(({ data, x0, y0, x1, y1 }) => ({
    ...data,
    x: x + Math.round(x0 * STRETCH),
    y: y + Math.round(y0),
    width: Math.round(x1 * STRETCH) - Math.round(x0 * STRETCH),
    height: Math.round(y1) - Math.round(y0),
  }));
}

/** The pixels for each unit of weight at which the weights fill a width, when none gets less than `least`. */
function scaleFor(width: number, weights: readonly number[], least: number): number {
  return weights.reduce(
    (scale) => {
      const large = weights.filter((weight) => weight * scale > least);
      return (width - (weights.length - large.length) * least) / sum(large);
    },
    width / sum(weights),
  );
}

interface Moment {
  readonly when: When;
  readonly parts: readonly Part[];
  readonly tokens: number;
  /** The tokens that its area stands for. */
  readonly weight: number;
}

function momentsOf(rows: readonly SourceRow[], focus: Focus): Moment[] {
  const moments = (focus === 'all' ? WHENS : [focus])
    .map((when) => ({ when, parts: partsAt(rows, when) }))
    .map((moment) => ({ ...moment, tokens: totalTokens(moment.parts) }))
    .filter(({ tokens }) => tokens > 0);
  const loading = totalTokens(moments.filter(({ when }) => when !== 'never'));
  const mostNever = (loading * MOST_NEVER_SHARE) / (1 - MOST_NEVER_SHARE) || Infinity;
  const weightOf = ({ when, tokens }: Pick<Moment, 'when' | 'tokens'>): number =>
    Math.min(tokens, when === 'never' ? mostNever : Infinity);
  const start = moments.find(({ when }) => when === 'start')?.tokens ?? Infinity;
  const later = sum(moments, (moment) => (moment.when === 'start' ? 0 : weightOf(moment)));
  const shrink = Math.min(1, (start * (1 - LEAST_START_SHARE)) / LEAST_START_SHARE / later);
  return moments.map((moment) => ({ ...moment, weight: weightOf(moment) * (moment.when === 'start' ? 1 : shrink) }));
}

/** The start has a column of its own. Other moments too narrow for their headings share one, top to bottom. */
function columnsOf(moments: readonly Moment[], { width, height }: Size): Moment[][] {
  const leastWeight = (sum(moments, ({ weight }) => weight) * LEAST_REGION_WIDTH) / width;
  const mostStacked = Math.floor(height / (2 * REGION_HEADING));
  const columns: Moment[][] = [];
  let stack: Moment[] = [];
  for (const moment of moments) {
    if (moment.when === 'start' || moment.weight >= leastWeight) columns.push([moment]);
    else if (stack.length > 0 && stack.length < mostStacked) stack.push(moment);
    else columns.push((stack = [moment]));
  }
  return columns;
}

/** One region for each moment, all on one scale: a column wider than its tokens call for is filled only in part. */
export function layOut(rows: readonly SourceRow[], focus: Focus, size: Size): Region[] {
  const columns = columnsOf(momentsOf(rows, focus), size);
  const room = size.width - REGION_GAP * (columns.length - 1);
  const least = Math.min(LEAST_REGION_WIDTH, room / columns.length / 1.5);
  const heightFor = ({ length }: readonly Moment[]): number =>
    size.height - length * REGION_HEADING - (length - 1) * (STACK_GAP + LEAST_REGION_HEIGHT);
  const needs = columns.map((column) => sum(column, ({ weight }) => weight) / heightFor(column));
  const scale = scaleFor(room, needs, least);
  const regions: Region[] = [];
  let x = 0;
  for (const [index, column] of columns.entries()) {
    const exactWidth = Math.max(least, (needs[index] ?? 0) * scale);
    const width = Math.floor(exactWidth);
    let y = 0;
    for (const { when, parts, tokens, weight } of column) {
      const height = Math.max(LEAST_REGION_HEIGHT, Math.floor((weight * scale) / exactWidth));
      const tiles = tilesOf(parts, { x, y: y + REGION_HEADING, width, height });
      regions.push({ when, tokens, toScale: weight === tokens, tiles, x, y, width, height });
      y += REGION_HEADING + height + STACK_GAP;
    }
    x += width + REGION_GAP;
  }
  return regions;
}
