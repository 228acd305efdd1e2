import { posix } from 'node:path';
import { ROOT } from '../case.ts';
import type { Draft } from './draft.ts';
import { frontmatter, longText, markdown, saved, sentence } from './text.ts';

const GLOBS = [
  '**/*.ts',
  '*.ts',
  '**/*.{ts,tsx}',
  '*.md',
  '**/*.test.*',
  '**',
  '**/*',
  '*',
  '**/api/**',
  'api',
  'db/*.sql',
  '!**/*.test.ts',
  'src/**',
  'src/',
  'src',
  'src/*',
  '/src/**',
  './src/**',
  'SRC/**',
  'src/**/*.ts',
  '{src,docs}/**',
  'src/{api,ui}/*.{ts,tsx}',
  'packages/*/src/**',
  'packages/web/**',
  'app/[id]/**',
  'app/\\[id\\]/**',
  'app/(shop)/**',
  '?.ts',
  'Makefile',
  '../**',
  'my docs/**',
];

export function pathsField({ random }: Draft): string {
  const globs = random.times(1, 3, () => random.pick(GLOBS));
  const quoted = globs.map((glob) => `'${glob}'`);
  const list = (items: string[], indent: string): string => items.map((item) => `\n${indent}- ${item}`).join('');
  const forms = [
    list(quoted, '  '),
    list(quoted, '  '),
    list(quoted, ''),
    list(globs, '  '),
    ` [${quoted.join(', ')}]`,
  ];
  return `paths:${random.pick([...forms, ` '${globs.join(', ')}'`, ` ${globs.join(',')}`])}`;
}

const MENTIONS: ((mention: string) => string)[] = [
  (mention) => `See ${mention} for more.`,
  (mention) => `- ${mention}`,
  (mention) => `- [ ] Read ${mention}`,
  (mention) => `See ${mention}.`,
  (mention) => `See ${mention}, then go on`,
  (mention) => `(${mention})`,
  (mention) => `**${mention}**`,
  (mention) => `\`${mention}\``,
  (mention) => `[${mention}](link)`,
  (mention) => `## ${mention}`,
  (mention) => `> ${mention}`,
  (mention) => `${mention}#usage`,
  (mention) => `<!-- ${mention} -->`,
  (mention) => `<!-- note --> ${mention}`,
  (mention) => `<rules>\n${mention}\n</rules>`,
  (mention) => `| file |\n|---|\n| ${mention} |`,
  (mention) => `\`\`\`\n${mention}\n\`\`\``,
];

const IMPORTED = [
  'notes.md',
  'guide.md',
  'style_guide.md',
  'my notes.md',
  'data.json',
  'LICENSE',
  'notes.txt',
  'ガイド.md',
  'AGENTS.md',
  'CLAUDE.md',
  'rule.mdc',
];

function spelling({ random }: Draft, from: string, target: string): string {
  if (target.startsWith('~/')) return target;
  if (/^[~/]/.test(from) || random.chance(0.05)) return `${ROOT}/${target}`;
  if (random.chance(0.1)) return target;
  return `${random.pick(['', './'])}${posix.relative(posix.dirname(`/${from}`), `/${target}`)}`;
}

function importLine(draft: Draft, from: string, depth: number): string {
  const { random } = draft;
  const target = `${random.pick([...draft.folders, draft.startFolder, '.claude/', '~/.claude/'])}${random.pick(IMPORTED)}`;
  // On purpose, the engine reads nothing but Markdown from a home folder.
  const isPrivate = target.startsWith('~/') && !target.endsWith('.md');
  if (random.chance(0.92) && !isPrivate) addInstructionFile(draft, target, [], depth + 1);
  const mention = `@${spelling(draft, from, target).replaceAll(' ', '\\ ')}`;
  return random.chance(0.5) ? mention : random.pick(MENTIONS)(mention);
}

function addInstructionFile(draft: Draft, path: string, fields: string[] = [], depth = 0): void {
  const { random } = draft;
  const imports = depth < 6 && random.chance(0.35) ? random.times(1, 2, () => importLine(draft, path, depth)) : [];
  const header =
    fields.length === 0 && random.chance(0.08) ? [random.pick(['title: Notes', pathsField(draft)])] : fields;
  const bulk = random.chance(0.03) ? longText(random, random.pick([14_000, 21_000, 45_000])) : '';
  draft.add(
    path,
    saved(random, `${header.length > 0 ? frontmatter(random, header) : ''}${markdown(random, imports)}${bulk}`),
  );
  if (!/^[~/]/.test(path) && random.chance(0.15)) draft.targets.push(path);
}

export function addMemory(draft: Draft): void {
  const { random } = draft;
  const usual = random.pick(['CLAUDE.md', 'CLAUDE.md', 'CLAUDE.md', 'AGENTS.md']);
  for (const folder of draft.folders) {
    if (random.chance(0.08)) {
      addInstructionFile(draft, `${folder}AGENTS.md`);
      draft.add(`${folder}CLAUDE.md`, { symlink: 'AGENTS.md' });
    }
    const rare = random.some(
      ['.claude/CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/AGENTS.md', 'claude.md'],
      0.07,
    );
    for (const name of [...random.some([usual], 0.55), ...rare]) addInstructionFile(draft, `${folder}${name}`);
  }
  for (const path of [
    ...random.some(['~/.claude/CLAUDE.md'], 0.25),
    ...random.some(['/CLAUDE.md', '~/CLAUDE.md'], 0.05),
  ]) {
    addInstructionFile(draft, path);
  }
}

export function addRules(draft: Draft): void {
  const { random } = draft;
  for (const name of random.some(
    ['style.md', 'api.md', 'tests.md', 'team/db.md', 'README.md', '.hidden.md', 'web.mdc', 'UPPER.MD'],
    0.4,
  )) {
    const path = `${draft.claudeFolder()}rules/${name}`;
    const wrongKey = random.pick([
      'globs: "*.ts"',
      'alwaysApply: false',
      'paths: []',
      'paths:',
      'description: Use when: asked',
    ]);
    const fields = [...random.some([wrongKey], 0.15), ...random.some([pathsField(draft)], 0.65)];
    const linked = !/^[~/]/.test(path) && random.chance(0.1);
    addInstructionFile(draft, linked ? `shared/${name}` : path, fields);
    if (linked) draft.add(path, { symlink: posix.relative(posix.dirname(`/${path}`), `/shared/${name}`) });
  }
}

export function addAutoMemory(draft: Draft): void {
  const { random } = draft;
  const texts = [
    markdown(random),
    `${frontmatter(random, ['name: index'])}${sentence(random)}`,
    longText(random, random.int(3000, 30_000)),
  ];
  draft.add('~/.claude/projects/-home-dev-repo/memory/MEMORY.md', saved(random, random.pick(texts)));
}
