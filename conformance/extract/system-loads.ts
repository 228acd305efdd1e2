// The user's text in a request's system prompt.
import type { ApiRequest } from '../sandbox/protocol.ts';
import { type FoundLoad, foundLoad, shortPath } from './found-load.ts';

function systemPrompt({ system = [] }: ApiRequest): string {
  return system.at(-1)?.text ?? '';
}

export function appendedPrompt(request: ApiRequest, text: string | undefined): FoundLoad[] {
  return text && systemPrompt(request).includes(text)
    ? [foundLoad('system-prompt', 'Appended system prompt', text, text)]
    : [];
}

/** A custom subagent's body, and the notes that it keeps. */
export function agentPrompt(request: ApiRequest, name: string): FoundLoad[] {
  const whole = systemPrompt(request);
  const [own = ''] = whole.split('Messages from the agent that launched you');
  const [body = '', guidance = ''] = own.split('# Persistent Agent Memory');
  const [, folder, notes] = /`([^`]+)`[^]*\n## MEMORY\.md\n\n(?!Your MEMORY\.md is)([^]*)/.exec(guidance) ?? [];
  const prompt = foundLoad('agent-prompt', name, body, whole);
  return notes ? [prompt, foundLoad('agent-prompt', shortPath(`${folder}MEMORY.md`), notes, notes)] : [prompt];
}
