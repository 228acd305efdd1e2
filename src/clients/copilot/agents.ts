// Copilot names each subagent, with its description, in the tool that starts one.
import { lastName } from '../../repo/path.ts';
import { firstOfEach, flawed } from '../common/engine/documents.ts';
import type { Finder } from '../common/engine/finder.ts';
import type { Context, FileSource, Sent } from '../common/engine/rules.ts';
import { withHeading } from '../common/loads.ts';
import { inEach } from '../common/places.ts';
import { isManual, readAgent } from './documents.ts';
import { USER_FOLDER } from './info.ts';
import { markdownBelow } from './instructions.ts';

const HEADING_TOKENS = 10;

const rootsOf = (folders: readonly string[]): string[] => [
  `${USER_FOLDER}/agents`,
  ...inEach(folders, '.github/agents'),
  ...inEach(folders, '.claude/agents'),
];

/** Two subagents are the same one where their files have the same name. */
const idOf = (path: string): string => lastName(path).replace(/(\.agent)?\.md$/, '');

export async function findAgents(finder: Finder): Promise<FileSource[]> {
  const paths = rootsOf(finder.foldersWith('.github', '.claude')).flatMap((root) => markdownBelow(finder.disk, root));
  const isUtf8 = await Promise.all(paths.map((path) => finder.disk.isUtf8(path)));
  const garbled = new Set(paths.filter((_, index) => !isUtf8[index]));
  return finder.addAll(paths, 'agent', ({ raw, path }) =>
    garbled.has(path)
      ? flawed('bad-shape', 'Copilot drops the subagent: it is not saved as UTF-8.')
      : readAgent(raw, idOf(path)),
  );
}

export function agentEntries({ folders, log, tokensOf }: Context, found: readonly FileSource[]): Sent[] {
  const inReach = rootsOf(folders.toReversed()).flatMap((root) =>
    found.filter(({ path, kind, flaw }) => kind === 'agent' && !flaw && path.startsWith(`${root}/`)),
  );
  const paths = new Set(found.map(({ path }) => path));
  const preferred = inReach.filter(
    (source) =>
      !paths.has(source.path.replace(/\.md$/, '.agent.md')) ||
      log.never(source, 'shadowed', 'A file of the same name that ends in `.agent.md` takes its place.'),
  );
  const entries = firstOfEach(log, preferred, ({ path }) => idOf(path)).flatMap((source): Sent[] => {
    const reason = [source.scope === 'user' ? 'It is your own subagent.' : 'It is a subagent of the project.'];
    log.loads(source, { when: 'subagent', reason });
    if (isManual(source)) return [];
    const { name, description = '' } = source;
    return [
      {
        source,
        kind: 'agent-entry',
        text: description,
        framingTokens: tokensOf(`\\n\\n- **${name}**: ,"${name}"`),
        reason,
      },
    ];
  });
  return withHeading(entries, HEADING_TOKENS);
}
