import { formatNumber, listOf, plural } from '../../common/format.ts';
import { countOutcome, isOwn, totalTokens } from '../../model/categories.ts';
import type { Load, Session, StepResult } from '../../model/session.ts';
import { describeStep, type StepKind } from './describe-step.ts';
import { countPieces, piecesOf } from './pieces.ts';
import { lossesAt } from './window.ts';

/** A step in plain words, for a room to read. Backticks mark paths and names. */
export interface Caption {
  readonly headline: string;
  readonly remark: string;
}

/** A longer path would push the figure off a projector's line. */
const PATH_LETTERS = 36;

const DOING: Partial<Record<StepKind, string>> = {
  read: 'Reading',
  write: 'Writing',
  cat: 'Running cat on',
  skill: 'Invoking',
  slash: 'Typing',
  agent: 'Delegating to',
  mcpTool: 'Using',
};

function sizeOf(loads: readonly Load[], sign = ''): string {
  const unknown = loads.some(({ certainty }) => certainty === 'unknown');
  const tokens = totalTokens(loads);
  if (unknown && tokens === 0) return 'an unknown number of tokens';
  return `${unknown ? 'at least ' : ''}${sign}${formatNumber(tokens)} tokens`;
}

function countOf(loads: readonly Load[]): string {
  const isEntry = ({ kind }: Load): boolean => kind === 'skill-entry';
  const entries = loads.filter((load) => isEntry(load) && load.source).length;
  const counts = countPieces(piecesOf(loads.filter((load) => !isEntry(load)))).split(', ');
  return listOf([...counts, entries > 0 ? plural(entries, 'skill description') : ''].filter(Boolean));
}

function shortPath(path: string): string {
  const names = path.split('/');
  const from = names.findIndex((_, index) => names.slice(index).join('/').length <= PATH_LETTERS);
  return from === 0 || names.length === 1 ? path : `…/${names.slice(from).join('/')}`;
}

function subjectOf({ step }: StepResult): string {
  const { kind, name = '' } = describeStep(step);
  return DOING[kind] ? `${DOING[kind]} \`${shortPath(name)}\`` : 'The prompt';
}

/** What comes with every prompt, whatever the step does. */
function isPerPrompt({ id, kind, category }: Load): boolean {
  return (
    (category === 'hook' && (id === 'UserPromptSubmit' || id === 'Stop')) ||
    (category === 'style' && kind === 'reminder')
  );
}

function atStart({ loads }: StepResult): Caption {
  const own = loads.filter(isOwn);
  const baseline = loads.filter(({ category }) => category === 'baseline');
  return {
    headline:
      own.length > 0
        ? `Before any work is done, your files cost ${sizeOf(own)}`
        : 'Nothing from your files loads at session start',
    remark: baseline.some(({ certainty }) => certainty === 'unknown')
      ? 'What the client itself takes for its prompt and tools is not known.'
      : `The client itself takes ${formatNumber(totalTokens(baseline))} tokens for its prompt and tools.`,
  };
}

function atCompaction(session: Session, index: number, { compaction, step }: StepResult): Caption {
  const skills = compaction?.skills ?? [];
  const [whole, cut, dropped] = [
    countOutcome(skills, 'whole'),
    countOutcome(skills, 'cut'),
    countOutcome(skills, 'dropped'),
  ];
  const deeds = [
    whole > 0 && `kept ${plural(whole, 'skill')} whole`,
    cut > 0 && `cut ${whole > 0 ? cut : plural(cut, 'skill')}`,
    dropped > 0 && `dropped ${whole + cut > 0 ? dropped : plural(dropped, 'skill')}`,
  ].filter((deed) => deed !== false);
  const losses = lossesAt(session, index);
  const left = losses.filter(({ outcome }) => outcome === 'left').flatMap(({ piece }) => piece.loads);
  const lost = losses.length > 0 ? `${formatNumber(totalTokens(losses))} tokens lost` : 'nothing of yours lost';
  const subject =
    compaction?.automatic || describeStep(step).kind !== 'compact' ? 'Automatic compaction' : 'Compaction';
  const done = `${subject} ${listOf(deeds) || 'summarised the conversation'}`;
  const remark = 'What loads at start is sent again.';
  if (left.length === 0) return { headline: `${done}: ${lost}`, remark };
  // The headline must name a cause for the loss that it gives.
  if (cut + dropped === 0) return { headline: `${done}, but left out ${countOf(left)}: ${lost}`, remark };
  return { headline: `${done}: ${lost}`, remark: `${remark} Also gone: ${countOf(left)}.` };
}

function headlineOf(result: StepResult, caused: readonly Load[]): string {
  const { step, loads, sideWindow } = result;
  if (step && 'spend' in step) return `The conversation grew by ${formatNumber(step.spend)} tokens`;
  if (sideWindow) {
    const returned = formatNumber(totalTokens(loads.filter((load) => !isPerPrompt(load))));
    return `\`${sideWindow.name}\` worked in its own window: ${sizeOf(sideWindow.loads)} there, +${returned} here`;
  }
  const subject = subjectOf(result);
  if (caused.length === 0) return `${subject} pulled in no new instructions`;
  const size = sizeOf(caused, '+');
  if (caused.every(({ kind }) => kind === 'skill-body'))
    return `${subject} ${caused.some(({ text }) => text) ? 'loaded its body' : 'again added only a note'}: ${size}`;
  if (caused.every(({ kind }) => kind === 'mcp-tools')) return `${subject} loaded its definition: ${size}`;
  return `${subject} pulled in ${countOf(caused)}: ${size}`;
}

export function captionAt(session: Session, index: number): Caption {
  const result = session.steps[index];
  if (!result) throw new RangeError(`The session has no step ${index}.`);
  if (!result.step) return atStart(result);
  if (result.reset === 'compact') return atCompaction(session, index, result);
  const own = result.loads.filter(isOwn);
  if (result.reset === 'clear') {
    const headline = '`/clear` emptied the window';
    const remark = 'It is a new session in all but name.';
    return { headline: own.length > 0 ? `${headline}, and your files came back: ${sizeOf(own)}` : headline, remark };
  }
  const repeated = 'prompt' in result.step ? [] : own.filter(isPerPrompt);
  const rest = own.filter((load) => !repeated.includes(load));
  // A hook on a tool runs whatever the file or the skill, so it is not what that pulled in.
  const hooks = 'prompt' in result.step ? [] : rest.filter(({ category }) => category === 'hook');
  const caused = rest.filter((load) => !hooks.includes(load));
  const kinds = new Set(repeated.map(({ category }) => (category === 'hook' ? 'hook output' : 'a style reminder')));
  const alongside = kinds.size > 0 ? [`Each prompt also brings ${listOf([...kinds])}: ${sizeOf(repeated, '+')}.`] : [];
  const ran = hooks.length > 0 ? [`${countOf(hooks)} ran as well: ${sizeOf(hooks, '+')}.`] : [];
  return { headline: headlineOf(result, caused), remark: [...result.notes, ...ran, ...alongside].join(' ') };
}
