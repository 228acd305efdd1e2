import type { Command } from 'commander';
import { clientInfo } from '../../clients/registry.ts';
import { totalTokens } from '../../model/categories.ts';
import { pickModel } from '../../model/client.ts';
import { InputError } from '../../repo/input-error.ts';
import { readUserFile } from '../../repo/node/read-file.ts';
import { countTokens } from '../../tokens/count.ts';
import type { Tokenizer } from '../../tokens/tokenizer.ts';
import { clientOption, modelOption, type SharedOptions } from '../shared-options.ts';
import { EXIT_STATUS, print, printError, printJson, terminalSafeLine } from '../terminal.ts';

interface FileCount {
  readonly path: string;
  readonly tokens: number;
}

export function define(command: Command): void {
  command
    .argument('<file...>', 'text files, each counted whole')
    .addOption(clientOption())
    .addOption(modelOption())
    .option('--json', 'print [{ "path", "tokens" }]')
    .action((paths: string[], options: SharedOptions) => {
      const { tokenizer } = pickModel(clientInfo(options.client), options.model);
      const counts = paths.flatMap((path) => countFile(path, tokenizer) ?? []);
      if (options.json) printJson(counts);
      else if (counts.length > 0) print(formatCounts(counts));
    });
}

/** A file that cannot be counted is reported and left out, so that the rest still are. */
function countFile(path: string, tokenizer: Tokenizer): FileCount | undefined {
  try {
    return { path, tokens: countTokens(readText(path), tokenizer) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printError(error.message);
    process.exitCode = EXIT_STATUS.badInput;
    return undefined;
  }
}

function readText(path: string): string {
  const bytes = readUserFile(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw new InputError(`Cannot count ${path}: it is ${error instanceof TypeError ? 'not UTF-8 text' : 'too large'}.`);
  }
}

function formatCounts(counts: FileCount[]): string {
  const total = totalTokens(counts);
  const rows = counts.length > 1 ? [...counts, { path: 'total', tokens: total }] : counts;
  const width = String(total).length;
  return rows.map(({ path, tokens }) => `${String(tokens).padStart(width)}  ${terminalSafeLine(path)}`).join('\n');
}
