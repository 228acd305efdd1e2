import { formatNumber } from '../../../common/format.ts';
import { distinctMentions, findAttachments } from '../../../formats/mentions.ts';
import { type Step, touchedPath } from '../../../model/scenario.ts';
import type { LoadDraft } from '../../../model/session.ts';
import type { Source } from '../../../model/source.ts';
import { absolutePath, isInRepository, resolvePath } from '../../../repo/locations.ts';
import { INSTRUCTION_PATH } from '../layout.ts';
import { RELEASE } from '../release.ts';
import { environment } from './config.ts';
import { cutAtLineEnd, framing, overheadLoad, pathTokens, tokensOf, unitsOf } from './loads.ts';
import { onDemandLoad } from './memory/memory-loads.ts';
import type { Run } from './run.ts';
import type { ClaudeSetup } from './setup.ts';
import { announceSkills } from './skills/known-skills.ts';
import { callTool } from './tool-calls.ts';

export type FileTool = 'Read' | 'Write' | 'Bash';

const VERB = { Read: 'Read', Write: 'Wrote', Bash: 'Ran `cat` on' };
/** Far more than a first page can hold, so a huge file is never counted whole. */
const MAX_COUNTED_CHARS = 400_000;

/** Steps run one after another, but their files can be fetched together. None is fetched that may be refused. */
export async function readAhead({ disk, hooks, deniedBy }: ClaudeSetup, steps: readonly Step[]): Promise<void> {
  if (hooks.some(({ name, blocks }) => name === 'PreToolUse' && blocks)) return;
  const paths = new Set(steps.flatMap((step) => (step.resultTokens === undefined && touchedPath(step)) || []));
  await Promise.all([...paths].flatMap((path) => (deniedBy({ tool: 'Read', path }) ? [] : disk.read(path))));
}

export function touchFile(run: Run, tool: FileTool, asked: string, resultTokens?: number): Promise<LoadDraft[]> {
  const { setup } = run;
  const causeOf = (path: string): string => `${VERB[tool]} \`${path}\`.`;
  const argument = `cat ${absolutePath(setup.locations, asked)}`;
  return callTool(run, { tool, path: asked, argument }, causeOf(asked), async ({ path }) => {
    if (path === undefined) {
      const call = overheadLoad('conversation', asked, framing(setup, 'toolCall'), causeOf(asked));
      return { loads: [run.assume(call, 'replaced-command', 'The output of a command that a hook puts in place')] };
    }
    const cause = causeOf(path);
    if (tool === 'Write') noteWritten(run, path);
    const failed = setup.disk.kind(path) !== 'file' && tool !== 'Write' && resultTokens === undefined;
    if (failed) run.note(`\`${path}\` is not in the repository, so its own text is not counted.`);
    else if (tool !== 'Bash' || !run.conversation.files.get(path))
      run.conversation.files.put({ path }, tool === 'Write');
    const attach = (): LoadDraft[] => {
      if (tool === 'Bash') return failed ? [] : loadCovering(run, path, [cause]);
      const instructions = loadCovering(run, path, [cause], tool === 'Read' && !failed);
      const entries = announceSkills(run, path, [cause]);
      // A failed read does not wait for the search of nested folders.
      const isLate = ({ source = '' }: LoadDraft): boolean =>
        failed && run.conversation.foundSkills.get(source)?.nestedIn !== undefined;
      run.late.push(...entries.filter(isLate));
      return [...instructions, ...entries.filter((entry) => !isLate(entry))];
    };
    return { failed, loads: [await fileLoad(run, tool, path, cause, resultTokens)], attach };
  });
}

/** No step tells what it writes, so the figures can only go on with the files as they were saved. */
function noteWritten(run: Run, path: string): void {
  const { inventory, disk } = run.setup;
  const real = disk.realPath(path) ?? path;
  const sources = inventory.sources.filter((source) => disk.realPath(source.path) === real);
  for (const { id } of sources) run.rewritten.set(id, path);
  if (sources.length > 0 || INSTRUCTION_PATH.test(path))
    run.note(`What Claude writes to \`${path}\` cannot be told from files, so later figures leave that change out.`);
}

/** Marks a load that comes from a file that an earlier step wrote. */
export function asRewritten({ rewritten }: Run, load: LoadDraft): LoadDraft {
  const path = rewritten.get(load.source ?? '');
  if (path === undefined) return load;
  const why = `Claude has written to \`${path}\`, and its saved text stands in for the new one.`;
  const brief = load.brief && `${why} ${load.brief}`;
  return { ...load, certainty: load.certainty ?? 'assumed', reason: [why, ...load.reason], brief };
}

