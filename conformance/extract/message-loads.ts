import { type Message, STEP_MARK } from '../sandbox/protocol.ts';
import { sectionsOf, textBlocks, unwrap } from './blocks.ts';
import { type FoundLoad, foundLoad, shortPath } from './found-load.ts';
import type { ListContext } from './lists.ts';
import { BASE_DIRECTORY, sectionLoads } from './section-loads.ts';

const ANNOUNCEMENT = /^(?:Launching skill: (.+)|<command-message>[^]*?<command-name>\/?([^<]+)<)/;
const REMINDER = /^\s*<system-reminder>\n(?!\(Reload of )/;
const LINE_NUMBER_OR_WARNING = /^\d+\t|^<system-reminder>Warning: .*/gm;
const ALREADY_LOADED = /^Skill \/[^\n]* (?:was loaded earlier|is already loaded)/;

function skillBody(name: string, block: string): FoundLoad {
  const body = unwrap(block).replace(/^\(Reload of [^\n]*\n+/, '');
  return foundLoad('skill-body', name, ALREADY_LOADED.test(block) ? '' : body.replace(BASE_DIRECTORY, ''), block);
}

/** A file that a skill names arrives as two blocks: a made-up call, then its result. */
function attachedFile(call: string, result: string): FoundLoad[] {
  const path = /^Called the Read tool [^\n]*?\{"file_path":"([^"]+)"/.exec(unwrap(call))?.[1];
  const numbered = /^Result of calling the Read tool:\n([^]*)/.exec(unwrap(result))?.[1];
  return path && numbered
    ? [foundLoad('attached-file', shortPath(path), numbered.replace(LINE_NUMBER_OR_WARNING, ''), result)]
    : [];
}

/** `forkedSkill` names the skill whose body comes first, since nothing in a forked window announces it. */
export function messageLoads(messages: Message[], context: ListContext, forkedSkill?: string): FoundLoad[] {
  let awaited = forkedSkill;
  return textBlocks(messages).flatMap((block, index, blocks) => {
    const announced = ANNOUNCEMENT.exec(block);
    if (announced) {
      awaited = announced[1] ?? announced[2];
      return [];
    }
    if (!awaited || REMINDER.test(block)) {
      const sections = sectionsOf(block).flatMap((section) => sectionLoads(section, context));
      return [...attachedFile(blocks[index - 1] ?? '', block), ...sections];
    }
    if (!block || block.startsWith('(Re-invocation of /')) return [];
    const body = skillBody(awaited, block);
    awaited = undefined;
    // An empty command has no block, so the next prompt follows at once.
    return block.startsWith(STEP_MARK) ? [] : [body];
  });
}
