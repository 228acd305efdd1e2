// `report --client all`.
import { InputError } from '../repo/input-error.ts';
import { agentsOutline, buildAgentsReport } from '../share/report/agents-report.ts';
import { SHORT, WHOLE } from '../share/report/blocks.ts';
import { DEFAULT_CLIENT } from '../clients/registry.ts';
import { openInCheckout } from './enclosing-checkout.ts';
import { loadSession } from './load-session.ts';
import { printOutline } from './print-outline.ts';
import { audienceOf, type SharedOptions } from './shared-options.ts';
import { printJson } from './terminal.ts';

const FOR_ONE_AGENT = ['model', 'home', 'managed', 'scenario', 'transcripts', 'plugin', 'html'] as const;

export async function reportAgents(
  [source, ...more]: readonly [string, ...string[]],
  options: SharedOptions & { all?: boolean },
): Promise<void> {
  if (more.length > 0) throw new InputError('--client all takes one source.');
  const misfit = FOR_ONE_AGENT.find((option) => options[option] !== undefined);
  if (misfit) throw new InputError(`--${misfit} is for one agent, and does not go with --client all.`);
  const { tree, folder } = await openInCheckout(source);
  const { project, scenario } = await loadSession(tree, { client: DEFAULT_CLIENT, cwd: options.cwd }, folder);
  const report = await buildAgentsReport(project, scenario.cwd, audienceOf(options));
  if (options.json) return printJson(report);
  printOutline(agentsOutline(report, options.all ? WHOLE : SHORT), options.markdown);
}
