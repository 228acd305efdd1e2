import latinFont from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import { create, max, type Selection } from 'd3';
import { clip, formatNumber } from '../../common/format.ts';
import { memoize } from '../../common/memoize.ts';
import { CATEGORIES, CATEGORY_LABELS } from '../../model/categories.ts';

/** What a stylesheet can set on a mark, each with the value that needs no mention. */
const PROPERTIES = {
  fill: '',
  'fill-opacity': '1',
  stroke: 'none',
  'stroke-width': '1px',
  'stroke-opacity': '1',
  'stroke-dasharray': 'none',
  'stroke-linejoin': 'miter',
  'stroke-linecap': 'butt',
  'paint-order': 'normal',
  'font-size': '',
  'font-weight': '400',
  'text-anchor': 'start',
  'dominant-baseline': 'auto',
};

/** Drawing programs know neither `color-mix()` nor `color()`, so the colour is painted and read back. */
const plainColour = memoize((colour: string): string => {
  const context = /^(color|ok)/.test(colour) && document.createElement('canvas').getContext('2d');
  if (!context) return colour;
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha = 255] = context.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${(alpha / 255).toFixed(2)})`.replace(/a(.*), 1.00/, '$1');
});

function freezeInto(copy: Element, original: Element, inherited?: CSSStyleDeclaration): void {
  const style = getComputedStyle(original);
  for (const name of ['class', 'style', 'tabindex']) copy.removeAttribute(name);
  for (const [name, usual] of Object.entries(PROPERTIES)) {
    const value = style.getPropertyValue(name);
    copy.removeAttribute(name);
    if (value !== (inherited?.getPropertyValue(name) ?? usual)) copy.setAttribute(name, plainColour(value));
  }
  if (style.opacity !== '1') copy.setAttribute('opacity', style.opacity);
  const copies = [...copy.children];
  for (const [index, child] of [...original.children].entries()) {
    const twin = copies[index];
    if (twin) freezeInto(twin, child, style);
  }
}

/** A chart's marks as a group that needs no stylesheet. */
function freeze(chart: SVGSVGElement): SVGGElement {
  const group = document.createElementNS('http://www.w3.org/2000/svg', 'g');
  for (const child of chart.children) group.append(child.cloneNode(true));
  freezeInto(group, chart);
  for (const cursor of group.querySelectorAll('[data-screen-only]')) cursor.remove();
  return group;
}

export interface Captions {
  readonly title: string;
  readonly subtitle: string;
  /** For a chart with steps along the bottom and tokens up the side. */
  readonly steps?: readonly string[];
  readonly footnote: string;
}

type Canvas = Selection<SVGSVGElement, undefined, null, undefined>;

const MARGIN = 28;
const LINE = 20;
const SMALL = 11;
const MAX_STEP_LETTERS = 24;

/** A variable of the theme, as the page shows it now. */
function themed(name: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(--${name})`;
  const colour = plainColour(getComputedStyle(probe).color);
  probe.remove();
  return colour;
}

function widthOf(text: string): number {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  if (context) context.font = `${SMALL}px ${getComputedStyle(document.body).fontFamily}`;
  return context?.measureText(text).width ?? 0;
}

function addText(
  canvas: Canvas,
  text: string,
  x: number,
  y: number,
  ink = 'ink-soft',
): Selection<SVGTextElement, undefined, null, undefined> {
  return canvas.append('text').attr('x', x).attr('y', y).attr('fill', themed(ink)).text(text);
}

/** Returns the height at which it ends, as `addSteps` does. */
function addLegend(canvas: Canvas, chart: SVGSVGElement, top: number): number {
  const keys = CATEGORIES.filter((category) => chart.querySelector(`[style*="var(--${category})"]`));
  let x = MARGIN;
  for (const category of keys) {
    const swatch = canvas.append('rect').attr('x', x).attr('y', top).attr('fill', themed(category));
    swatch.attr('width', 10).attr('height', 10).attr('rx', 2);
    addText(canvas, CATEGORY_LABELS[category], x + 15, top + 9);
    x += widthOf(CATEGORY_LABELS[category]) + 34;
  }
  return top + LINE;
}

