import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { orCannotWrite } from '../repo/node/read-file.ts';
import { exportContents, exportedHtml } from '../share/snapshot.ts';
import { type ExportInput, takeSnapshot } from '../share/take-snapshot.ts';
import { builtApp } from './built-app.ts';
import { print, terminalSafeLine } from './terminal.ts';

/** The app built as a single file. It is the only page among the assets. */
function readTemplate(): string {
  const assets = join(builtApp(), 'assets');
  const [name = ''] = readdirSync(assets).filter((file) => file.endsWith('.html'));
  return readFileSync(join(assets, name), 'utf8');
}

/** Writes an interactive page, and says what it holds. */
export async function writeHtml(file: string, input: ExportInput, withPersonal = false): Promise<void> {
  const template = readTemplate();
  const { snapshot, texts, personal } = await takeSnapshot(input, withPersonal);
  orCannotWrite(file, () => writeFileSync(file, exportedHtml(template, snapshot)));
  const fate = withPersonal
    ? 'Personal files included'
    : 'Personal, so only as sizes (--include-personal keeps their text and names)';
  const lines = [
    `Wrote ${file}. It holds:`,
    ...exportContents(snapshot, texts).map((line) => `  ${line}`),
    ...(personal.length > 0 ? [`${fate}: ${personal.join(', ')}`] : []),
  ];
  print(lines.map(terminalSafeLine).join('\n'));
}