async function fileLoad(
  run: Run,
  tool: FileTool,
  path: string,
  cause: string,
  resultTokens?: number,
): Promise<LoadDraft> {
  const { setup } = run;
  if (resultTokens !== undefined) return overheadLoad('conversation', path, resultTokens, cause);
  const call = framing(setup, 'toolCall') + pathTokens(setup, path);
  const saved = await setup.disk.read(path);
  const text = saved ?? '';
  if (setup.disk.kind(path) === 'file' && saved === undefined)
    run.note(`The text of \`${path}\` is not at hand, so it is not counted.`);
  if (tool === 'Write' && text === '') {
    return run.assume(
      overheadLoad('conversation', path, call, cause),
      'written-file',
      'A newly written file',
      RELEASE.assumed.writtenFile,
    );
  }
  if (tool === 'Bash' && text.length > (setup.settings.bashOutputMaxChars ?? RELEASE.shellOutputChars)) {
    const preview =
      tokensOf(setup, cutAtLineEnd(text, RELEASE.hookOutput.previewChars)) + framing(setup, 'hookPreview');
    const why = 'The output is too long, so only a preview is sent.';
    return { ...overheadLoad('conversation', path, call + preview, cause, why), truncated: true };
  }
  const page = Number(environment(setup, 'CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS')) || RELEASE.read.tokens;
  const counted = text.slice(0, MAX_COUNTED_CHARS);
  const tokens = tokensOf(setup, counted) + (tool === 'Read' ? lineNumberTokens(counted) : 0);
  if (tool === 'Bash' || tokens <= page) return overheadLoad('conversation', path, call + tokens, cause);
  const cut = `Only a first page of ${formatNumber(page)} tokens is sent.`;
  return { ...overheadLoad('conversation', path, call + page, cause, cut), truncated: true };
}

/** The Read tool shows a file with line numbers. */
function lineNumberTokens(text: string): number {
  return text === '' ? 0 : RELEASE.read.lineNumberTokens * text.split('\n').length;
}

/** Loads the instruction files that cover a path and are not in the window yet. */
function loadCovering(run: Run, path: string, cause: readonly string[], withAgentsMd = false): LoadDraft[] {
  const { files, instructions } = run.conversation;
  return run.setup.nestedMemory
    .covering(path)
    .flat()
    .flatMap((file) => {
      if (file.agentsMd ? !withAgentsMd || files.has(file.path) : files.get(file.path)) return [];
      const load = onDemandLoad(run.setup, file, cause);
      if (!file.agentsMd) files.put({ path: file.path, instruction: load });
      if (instructions.has(file.source.id)) return [];
      instructions.add(file.source.id);
      return [load];
    });
}

/** Takes in a prompt or a skill's body: the files that it names with `@`, and the instructions that cover them. */
export async function attachMentions(
  run: Run,
  text: string,
  cause: readonly string[],
  owner?: Source,
): Promise<LoadDraft[]> {
  const { setup, conversation } = run;
  if (setup.isSimple) return [];
  const named: { path: string; reason: readonly string[] }[] = [];
  const mentions = distinctMentions(findAttachments(text)).map(async (mention) => {
    const path = resolvePath(setup.locations, setup.cwd, mention.path);
    const whole = setup.deniedBy({ tool: 'Read', path }) ? undefined : await setup.disk.read(path);
    return { mention, path, whole };
  });
  const attached = (await Promise.all(mentions)).flatMap(({ mention, path, whole }) => {
    const [from, to] = mention.lines ?? [];
    const known = conversation.files.get(path);
    const isMissing = setup.disk.kind(path) === undefined;
    if (isMissing)
      named.push({
        path,
        reason: [
          ...cause,
          `Its text names \`@${mention.written}\`, which counts as a read though no such file exists.`,
        ],
      });
    if (whole === undefined) return [];
    const isLong = from === undefined && unitsOf(whole) > RELEASE.read.tokens;
    const isInWindow = known && (known.instruction?.text ?? whole) === whole;
    if (isInWindow && from === undefined && !isLong) return [];
    const lines = whole.replaceAll('\r\n', '\n').split('\n');
    const shown = (
      from === undefined ? lines.slice(0, isLong ? RELEASE.read.attachedLines : undefined) : lines.slice(from - 1, to)
    ).join('\n');
    conversation.files.put({ path });
    const framingTokens = framing(setup, 'attachedFile') + pathTokens(setup, path) + lineNumberTokens(shown);
    const load: LoadDraft = {
      kind: 'attached-file',
      id: path,
      category: owner?.category ?? 'conversation',
      source: owner?.id,
      text: shown,
      tokens: tokensOf(setup, shown) + framingTokens,
      framingTokens,
      reason: [...cause, `Its text names \`@${mention.written}\`, which attaches the file.`],
    };
    named.push({ path, reason: load.reason });
    return [load];
  });
  conversation.files.reverseOrder();
  const covering = named
    .filter(({ path }) => isInRepository(path))
    .flatMap(({ path, reason }) => [...loadCovering(run, path, reason), ...announceSkills(run, path, reason)]);
  return [...attached, ...covering];
}
