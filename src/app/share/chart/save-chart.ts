import { describeStep } from '../../../insights/describe-step.ts';
import { findModel, PROFILE } from '../../../session/profile.ts';
import { useStore } from '../../state/store.ts';
import { download } from '../../ui/download.ts';
import { fileName } from '../file-name.ts';
import { type Captions, posterOf } from './poster.ts';

const PNG_SCALE = 2;
/** A file's name may hold characters that XML may not. */
const NOT_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

function captionsOf(chart: SVGSVGElement): Captions {
  const { repo, before, view, scenario } = useStore.getState();
  const subject = view === 'compare' && before ? `${before.name} and ${repo?.name}` : repo?.name;
  const hasSteps = chart.closest('[role="slider"]') !== null;
  const model = findModel(scenario.model)?.label ?? scenario.model;
  const caption = chart.closest('figure')?.querySelector('figcaption')?.textContent;
  const dotted = hasSteps && scenario.steps.some(({ observedTokens }) => observedTokens !== undefined);
  return {
    title: `${chart.dataset.chart}: ${subject}`,
    subtitle: [
      `${model}, starting in ${scenario.cwd || 'the root'}.`,
      caption,
      dotted && 'A line over the stack is the usage in the transcript.',
    ]
      .filter(Boolean)
      .join(' '),
    steps: hasSteps ? [undefined, ...scenario.steps].map((step) => describeStep(step).short) : undefined,
    footnote: `Context Budget. Estimated tokens, for Claude Code ${PROFILE.clientVersion}.`,
  };
}

async function asPng(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function saveChart(chart: SVGSVGElement, format: 'svg' | 'png'): Promise<void> {
  const svg = new XMLSerializer().serializeToString(posterOf(chart, captionsOf(chart))).replace(NOT_XML, '\uFFFD');
  const name = fileName(chart.dataset.chart ?? 'chart', format);
  if (format === 'svg') download(name, svg, 'image/svg+xml');
  else download(name, await asPng(svg), 'image/png');
}
