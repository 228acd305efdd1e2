import type { Comparison } from '../analysis/compare/comparison.ts';
import { compactionCaveat, outline, type Section, shortened, totalsSection } from '../analysis/compare/outline.ts';
import { displayWidth } from '../formats/text.ts';
import { plain } from './terminal.ts';

const ROWS_SHOWN = 20;

export function linesOf(section: Section, most = ROWS_SHOWN, flagForAll = '--json'): string[] {
  const { columns } = section;
  const { rows, rest } = shortened(section, most);
  const ending = rest ? [`${rest} ${flagForAll} has them all.`] : [];
  if (!columns) return [...rows.map(([item = '']) => `- ${plain(item)}`), ...ending];
  const cells = [columns.map(({ heading }) => heading), ...rows].map((row) => row.map(plain));
  const widths = columns.map((_, at) => Math.max(...cells.map((row) => displayWidth(row[at] ?? ''))));
  const padded = (cell: string, at: number): string => {
    const padding = ' '.repeat((widths[at] ?? 0) - displayWidth(cell));
    return columns[at]?.align === 'right' ? padding + cell : cell + padding;
  };
  return [...cells.map((row) => row.map(padded).join('  ').trimEnd()), ...ending];
}

export function comparisonText(comparison: Comparison): string {
  const { names, verdict } = comparison;
  return [
    [plain(`${names.before} → ${names.after}`)],
    [verdict.headline, ...verdict.remarks].map(plain),
    [...linesOf(totalsSection(comparison)), ...compactionCaveat(comparison).map(plain)],
    ...outline(comparison).map((section) => [section.title, ...linesOf(section).map((line) => `  ${line}`)]),
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
