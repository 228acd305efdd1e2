import { type Comparison, mapBoth, type SourceState } from '../analysis/compare/comparison.ts';
import {
  compactionCaveat,
  LOST_RULES,
  outline,
  type Section,
  shortened,
  totalsSection,
} from '../analysis/compare/outline.ts';
import { describeStep } from '../analysis/timeline/describe-step.ts';
import { clientInfo } from '../clients/registry.ts';
import { type ClientInfo, releaseLabel } from '../model/client.ts';
import { formatNumber } from '../common/format.ts';
import { ownTokens } from '../model/categories.ts';
import { markdownCode, markdownSentence, markdownTable, markdownText } from './markdown.ts';

const ROWS = { urgent: 5, folded: 15 };

export function bodyOf(section: Section, most = section.urgent ? ROWS.urgent : ROWS.folded): string {
  const { rows, rest } = shortened(section, most);
  const cells = rows.map((row) => row.map(markdownSentence));
  const body = section.columns ? markdownTable(section.columns, cells) : cells.map(([item]) => `- ${item}`).join('\n');
  return rest ? `${body}\n\n${rest}` : body;
}

function sectionOf(section: Section): string {
  if (section.urgent) return `**${section.title}**\n\n${bodyOf(section)}`;
  const summary = `<summary>${section.title} (${formatNumber(section.rows.length)})</summary>`;
  return `<details>\n${summary}\n\n${bodyOf(section)}\n\n</details>`;
}

/** A summary for a pull request: the verdict and what went wrong in sight, and the detail folded away. */
export function comparisonMarkdown(comparison: Comparison, client = clientInfo()): string {
  return comparisonParts(comparison, false, client).join('\n\n');
}

/** The blocks of that summary, for a text that has more to say or less room. */
export function comparisonParts(comparison: Comparison, withoutLostRules: boolean, client: ClientInfo): string[] {
  const { verdict, names, models } = comparison;
  const sides = `${markdownCode(names.before)} → ${markdownCode(names.after)}`;
  const basis = `${markdownText(models.after)}, ${releaseLabel(client)}`;
  return [
    `### ${markdownSentence(verdict.headline)}`,
    verdict.remarks.map(markdownSentence).join(' '),
    bodyOf(totalsSection(comparison)),
    ...compactionCaveat(comparison).map(markdownSentence),
    ...outline(comparison)
      .filter(({ title }) => !(withoutLostRules && title === LOST_RULES))
      .map(sectionOf),
    `<sub>Context Budget: ${sides}, on ${basis}. Tokens are estimates.</sub>`,
  ];
}

const VERSION = 1;

function withoutText(state: SourceState | undefined): Omit<SourceState, 'text'> | undefined {
  return state && { source: state.source, path: state.path, moment: state.moment };
}

/** A comparison for scripts: figures for each step in place of the sessions, and no whole files. */
export function comparisonJson({ sessions, renames, sources, ...comparison }: Comparison): object {
  return {
    version: VERSION,
    ...comparison,
    renames: [...renames].map(([before, after]) => ({ before, after })),
    sources: sources.map((change) => ({
      ...change,
      before: withoutText(change.before),
      after: withoutText(change.after),
    })),
    steps: sessions.after.steps.map(({ step }, index) => ({
      title: describeStep(step).title,
      added: mapBoth(sessions, ({ steps }) => ownTokens(steps[index]?.loads ?? [])),
      window: mapBoth(sessions, ({ steps }) => steps[index]?.windowTokens),
    })),
  };
}
