import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportContents } from '../insights/export/contents.ts';
import { exportedHtml } from '../insights/export/snapshot.ts';
import { type ExportInput, takeSnapshot } from '../insights/export/take-snapshot.ts';
import { InputError } from '../repo/input-error.ts';
import { systemCause } from '../repo/node/system-error.ts';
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
  const { snapshot, personal } = await takeSnapshot(input, withPersonal);
  try {
    writeFileSync(file, exportedHtml(template, snapshot));
  } catch (error) {
    throw new InputError(`Cannot write ${file}: ${systemCause(error)}.`);
  }
  const fate = withPersonal ? 'Personal files included' : 'Left out as personal (--include-personal keeps them)';
  const lines = [
    `Wrote ${file}. It holds:`,
    ...exportContents(snapshot).lines.map((line) => `  ${line}`),
    ...(personal.length > 0 ? [`${fate}: ${personal.join(', ')}`] : []),
  ];
  print(lines.map(terminalSafeLine).join('\n'));
}
