// Prose, Markdown and frontmatter, and the ways in which editors save them.
import type { Content } from '../case.ts';
import type { Random } from './random.ts';

const WORDS = 'run the tests before you commit keep modules small prefer plain functions review each migration'.split(
  ' ',
);
const ODD_WORDS = [
  '日本語の説明',
  'größe',
  '🚀',
  '한국어',
  '<T>',
  'a&b',
  "it's",
  '`code`',
  '$5',
  '100%',
  'e\u0301',
  '—',
  'C#',
];

export function words(random: Random, count: number): string {
  const oddness = random.pick([0, 0, 0.05, 0.3]);
  const word = (index: number): string => random.pick(index > 0 && random.chance(oddness) ? ODD_WORDS : WORDS);
  return Array.from({ length: count }, (_, index) => word(index)).join(' ');
}

export function sentence(random: Random): string {
  return `${words(random, random.int(2, 7))}.`;
}

export function longText(random: Random, chars: number): string {
  const perLine = random.pick([4, 12, 12, 60]);
  let text = '';
  while (text.length < chars) text += `${words(random, perLine)}\n`;
  return text;
}

const BLOCKS: ((text: string) => string)[] = [
  (text) => `# ${text}`,
  (text) => `- ${text}\n  - nested\n- last`,
  (text) => `1. ${text}\n\n   <!-- in a list -->\n2. last`,
  (text) => `> ${text}\n> <!-- quoted -->`,
  (text) => `<!-- ${text} -->`,
  (text) => `<!--\n${text}\n\nmore\n-->`,
  (text) => `<!-- one --> ${text} <!-- two -->`,
  (text) => `${text} <!-- inline -->\n<!-- below -->`,
  (text) => `  <!-- indented -->\n${text}`,
  (text) => `\`\`\`sh\n<!-- fenced -->\n\t${text}\n\`\`\``,
  (text) => `    ${text}`,
  (text) => `<details>\n<!-- inside -->\n${text}\n</details>`,
  (text) => `| a | b |\n|---|---|\n| ${text} | c |`,
  (text) => `${text}\n\n---`,
  (text) => `${text}  \n\n\n`,
  (text) => `[label]: https://example.com/docs\n\n${text} [label]`,
];

/** `parts` are placed between the random blocks. */
export function markdown(random: Random, parts: string[] = []): string {
  if (parts.length === 0 && random.chance(0.03)) return random.pick(['', '\n', '<!-- only -->\n']);
  const block = (): string => (random.chance(0.5) ? sentence(random) : random.pick(BLOCKS)(sentence(random)));
  const blocks = [
    block(),
    ...parts.flatMap((part) => [part, ...random.times(0, 1, block)]),
    ...random.times(0, 2, block),
  ];
  return `${blocks.join(random.pick(['\n\n', '\n\n', '\n']))}${random.pick(['\n', '\n', ''])}`;
}

const DESCRIPTIONS: ((text: string) => string)[] = [
  (text) => JSON.stringify(text),
  (text) => `'${text.replaceAll("'", "''")}'`,
  (text) => `>\n  ${text}\n  second line`,
  (text) => `>-\n  ${text}\n\n  second paragraph`,
  (text) => `|\n  ${text}\n    * indented\n  Use when: asked`,
  (text) => `\n  ${text}\n  and wraps`,
  (text) => `Use when: ${text}`,
  (text) => `${text} Triggers: "ship", "release"`,
  (text) => `${text} #12`,
  (text) => `${text}\\n\\n<example>\\nuser: "hi"\\n</example>`,
  (text) => `${text}\n\n<example>\nContext: more\n</example>`,
  (text) => `"${text.replaceAll('"', '')}\\n\\tnext   line"`,
  (text) => `[draft] ${text}`,
  (text) => `**Bold** ${text}`,
  (text) => `\`tool\` ${text}`,
  (text) => `@team ${text}`,
  (text) => `${text}   `,
  (text) => `${text} See:`,
];

export function description(random: Random, wordCount = random.int(2, 12)): string {
  if (random.chance(0.03))
    return `description: ${random.pick(['', '""', 'true', '1.50', 'null', '2026-01-01', '{a: b}'])}`;
  const text = words(random, wordCount);
  return `description: ${random.chance(0.6) ? text : random.pick(DESCRIPTIONS)(text)}`;
}

const STRAY_LINES = [
  '# a comment',
  'version: 1.0',
  'tags: [a, b]',
  'metadata:\n  owner: team',
  'metadata:\n\towner: team',
  'argument-hint: [a] [b]',
  'argument-hint: <file>',
  'note: a: b',
  '',
];
const FENCES = [
  ['--- ', '---'],
  ['\n---', '---'],
  ['---', '--- '],
  ['---', '----'],
  ['---', '...'],
  ['---\n', '\n---\n'],
];

export function frontmatter(random: Random, lines: string[]): string {
  const [open, close] = random.chance(0.06) ? random.pick(FENCES) : ['---', '---'];
  return `${[open, ...lines, ...random.some(STRAY_LINES, 0.04), close].join('\n')}\n`;
}

export function saved(random: Random, text: string): Content {
  const withLineEnds = random.chance(0.1) ? text.replaceAll('\n', '\r\n') : text;
  if (random.chance(0.01)) return { base64: Buffer.from(withLineEnds, 'latin1').toString('base64') };
  return random.chance(0.05) ? `\uFEFF${withLineEnds}` : withLineEnds;
}
