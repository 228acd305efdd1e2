import { type Command, Option } from 'commander';
import { compare } from '../../insights/compare/compare.ts';
import type { Comparison } from '../../insights/compare/comparison.ts';
import { comparisonJson } from '../../insights/compare/json.ts';
import { comparisonMarkdown } from '../../insights/compare/markdown.ts';
import { defaultScenario } from '../../insights/presets.ts';
import { openPair } from '../../repo/node/open.ts';
import { openProject } from '../../session/project.ts';
import { comparisonText } from '../comparison-text.ts';
import { loadSession } from '../load-session.ts';
import { addSharedOptions, type SharedOptions, SOURCE_HELP } from '../shared-options.ts';
import { print, printJson } from '../terminal.ts';

type Options = SharedOptions & { readonly json?: boolean; readonly markdown?: boolean };

export function define(command: Command): void {
  addSharedOptions(command)
    .argument('<before>', SOURCE_HELP)
    .argument('<after>', SOURCE_HELP)
    .option('--json', 'print the whole comparison as JSON')
    .addOption(new Option('--markdown', 'print a summary for a pull request').conflicts('json'))
    .action(async (before: string, after: string, options: Options) => {
      const comparison = await compareSources(before, after, options);
      if (options.json) printJson(comparisonJson(comparison));
      else print(options.markdown ? comparisonMarkdown(comparison) : comparisonText(comparison));
    });
}

async function compareSources(before: string, after: string, options: SharedOptions): Promise<Comparison> {
  const [oldTree, newTree] = await openPair(before, after);
  const { project, scenario } = await loadSession(newTree, options);
  const old = await openProject({ ...project, tree: oldTree }, { previous: project });
  return compare(old, project, options.scenario === undefined ? await defaultScenario(project, scenario) : scenario);
}
