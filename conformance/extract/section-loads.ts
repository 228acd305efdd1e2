import { OPENING } from './blocks.ts';
import { type FoundLoad, foundLoad, shortPath } from './found-load.ts';
import { type ListContext, agentEntries, skillEntries } from './lists.ts';
import { deferredNames, mcpInstructions } from './mcp-loads.ts';

export const BASE_DIRECTORY = /^Base directory for this skill: [^\n]*\n\n/;
const CUT_MARK = /\n\n\[\.\.\. skill content truncated[^\]]*\]/;
const CUT_TRAILER = /\n\n[^\n]*(?:\n[^\n]+)*no reload and no new check\.$/;

interface Section {
  whole: string;
  /** What the opening's pattern captured. */
  captured: (string | undefined)[];
  /** What follows the opening. */
  rest: string;
}

function memory({ whole, captured: [path = '', label], rest }: Section): FoundLoad[] {
  if (!label?.includes('auto-memory')) {
    const [kept = '', cutNote] = rest.split('\n\n> Only the start of this file');
    return [foundLoad('memory', shortPath(path), kept, whole, cutNote !== undefined)];
  }
  const quoted = rest.split('\n').flatMap((line) => (line.startsWith('> ') ? [line.slice(2)] : []));
  const [kept = '', warning] = quoted.join('\n').split(/\n\n(?:> )?WARNING: MEMORY\.md/);
  return [foundLoad('auto-memory', shortPath(path), kept, whole, warning !== undefined)];
}

function reinjectedSkill({ whole, captured: [name = ''], rest }: Section): FoundLoad[] {
  const body = rest.trimEnd();
  const [kept = '', cut] = body.replace(CUT_TRAILER, '').replace(BASE_DIRECTORY, '').split(CUT_MARK);
  return [foundLoad('skill-reinjected', name, kept, whole.trimEnd().replace(CUT_TRAILER, ''), cut !== undefined)];
}

function hookOutput({ whole, captured: [event = ''], rest }: Section): FoundLoad[] {
  const preview = /^<persisted-output>[^]*?\nPreview [^\n]*\n([^]*)\n\.\.\.\n<\/persisted-output>/.exec(rest)?.[1];
  return [foundLoad('hook-output', event, preview ?? rest, whole, preview !== undefined)];
}

const READERS: [opening: string, read: (section: Section, context: ListContext) => FoundLoad[]][] = [
  [OPENING.memory, memory],
  [OPENING.skillList, ({ whole }, context) => skillEntries(whole, context)],
  [OPENING.agentList, ({ whole }, context) => agentEntries(whole, context)],
  [OPENING.reinjectedSkill, reinjectedSkill],
  [OPENING.outputStyle, ({ whole, captured: [name = ''], rest }) => [foundLoad('output-style', name, rest, whole)]],
  [OPENING.hookOutput, hookOutput],
  [OPENING.deferredTools, ({ rest }) => deferredNames(rest)],
  [OPENING.mcpInstructions, ({ rest }) => mcpInstructions(rest)],
];

export function sectionLoads(whole: string, context: ListContext): FoundLoad[] {
  return READERS.flatMap(([opening, read]) => {
    const match = new RegExp(`^${opening}`).exec(whole);
    return match ? read({ whole, captured: match.slice(1), rest: whole.slice(match[0].length) }, context) : [];
  });
}
