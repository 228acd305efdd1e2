import { type Command, Option } from 'commander';

export interface HtmlOptions {
  readonly html?: string;
  readonly includePersonal?: boolean;
}

export function addHtmlOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--html <file>', 'write one interactive page that needs no network').conflicts(['json', 'markdown']),
    )
    .option('--include-personal', 'with --html, keep --home, CLAUDE.local.md, local settings and auto memory');
}
