import type { Command } from 'commander';
import { runScenario } from '../../analysis/project.ts';
import { describeStep } from '../../analysis/timeline/describe-step.ts';
import { formatNumber, formatSize } from '../../common/format.ts';
import { describeGaps } from '../../model/gap.ts';
import { listingOf, type Load, type Session, type StepResult } from '../../model/session.ts';
import { passGate } from '../../share/gate/gate.ts';
import { openInCheckout } from '../enclosing-checkout.ts';
import { loadSessionWithSteps } from '../load-session.ts';
import { addSharedOptions, audienceOf, type SharedOptions, SOURCE_HELP } from '../shared-options.ts';
import { print, printJson, terminalSafeLine } from '../terminal.ts';

export function define(command: Command): void {
  addSharedOptions(command)
    .argument('<source>', SOURCE_HELP)
    .option('--json', 'print the steps as JSON')
    .option('--text', "with --json, include each load's real text, secrets and all")
    .action(async (source: string, options: SharedOptions & { text?: boolean }) => {
      if (options.text && !options.json) command.error('--text needs --json');
      const { tree, folder } = await openInCheckout(source);
      const owned = await loadSessionWithSteps(tree, options, folder);
      const { project, scenario } = await passGate(owned, options.text ? 'owner' : audienceOf(options));

      const session = await runScenario(project, scenario);
      const gaps = project.configure(scenario).gaps();
      if (options.json) printJson({ client: project.client.version, gaps, ...asJson(session, options.text) });
      else print([terminalSafeLine(describeGaps(gaps)), ...session.steps.map(stepText)].filter(Boolean).join('\n\n'));
    });
}

/** A subagent's loads join those of its step, marked with `window`. */
function asJson(session: Session, withText = false): object {
  const shown = (load: Load): object => ({ ...load, brief: undefined, text: withText ? load.text : undefined });
  const steps = session.steps.map(({ sideWindow, ...step }) => ({
    ...step,
    loads: [
      ...step.loads.map(shown),
      ...(sideWindow?.loads ?? []).map((load) => ({ ...shown(load), window: 'subagent' })),
    ],
  }));
  const { model, modelChoice, unknowns, window, compactsAt } = session;
  return { model, modelChoice, steps, listing: listingOf(session), unknowns, window, compactsAt };
}

function stepText({ step, loads, sideWindow, notes, compaction, windowTokens }: StepResult, index: number): string {
  const dropped = compaction?.skills.filter(({ outcome }) => outcome === 'dropped') ?? [];
  return [
    `${index}. ${describeStep(step).title}${compaction?.automatic ? ', after automatic compaction' : ''}: ${formatNumber(windowTokens)} tokens in the window`,
    ...loads.map(loadLine),
    ...(sideWindow ? [`   In the window of ${sideWindow.name}:`, ...sideWindow.loads.map(loadLine)] : []),
    ...dropped.map(({ name }) => `   Compaction drops the skill ${name}.`),
    ...notes.map((note) => `   ${note}`),
  ]
    .map(terminalSafeLine)
    .join('\n');
}

function loadLine({ tokens, kind, id, certainty, truncated }: Load): string {
  const size = formatSize(tokens, certainty === 'unknown');
  const marks = [certainty, truncated && 'cut'].filter(Boolean).join(', ');
  return `${size.padStart(12)}  ${kind.padEnd(16)}  ${id}${marks && ` (${marks})`}`;
}
