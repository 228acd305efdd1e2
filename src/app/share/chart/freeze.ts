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

const colours = new Map<string, string>();

/** Drawing programs know neither `color-mix()` nor `color()`, so the colour is painted and read back. */
export function plainColour(colour: string): string {
  if (!/^(color|ok)/.test(colour)) return colour;
  const context = colours.has(colour) ? undefined : document.createElement('canvas').getContext('2d');
  if (context) {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha = 255] = context.getImageData(0, 0, 1, 1).data;
    colours.set(colour, `rgba(${red}, ${green}, ${blue}, ${(alpha / 255).toFixed(2)})`.replace(/a(.*), 1.00/, '$1'));
  }
  return colours.get(colour) ?? colour;
}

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
export function freeze(chart: SVGSVGElement): SVGGElement {
  const group = document.createElementNS('http://www.w3.org/2000/svg', 'g');
  for (const child of chart.children) group.append(child.cloneNode(true));
  freezeInto(group, chart);
  return group;
}
