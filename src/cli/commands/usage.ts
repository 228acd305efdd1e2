import { type Command, Option } from 'commander';
import { measuredUsage } from '../../analysis/usage/totals.ts';
import { type UsageReport, usageReport } from '../../analysis/usage/usage.ts';
import { sumOf, type TokenTotals } from '../../model/usage.ts';
import { passGate } from '../../share/gate/gate.ts';
import { sharedDigest } from '../../share/gate/usage.ts';
import { usageOutline } from '../../share/report/usage-outline.ts';
import { openInCheckout } from '../enclosing-checkout.ts';
import { loadSession } from '../load-session.ts';
import { printOutline } from '../print-outline.ts';
import { addSharedOptions, audienceOf, type SharedOptions, SOURCE_HELP } from '../shared-options.ts';
import { printJson } from '../terminal.ts';

const ROWS_SHOWN = 10;

const dateOf = (at: number | undefined): string | null => (at ? new Date(at).toISOString() : null);
const withTotal = (tokens: TokenTotals): object => ({ ...tokens, total: sumOf(tokens) });

function asJson({ from, to, tokens, folderTokens, rows, sessions, ...rest }: UsageReport): object {
  return {
    from: dateOf(from),
    to: dateOf(to),
    tokens: withTotal(tokens),
    folderTokens: withTotal(folderTokens),
    ...rest,
    sources: rows.map((row) => ({ ...row, lastUsedAt: dateOf(row.lastUsedAt), usesByDay: undefined })),
    sessions: sessions.map((session) => ({
      ...session,
      startedAt: dateOf(session.startedAt),
      endedAt: dateOf(session.endedAt),
      compactions: session.compactions.map((compaction) => ({ ...compaction, at: dateOf(compaction.at) })),
    })),
  };
}

export function define(command: Command): void {
  addSharedOptions(command)
    .argument('<source>', SOURCE_HELP)
    .option('--all', 'list every source')
    .addOption(new Option('--json', 'print everything as JSON').conflicts('markdown'))
    .option('--markdown', 'print Markdown')
    .action(async (source: string, options: SharedOptions & { all?: boolean }) => {
      const { tree, folder } = await openInCheckout(source);
      const owned = await loadSession(tree, options, folder);
      if (!owned.digest)
        return command.error('Give a folder or zip of transcripts with --transcripts, such as ~/.claude/projects.');
      const audience = audienceOf(options);
      const { project, scenario } = await passGate(owned, audience);
      const digest =
        audience === 'others' ? await sharedDigest(owned.project, owned.scenario, owned.digest) : owned.digest;
      const report = await usageReport(project, scenario, digest);
      if (options.json)
        return printJson({ name: project.tree.name, measured: measuredUsage(digest), ...asJson(report) });
      printOutline(usageOutline(project.tree.name, report, options.all ? Infinity : ROWS_SHOWN), options.markdown);
    });
}
