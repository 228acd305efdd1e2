import { SEVERITY_NOUNS } from '../../analysis/findings/wording.ts';
import { type Column, formatNumber } from '../../common/format.ts';
import { markdownCode, markdownSentence, markdownTable, markdownText } from '../markdown.ts';
import type { Block, FindingBlock } from './blocks.ts';

function findingMarkdown({ severity, title, code, stake, message, places, more, fix }: FindingBlock): string {
  const items = places.flatMap(({ at, tokens, notes }) => [
    `- ${markdownCode(at)}${tokens ? ` (${tokens} tokens)` : ''}`,
    ...notes.map((note) => `  - ${markdownSentence(note)}`),
  ]);
  return [
    `### ${markdownText(title)}`,
    [`**${SEVERITY_NOUNS[severity]}**`, markdownCode(code), stake].filter(Boolean).join(' · '),
    message && markdownSentence(message),
    [...items, ...(more > 0 ? [`- and ${formatNumber(more)} more`] : [])].join('\n'),
    fix && `**Fix:** ${markdownSentence(fix)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function blockMarkdown(block: Block): string {
  switch (block.type) {
    case 'title':
      return `# Context budget of ${markdownText(block.text)} (${markdownSentence(block.aside ?? '')})`;
    case 'heading':
      return `## ${markdownText(block.text)}${block.aside ? ` (${markdownSentence(block.aside)})` : ''}`;
    case 'text':
    case 'footer':
      return block.tone === 'strong' ? `**${markdownSentence(block.text)}**` : markdownSentence(block.text);
    case 'list':
      return block.items.map((item) => `- ${markdownSentence(item)}`).join('\n');
    case 'table':
      return markdownTable(
        block.columns.map((heading, index): Column =>
          index < block.columns.length - 1 ? { heading, align: 'right' } : { heading },
        ),
        block.rows.map(({ figures, label }) => [...figures, markdownSentence(label)]),
      );
    case 'finding':
      return findingMarkdown(block);
  }
}

export function reportMarkdown(blocks: readonly Block[]): string {
  return blocks.map(blockMarkdown).join('\n\n');
}
