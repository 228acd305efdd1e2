import { type Command, Option } from 'commander';
import { type Assumptions, DEFAULT_USAGE, numberKindOf } from '../../analysis/cost/cost.ts';
import { defaultScenario } from '../../analysis/scenarios/presets.ts';
import { measuredUsage } from '../../analysis/usage/totals.ts';
import { CLIENT_IDS } from '../../clients/registry.ts';
import { passGate } from '../../share/gate/gate.ts';
import { SHORT, WHOLE } from '../../share/report/blocks.ts';
import { outlineOf } from '../../share/report/outline.ts';
import { buildReport } from '../../share/report/report.ts';
import { SORT_KEYS, type SortKey } from '../../share/report/repository-rows.ts';
import { openInCheckout } from '../enclosing-checkout.ts';
import { loadSession, loadSessionWithSteps } from '../load-session.ts';
import { printOutline } from '../print-outline.ts';
import {
  addHtmlOptions,
  addSharedOptions,
  audienceOf,
  numberParser,
  type SharedOptions,
  SOURCE_HELP,
} from '../shared-options.ts';
import { printJson } from '../terminal.ts';

const ASSUMPTION_FLAGS: Readonly<Record<keyof Assumptions, readonly [flag: string, help: string]>> = {
  people: ['--people <n>', `people on the team (default: ${DEFAULT_USAGE.people})`],
  sessionsPerDay: ['--sessions <n>', `sessions a day for each person (default: ${DEFAULT_USAGE.sessionsPerDay})`],
  daysPerMonth: ['--days <n>', `working days a month (default: ${DEFAULT_USAGE.daysPerMonth})`],
  prompts: ['--prompts <n>', `prompts a session (default: ${DEFAULT_USAGE.prompts})`],
  requests: ['--requests <n>', `requests a session, tool calls included (default: ${DEFAULT_USAGE.requests})`],
  cacheMisses: [
    '--cache-expiries <n>',
    `times a session that the cache expires (default: ${DEFAULT_USAGE.cacheMisses})`,
  ],
  onDemandTokens: [
    '--on-demand <tokens>',
    'tokens a session loads later (default: one read, one skill, and tool hooks)',
  ],
  input: ['--input-price <dollars>', "for a million input tokens (default: the model's)"],
  cacheWrite: ['--cache-write-price <dollars>', 'for a million tokens written to the cache'],
  cacheRead: ['--cache-read-price <dollars>', 'for a million tokens read from the cache'],
};

export function define(command: Command): void {
  addSharedOptions(command, [...CLIENT_IDS, 'all'])
    .argument('<sources...>', `${SOURCE_HELP}; several give one table`)
    .addOption(new Option('--sort <column>', 'order the table of several sources (default: start)').choices(SORT_KEYS))
    .option('--all', 'list every finding, source at start and heavy path')
    .addOption(new Option('--json', 'print everything as JSON').conflicts('markdown'))
    .option('--markdown', 'print Markdown');
  addHtmlOptions(command);

  const given: Partial<Record<keyof Assumptions, number>> = {};
  for (const [key, [flag, help]] of Object.entries(ASSUMPTION_FLAGS)) {
    const name = key as keyof Assumptions;
    const parse = numberParser(numberKindOf(name));
    const option = new Option(flag, help)
      .helpGroup('Cost assumptions:')
      .argParser((text) => (given[name] = parse(text)));
    command.addOption(option);
  }

  command.action(async (sources: [string, ...string[]], options: SharedOptions & { all?: boolean; sort?: SortKey }) => {
    if (options.client === 'all') return (await import('../agents-report.ts')).reportAgents(sources, options);
    if (sources.length > 1) return (await import('../several-reports.ts')).reportSeveral(sources, options);
    const { tree, folder } = await openInCheckout(sources[0]);
    // Choosing the tour prices every path. Where the gate keeps real names, that is done once, on its copy alone.
    const audience = audienceOf(options);
    const toursCopy = audience === 'confidant' && options.html === undefined && options.scenario === undefined;
    const owned = await (toursCopy ? loadSession : loadSessionWithSteps)(tree, options, folder);

    if (options.html !== undefined)
      return (await import('../html.ts')).writeHtml(options.html, owned, options.includePersonal);
    const { project, scenario: gated } = await passGate(owned, audience);
    const scenario = toursCopy ? await defaultScenario(project, gated) : gated;
    const report = await buildReport(project, scenario, { ...(owned.digest && measuredUsage(owned.digest)), ...given });
    if (options.json) return printJson(report);
    printOutline(outlineOf(report, options.all ? WHOLE : SHORT), options.markdown);
  });
}