function addTotals(canvas: Canvas, totals: readonly string[], left: number, top: number, width: number): void {
  const figures = totals.map((total) => formatNumber(Number(total)));
  const room = width / figures.length;
  const every = Math.ceil(((max(figures, widthOf) ?? 0) + 10) / room);
  for (const [index, figure] of figures.entries()) {
    if (index % every !== 0) continue;
    addText(canvas, figure, left + (index + 0.5) * room, top + 16, 'ink')
      .attr('text-anchor', 'middle')
      .attr('font-weight', 600);
  }
}

function addSteps(canvas: Canvas, steps: readonly string[], left: number, top: number, width: number): number {
  const names = steps.map((name) => clip(name, MAX_STEP_LETTERS));
  const room = width / names.length;
  const longest = max(new Set(names), widthOf) ?? 0;
  const slants = longest + 6 > room;
  const every = Math.ceil(LINE / room);
  for (const [index, name] of names.entries()) {
    if (index % every !== 0) continue;
    const [x, y] = [left + (index + 0.5) * room, top + 16];
    addText(canvas, name, x, y)
      .attr('text-anchor', slants ? 'end' : 'middle')
      .attr('transform', slants ? `rotate(-40 ${x} ${y})` : null);
  }
  const bottom = top + 16 + (slants ? longest * 0.62 : 0) + LINE;
  addText(canvas, 'Steps of the session', left + width / 2, bottom, 'ink-faint').attr('text-anchor', 'middle');
  return bottom;
}

/** A chart in view as a document of its own, with what the page around it says. */
export function posterOf(chart: SVGSVGElement, { title, subtitle, steps, footnote }: Captions): SVGSVGElement {
  const plot = chart.getBoundingClientRect();
  // Labels of axes hang outside the plot.
  const drawn = chart.getBBox();
  const left = MARGIN + Math.max(0, -drawn.x) + (steps ? LINE : 0);
  const width = Math.ceil(left + Math.max(plot.width, drawn.x + drawn.width) + MARGIN);

  const canvas = create('svg')
    .attr('font-family', 'Chart, Inter, Helvetica, Arial, sans-serif')
    .attr('font-size', SMALL);
  canvas.append('title').text(title);
  canvas.append('style').text(`@font-face { font-family: Chart; font-weight: 100 900; src: url(${latinFont}); }`);
  canvas.append('rect').attr('width', '100%').attr('height', '100%').attr('fill', themed('surface'));
  addText(canvas, title, MARGIN, MARGIN + 12, 'ink')
    .attr('font-size', 17)
    .attr('font-weight', 600);
  addText(canvas, subtitle, MARGIN, MARGIN + 12 + LINE).attr('font-size', 12);
  const top = addLegend(canvas, chart, MARGIN + 12 + LINE + 16) + Math.max(0, -drawn.y) + 4;
  canvas.append(() => freeze(chart)).attr('transform', `translate(${left} ${top})`);

  let bottom = top + Math.max(plot.height, drawn.y + drawn.height);
  if (steps) {
    const [x, y] = [MARGIN + 8, top + plot.height / 2];
    addText(canvas, `Tokens ${chart.dataset.measure?.toLowerCase()}`, x, y, 'ink-faint')
      .attr('text-anchor', 'middle')
      .attr('transform', `rotate(-90 ${x} ${y})`);
    addTotals(canvas, chart.dataset.totals?.split(' ') ?? [], left, top + plot.height, plot.width);
    bottom = addSteps(canvas, steps, left, top + plot.height + LINE, plot.width);
  }
  addText(canvas, footnote, MARGIN, bottom + LINE + 4, 'ink-faint');
  const height = Math.ceil(bottom + LINE + MARGIN);
  return canvas
    .attr('width', width)
    .attr('height', height)
    .attr('viewBox', `0 0 ${width} ${height}`)
    .node() as SVGSVGElement;
}
