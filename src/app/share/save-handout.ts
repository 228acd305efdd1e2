import { create } from 'd3';
import type { Handout } from '../../share/handout.ts';
import { ask } from '../engine/client.ts';
import { tickedIds } from '../plan/ticks.ts';
import { currentSubject, useStore } from '../state/store.ts';
import { download, fileName } from './download.ts';

const STYLE = `
  @page { margin: 16mm }
  body { max-width: 178mm; margin: 0 auto; font: 10pt/1.3 system-ui, sans-serif; color: #1b1e23 }
  h1 { margin: 0; font-size: 18pt }
  h2 { margin: 12pt 0 2pt; font-size: 11pt }
  p { margin: 2pt 0; color: #484e58 }
  table { width: 100%; table-layout: fixed; border-collapse: collapse }
  td { padding: 2pt 0; border-top: 0.5pt solid #cbccc7; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
  td + td { width: 32mm; font-weight: 600; font-variant-numeric: tabular-nums; text-align: right }`;

/** It is built as elements, so a repository's text stays text. */
function pageOf({ title, subtitle, sections }: Handout): string {
  const page = create('html').attr('lang', 'en');
  const [head, body] = [page.append('head'), page.append('body')];
  head.append('meta').attr('charset', 'utf-8');
  head.append('title').text(title);
  head.append('style').text(STYLE);
  body.append('h1').text(title);
  body.append('p').text(subtitle);
  for (const { heading, rows } of sections) {
    body.append('h2').text(heading);
    const table = body.append('table');
    for (const cells of rows) table.append('tr').selectAll('td').data(cells).join('td').text(String);
  }
  return `<!doctype html>\n${page.node()?.outerHTML}`;
}

export async function saveHandout(): Promise<void> {
  const { changes } = await ask('plan', currentSubject(), []);
  const handout = await ask('handout', currentSubject(), [tickedIds(changes, useStore.getState().planFlipped)]);
  download(await fileName('handout', 'html'), pageOf(handout), 'text/html');
}
