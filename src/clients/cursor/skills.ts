// Cursor's skills, commands and subagents. It reads those of Claude Code and Codex too.
import type { MarkdownFile } from '../../formats/frontmatter.ts';
import { quoteGlobs } from '../../formats/globs.ts';
import { asFlag, asScalar } from '../../formats/values.ts';
import { below, HOME } from '../../repo/locations.ts';
import { stemOf } from '../../repo/path.ts';
import { firstOfEach } from '../common/engine/documents.ts';
import type { Finder } from '../common/engine/finder.ts';
import type { Context, FileSource, Sent, Skill } from '../common/engine/rules.ts';
import { folderLabel, inEach } from '../common/places.ts';
import { AGENT_FOLDERS, SKILL_FOLDERS } from './info.ts';
import { folderOf, globsOf, type Resolved, sentAs, valueOf } from './rules.ts';

function described(file: MarkdownFile): Partial<FileSource> {
  return {
    body: file.body,
    stripped: file.stripped,
    description: asScalar(valueOf(file, 'description'))?.trim() ?? '',
  };
}

/** A skill goes by the name of its folder. */
export async function findSkills(finder: Finder): Promise<FileSource[]> {
  const folders = [...finder.foldersWith('.cursor', '.agents', '.claude', '.codex'), HOME];
  const filesIn = (pattern: RegExp, ...names: readonly string[]): string[] =>
    inEach(folders, ...names).flatMap((root) =>
      finder.disk.filesIn(root).filter((path) => pattern.test(path) && !/(^|\/)\./.test(below(root, path) ?? '')),
    );
  const found = await Promise.all([
    finder.addAll(filesIn(/\/SKILL\.md$/, ...SKILL_FOLDERS), 'skill', (file) => ({
      ...described(file),
      globs: globsOf(valueOf(file, 'paths') ?? valueOf(file, 'globs')),
      userInvocable: asFlag(valueOf(file, 'user-invocable')) !== false,
    })),
    finder.addAll(filesIn(/\.md$/, '.cursor/commands'), 'command'),
    finder.addAll(filesIn(/\/agents\/[^/]+\.md$/, ...AGENT_FOLDERS), 'agent', (file) => ({
      ...described(file),
      name: asScalar(valueOf(file, 'name')) ?? stemOf(file.path),
    })),
  ]);
  return found.flat();
}

export const isManual = (source: FileSource): boolean =>
  source.kind === 'command' || asFlag(valueOf(source, 'disable-model-invocation')) === true;

/** Below the project's root, only skills in Cursor's own folder and in the common one are found. */
function inReach({ cwd }: Context, source: FileSource): boolean {
  const folder = folderOf(source);
  if (source.scope === 'user' || folder === cwd) return true;
  return below(cwd, folder) !== undefined && /^\.(cursor|agents)\/skills\//.test(below(folder, source.path) ?? '');
}

function agentEntries({ log, tokensOf }: Context, agents: readonly FileSource[]): Sent[] {
  return firstOfEach(log, agents, ({ name }) => name).map((source) => {
    const reason = ['The agent sees its description, and can delegate to it.'];
    log.loads(source, { when: 'subagent', reason });
    return {
      source,
      kind: 'agent-entry',
      text: source.description ?? '',
      framingTokens: tokensOf(source.name),
      reason,
    };
  });
}

export function resolveSkills(context: Context, sources: readonly FileSource[]): Resolved {
  const { cwd, tokensOf } = context;
  const seen = new Set<string>();
  const reached = sources.filter(
    (each) => inReach(context, each) && !seen.has(each.realPath) && seen.add(each.realPath),
  );
  const waiting: Sent[] = [];
  const known = reached
    .filter(({ category }) => category === 'skill')
    .map((source): Skill => {
      const { name, description: text = '', globs, scope } = source;
      if (isManual(source)) return { source, reason: [`It loads only when the user types \`/${name}\`.`] };
      const limits = [
        ...(scope === 'user' || folderOf(source) === cwd ? [] : [`in ${folderLabel(folderOf(source))}`]),
        ...(globs ? [`that matches ${quoteGlobs(globs)}`] : []),
      ];
      const framingTokens = tokensOf(name);
      if (limits.length === 0) {
        const width = name.length + text.length;
        const entry = { text, framingTokens, outcome: 'whole', fullWidth: width, width, reason: [] } as const;
        return { source, entry, reason: ['Cursor finds it when it starts.'] };
      }
      const reason = `It is listed once the agent works on a file ${limits.join(' ')}.`;
      waiting.push({ ...sentAs(source, reason), kind: 'skill-entry', text, framingTokens });
      return { source, reason: [reason] };
    });
  const agents = reached.filter(({ kind }) => kind === 'agent');
  return { start: agentEntries(context, agents), waiting, known };
}
