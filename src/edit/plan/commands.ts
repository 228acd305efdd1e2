// The commands that nearly every task needs stay at the start, even when the list around them moves.
import type { Passage } from '../../formats/passages.ts';
import { type Part, textAt } from './outline.ts';
import type { StartFile } from './start-files.ts';

const RUNNER = String.raw`(?:npm|pnpm|yarn|bun|deno|npx|nx|turbo|make|just|task|cargo|go|uv|poetry|pdm|hatch|mix|dotnet|swift|flutter|mvnw?|gradlew?|composer|bundle exec|rake|rails|cmake)(?: run)?(?: -[\w-]+(?: \S+)?)? `;
const job = (names: string, tools: string): RegExp =>
  new RegExp(String.raw`(?<![\w-])(?:${RUNNER}(?:${names})(?![\w:-])|(?:${tools})(?![\w.-]))`);

const JOBS = {
  test: job('test|tests', 'pytest|vitest|jest|rspec|phpunit|ctest|tox'),
  build: job('build|compile|package', 'xcodebuild'),
  lint: job('lint|clippy|vet|check|validate|verify|analyze', 'ruff check|eslint|golangci-lint|rubocop|flake8'),
  format: job('format|fmt', 'ruff format|prettier --write|gofmt'),
  types: job('typecheck|type-check', 'tsc|mypy|pyright'),
  run: job('dev|start|serve|server', 'runserver|uvicorn|cargo run|go run'),
};

export type Job = keyof typeof JOBS;

export function jobsIn(text: string): Job[] {
  return (Object.keys(JOBS) as Job[]).filter((name) => JOBS[name].test(text));
}

const SHELL_FENCE = /^(?:`{3,}|~{3,}) ?(?:bash|sh|shell|zsh|console|powershell|cmd)?\s*$/i;

export function isShellBlock(file: StartFile, { kind, startLine }: Passage): boolean {
  return kind === 'code' && SHELL_FENCE.test(file.lines[startLine - 1]?.trim() ?? '');
}

/** The everyday jobs that a passage gives a command for. */
export function jobsOf(file: StartFile, passage: Passage): Job[] {
  if (passage.kind !== 'code') return jobsIn(passage.text.match(/`[^`]+`/g)?.join('\n') ?? '');
  const commands = textAt(file.lines, passage).replace(/^.*[│├└].*$|#.*$/gm, '');
  return isShellBlock(file, passage) ? jobsIn(commands) : [];
}

export const hasJob = (file: StartFile, { passages }: Part): boolean =>
  passages.some((one) => jobsOf(file, one).length > 0);

/** The passages of a list of commands that stay: its prose, and each row or block that has an everyday command. */
export function everydayPassages(file: StartFile, { passages }: Part): Passage[] {
  // A row with an empty first cell belongs to the group that the row above it opened.
  const groups: Passage[][] = [];
  for (const passage of passages) {
    if (!/^\| ?\|/.test(passage.text)) groups.push([]);
    groups.at(-1)?.push(passage);
  }
  const isLoose = ({ block, text }: Passage): boolean => block === 'paragraph' && !/[:：*]$/.test(text);
  return groups.filter((group) => group.some((one) => isLoose(one) || jobsOf(file, one).length > 0)).flat();
}

/** A block of shell with only those of its paragraphs that have an everyday command or a shouted remark. */
export function everydayBlock(file: StartFile, block: Passage): string {
  const [opening = '', ...rest] = textAt(file.lines, block).split('\n');
  const closing = rest.pop() ?? '';
  const paragraphs = rest.join('\n').split(/\n\s*\n/);
  const kept = paragraphs.filter(
    (text, at) =>
      at === 0 || jobsIn(text).length > 0 || /\b[A-Z]{4,}\b(?![=_])/.test(text.match(/#.*/g)?.join(' ') ?? ''),
  );
  return [opening, kept.join('\n\n'), closing].join('\n');
}
