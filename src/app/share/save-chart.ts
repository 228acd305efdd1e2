import { describeStep } from '../../analysis/timeline/describe-step.ts';
import { clip, withoutMarks } from '../../common/format.ts';
import { clientInfo } from '../../clients/registry.ts';
import { modelLabel, releaseLabel } from '../../model/client.ts';
import type { Scenario } from '../../model/scenario.ts';
import { sharedSideNames } from '../compare/sides.ts';
import { ask } from '../engine/client.ts';
import { currentSubject, type State, useStore } from '../state/store.ts';
import { download, fileName } from './download.ts';
import { sharedName } from './visit.ts';
import { type Captions, posterOf } from './poster.ts';

const SIZE = { width: 1100, height: 480 };
const MAX_FRAMES = 30;

/** Charts fit their frame and leave out labels that do not fit, so an export gives the frame more room for a moment. */
async function whileEnlarged<Result>(chart: SVGSVGElement, read: () => Result): Promise<Result> {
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

const PNG_SCALE = 2;
/** A file's name may hold characters that XML may not. */
const NOT_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

async function subjectOf(state: State, chart = ''): Promise<string> {
  if (state.view !== 'compare') return sharedName(state);
  const { before, after } = await sharedSideNames(state);
  return { Before: before, After: after }[chart] ?? `${before} to ${after}`;
}

function captionsOf(
  chart: SVGSVGElement,
  subject: string,
  model: string,
  { client: id, cwd, steps }: Scenario,
): Captions {
  const client = clientInfo(id);
  const state = useStore.getState();
  const described = [undefined, ...steps].map(describeStep);
  const hasSteps = chart.closest('[role="slider"]') !== null && chart.dataset.chart !== 'History';
  const remarks = [
    `${modelLabel(client, model)}, starting in ${cwd || 'the root'}.`,
    chart.dataset.caption ?? chart.closest('figure')?.querySelector('figcaption')?.textContent,
    hasSteps && chart.querySelector('circle') && 'Dots are the usage that the transcript reported.',
    chart.dataset.chart === 'Waterfall' &&
      `Tokens from your files at this step: ${withoutMarks(described[state.cursor]?.title ?? '')}.`,
  ];
  return {
    title: `${chart.dataset.chart}: ${subject}`,
    subtitle: remarks.filter(Boolean).join(' '),
    steps: hasSteps ? described.map(({ short }) => short) : undefined,
    footnote: `Context Budget. Estimated tokens, for ${releaseLabel(client)}.`,
  };
}

/** The chart was drawn for its owner, so each of its labels passes the gate, the spoken ones too. */
async function withoutPersonalNames(poster: SVGSVGElement): Promise<void> {
  const labels = [...poster.querySelectorAll(':scope > g, :scope > g *')].flatMap((element) => [
    ...[...element.childNodes].filter((node) => node instanceof Text),
    ...[...element.attributes].filter(({ name }) => /^(aria|data)-/.test(name)),
  ]);
  const texts = labels.map(({ nodeValue }) => nodeValue ?? '');
  const shared = await ask('sharedLabels', currentSubject(), [texts, useStore.getState().before?.id]);
  for (const [index, label] of labels.entries()) label.nodeValue = shared[index] ?? '';
}

/** A clipped address or credential would not be recognised, so the gate sees each commit's whole subject. */
async function withSharedSubjects(poster: SVGSVGElement): Promise<void> {
  for (const label of poster.querySelectorAll<SVGElement>('[data-subject]')) {
    const { subject = '' } = label.dataset;
    const shared = await ask('sharedSubject', currentSubject(), [subject]);
    if (shared !== subject) label.textContent = clip(shared, label.textContent.length);
    delete label.dataset.subject;
  }
}

async function asPng(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function saveChart(chart: SVGSVGElement, format: 'svg' | 'png'): Promise<void> {
  const { inUse } = await ask('models', currentSubject(), []);
  const scenario = await ask('scenarioForLink', currentSubject(), []);
  const subject = await subjectOf(useStore.getState(), chart.dataset.chart);
  const poster = await whileEnlarged(chart, () => posterOf(chart, captionsOf(chart, subject, inUse.model, scenario)));
  await withSharedSubjects(poster);
  await withoutPersonalNames(poster);
  const svg = new XMLSerializer().serializeToString(poster).replace(NOT_XML, '\uFFFD');
  const name = await fileName(chart.dataset.chart ?? 'chart', format);
  if (format === 'svg') download(name, svg, 'image/svg+xml');
  else download(name, await asPng(svg), 'image/png');
}
