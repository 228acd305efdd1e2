import { type Case, type CaseStep, ROOT, type RecordedLoad, type RecordedStep, comparedKinds } from '../case.ts';
import { fingerprint } from '../fingerprint.ts';
import type { Playback } from '../sandbox/protocol.ts';
import type { FoundLoad } from './found-load.ts';
import type { BuiltIns, ListContext } from './lists.ts';
import { messageLoads } from './message-loads.ts';
import { windowsOf } from './windows.ts';

const LONGEST_STORED_TEXT = 240;

function listContext({ steps, markdownFiles }: Playback, builtIns: BuiltIns): ListContext {
  const reported = steps.flatMap(({ events }) => events).flatMap((event) => [event.slash_commands, event.agents]);
  const onDisk = markdownFiles.flatMap((path) => path.replace(/\.md$/i, '').split('/').slice(-2));
  return {
    builtIns,
    names: new Set([
      ...builtIns.skills.keys(),
      ...builtIns.agents.keys(),
      ...onDisk,
      ...reported.flatMap((names) => names ?? []),
    ]),
    hasOwnSkill: (name) =>
      [`skills/${name}/SKILL.md`, `commands/${name}.md`].some((path) =>
        markdownFiles.includes(`${ROOT}/.claude/${path}`),
      ),
  };
}

function invokedSkill(step: CaseStep | { start: true }): string | undefined {
  if ('skill' in step) return step.skill;
  return 'slash' in step ? step.slash : undefined;
}

/** What each step added to the window. A zipped repository is someone else's, so none of its text is stored. */
export function extractSteps(testCase: Case, playback: Playback, builtIns: BuiltIns): RecordedStep[] {
  const context = listContext(playback, builtIns);
  const kinds = comparedKinds(testCase);
  const stored = ({ text, ...load }: FoundLoad): RecordedLoad => ({
    ...load,
    ...fingerprint(text),
    ...(!testCase.zip && text.length <= LONGEST_STORED_TEXT && { text }),
  });
  let messagesSeen = 0;
  return playback.steps.map((played, index) => {
    const step = testCase.scenario.steps[index - 1] ?? { start: true as const };
    const { main, side } = windowsOf(played);
    if ('clear' in step || played.events.some(({ subtype }) => subtype === 'compact_boundary')) messagesSeen = 0;
    const inMain = messageLoads(main.messages.slice(messagesSeen), context);
    const inSide = side ? messageLoads(side.messages, context, invokedSkill(step)) : [];
    messagesSeen = main.messages.length;
    const loads = [...inMain, ...inSide.map((load): FoundLoad => ({ ...load, window: 'subagent' }))];
    return { step, loads: loads.filter(({ kind }) => kinds.has(kind)).map(stored) };
  });
}
