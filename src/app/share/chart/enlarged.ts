const SIZE = { width: 1100, height: 480 };
const MAX_FRAMES = 30;

/** Charts fit their frame and leave out labels that do not fit, so an export gives the frame more room for a moment. */
export async function whileEnlarged<Result>(chart: SVGSVGElement, read: () => Result): Promise<Result> {
  const frame = chart.parentElement;
  if (!frame) return read();
  const { width, height } = frame.getBoundingClientRect();
  const [wider, taller] = [Math.max(0, SIZE.width - width), Math.max(0, SIZE.height - height)];
  const drawn = (): string => `${chart.getAttribute('width')} ${chart.getAttribute('height')}`;
  const [style, small] = [frame.style.cssText, drawn()];
  // The negative margins keep the rest of the page where it is.
  frame.style.cssText += `visibility: hidden; flex: none; width: ${width + wider}px; height: ${height + taller}px;
    margin-right: ${-wider}px; margin-bottom: ${-taller}px`;
  try {
    for (let frames = 0; wider + taller > 0 && drawn() === small && frames < MAX_FRAMES; frames++)
      await new Promise(requestAnimationFrame);
    return read();
  } finally {
    frame.style.cssText = style;
  }
}
