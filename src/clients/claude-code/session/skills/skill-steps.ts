import { asString } from '../../../../formats/values.ts';
import type { LoadDraft } from '../../../../model/session.ts';
import type { Played } from '../../../common/playing.ts';
import { GENERAL_AGENT } from '../agents/agent-catalog.ts';
import { answerLoad, openSideWindow, sideRun, stopLoads } from '../agents/subagent.ts';
import { attachMentions } from '../file-steps.ts';
import { runHooks } from '../hooks/hook-runs.ts';
import { type Framing, framing, overheadLoad, tokensOf, withFraming } from '../loads.ts';
import { styleLoads } from '../opening.ts';
import { newConversation, type Run } from '../run.ts';
import { callTool, promptLoads, refuseTool, styleReminder } from '../tool-calls.ts';
import { findSkill, whyNoSkill } from './known-skills.ts';
import { renderSkill } from './skill-body.ts';
import { overrideOf, type Skill, whyManual, whyWithheld } from './skill-catalog.ts';

/** The model calls the Skill tool. */
export async function invokeSkill(run: Run, written: string, args = ''): Promise<Played> {
  const { setup } = run;
  const name = written.replace(/^\//, '');
  const cause = `Claude invokes the skill \`${name}\`.`;
  const skill = findSkill(run, name);
  const refusal = skill ? (whyManual(setup, skill.source) ?? whyWithheld(setup, skill.name)) : whyNoSkill(run, name);
  if (!skill || refusal) return { loads: refuseTool(run, cause, refusal ?? '') };

  let side: Played['side'];
  const loads = await callTool(run, { tool: 'Skill', argument: name }, cause, async ({ argument = name, input }) => {
    const chosen = input ? findSkill(run, argument) : skill;
    if (!chosen) return { failed: true, loads: run.note(whyNoSkill(run, argument)) };
    const used = await loadSkill(run, argument, chosen, input ? (asString(input.args) ?? '') : args, cause, 'model');
    side = used.side;
    const call = overheadLoad(
      'conversation',
      'Skill call',
      framing(setup, 'toolCall') + tokensOf(setup, `${name} ${args}`),
      cause,
    );
    return { loads: [call, ...used.loads, ...(side ? [] : styleReminder(run))] };
  });
  return { loads, side };
}

/** The user types `/name`. */
export async function typeSlash(run: Run, written: string, args = '', sameTurn = false): Promise<Played> {
  const { setup } = run;
  const name = written.replace(/^\//, '');
  const cause = `The user types \`/${name}\`.`;
  const skill = findSkill(run, name, 'user');
  if (!skill) {
    // The client takes it for an ordinary prompt.
    run.note(whyNoSkill(run, name));
    return { loads: sameTurn ? [] : [...(await attachMentions(run, args, [cause])), ...promptLoads(run)] };
  }
  if (overrideOf(setup, skill.source) === 'off') return { loads: run.note(whyManual(setup, skill.source) ?? '') };
  if (!skill.source.userInvocable)
    return { loads: run.note(`\`${name}\` has \`user-invocable: false\`, so only Claude can invoke it.`) };

  const echo = overheadLoad(
    'conversation',
    `/${name}`,
    framing(setup, 'slashEcho') + tokensOf(setup, `${name} ${name} ${args}`),
    cause,
  );
  const { loads: expansion, blocked } = runHooks(run, { event: 'UserPromptExpansion', subject: skill.name, cause });
  if (blocked) return { loads: run.note('A `UserPromptExpansion` hook blocks it.') };
  const { loads, side } = await loadSkill(run, skill.name, skill, args.trim(), cause, 'user');
  if (side) return { loads: [echo, ...loads], side: { ...side, loads: [...side.loads, ...expansion] } };
  if (loads.length === 0) return { loads: [echo] };
  return { loads: [echo, ...loads, ...expansion, ...(sameTurn ? [] : promptLoads(run))] };
}

/** When the user types a forked skill, what comes with a prompt goes into the fork. */
async function typedIntoFork(run: Run, { source }: Skill, text: string, cause: string): Promise<LoadDraft[]> {
  const main = run.conversation;
  run.conversation = newConversation();
  const attached = await attachMentions(run, text, [cause], source);
  run.conversation = main;
  return [
    ...attached,
    ...styleLoads(run.setup),
    ...runHooks(run, { event: 'UserPromptSubmit', cause, contextOnly: true }).loads,
  ];
}

async function loadSkill(
  run: Run,
  calledAs: string,
  skill: Skill,
  args: string,
  cause: string,
  by: 'model' | 'user',
): Promise<Played> {
  const { setup, conversation } = run;
  const { source } = skill;
  const { forkAgent, frontmatter } = source;
  const agent =
    forkAgent === undefined
      ? undefined
      : (setup.agents.get(forkAgent) ?? setup.agents.get(GENERAL_AGENT.name) ?? GENERAL_AGENT);
  const receiver = agent ? sideRun(run, agent, asString(frontmatter.data.model)) : run;
  const body = await renderSkill(receiver, { ...skill, name: calledAs }, args, [cause]);
  if (!body)
    return {
      loads: run.note(`A \`!\` command in \`${source.path}\` fails or is refused, so the skill does not load.`),
    };
  if (body.isUnapproved)
    return {
      loads: run.note(
        `No rule here allows a \`!\` command in \`${source.path}\`, so the skill does not load. If your own rules allow it, give its output's size.`,
      ),
    };
  run.usedSkills.add(skill.name);

  if (agent) {
    const task = {
      ...body.load,
      reason: [...body.load.reason, 'It has `context: fork`, so it runs in a window of its own.'],
    };
    const typed = by === 'user' ? await typedIntoFork(receiver, skill, `${body.template} ${args}`, cause) : [];
    const opening = await openSideWindow(receiver, agent, cause, task);
    const side = { name: skill.name, loads: [...opening, ...typed, ...stopLoads(receiver, agent.name, cause)] };
    return { side, loads: [answerLoad(run, skill.name, 'forkResult', cause)] };
  }

  if (body.prefixChars === 0 && body.load.text.trim() === '' && !body.load.unknowns)
    return { loads: run.note(`\`${source.path}\` has no text to send.`) };
  for (const hook of setup.hooks) if (hook.owner === source.id) conversation.skillHooks.add(hook);
  const earlier = by === 'model' ? conversation.invoked.get(source.id) : undefined;
  const wasLost = earlier?.outcome === 'cut' || earlier?.outcome === 'dropped';
  const isReload = wasLost && setup.model.systemReminders;
  const isRepeat = !wasLost && earlier?.load.text === body.load.text;
  const kept = isReload ? earlier : body;
  conversation.invoked.delete(source.id);
  conversation.invoked.set(source.id, {
    skill,
    load: kept.load,
    prefixChars: kept.prefixChars,
    step: run.step,
    outcome: isRepeat ? earlier.outcome : undefined,
  });

  const framed = (load: LoadDraft, piece: Framing, why: string): LoadDraft =>
    withFraming({ ...load, id: calledAs, reason: [cause, why] }, framing(setup, piece));
  if (isReload)
    return {
      loads: [framed(earlier.load, 'reload', 'Compaction cut or dropped it, so its earlier text is sent again.')],
    };
  const note = { ...body.load, text: '', tokens: 0, framingTokens: 0, certainty: undefined, unknowns: undefined };
  const load = isRepeat
    ? framed(
        note,
        earlier.outcome ? 'loadedEarlier' : 'alreadyLoaded',
        'The same text is in the window already, so only a note is added.',
      )
    : body.load;
  const searched = by === 'user' ? `${body.template} ${args}` : body.template;
  return { loads: [load, ...(await attachMentions(run, searched, [cause], source))] };
}
