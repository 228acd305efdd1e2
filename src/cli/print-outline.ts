import type { Block } from '../share/report/blocks.ts';
import { reportMarkdown } from '../share/report/report-markdown.ts';
import { reportText } from '../share/report/report-text.ts';
import { print, terminal } from './terminal.ts';

export function printOutline(outline: readonly Block[], asMarkdown = false): void {
  if (asMarkdown) print(reportMarkdown(outline));
  // `print` would spell out the colours; the repository's text has been through `clean`.
  else process.stdout.write(`${reportText(outline, terminal())}\n`);
}
