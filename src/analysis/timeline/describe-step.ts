import { formatNumber, formatShort } from '../../common/format.ts';
import type { Step } from '../../model/scenario.ts';
import { lastName } from '../../repo/path.ts';

export type StepKind =
  | 'start'
  | 'read'
  | 'write'
  | 'cat'
  | 'skill'
  | 'slash'
  | 'agent'
  | 'mcpTool'
  | 'prompt'
  | 'spend'
  | 'compact'
  | 'clear';

export interface StepDescription {
  readonly kind: StepKind;
  /** "Read `api/users.ts`". */
  readonly title: string;
  /** "users.ts", for an axis. */
  readonly short: string;
  /** The path or name that it acts on. */
  readonly name?: string;
}

function onPath(kind: StepKind, verb: string, path: string): StepDescription {
  return { kind, title: `${verb} \`${path}\``, short: lastName(path), name: path };
}

function onName(kind: StepKind, verb: string, name: string): StepDescription {
  // A plugin's prefix is the same for all its skills, so it tells nothing on an axis.
  return { kind, title: `${verb} \`${name}\``, short: name.slice(name.lastIndexOf(':') + 1), name };
}

export function describeStep(step: Step | undefined): StepDescription {
  if (!step) return { kind: 'start', title: 'Session start', short: 'Start' };
  if ('read' in step) return onPath('read', 'Read', step.read);
  if ('write' in step) return onPath('write', 'Write', step.write);
  if ('cat' in step) return onPath('cat', 'Run cat on', step.cat);
  if ('skill' in step) return onName('skill', 'Invoke', step.skill);
  if ('slash' in step) return onName('slash', 'Type', step.slash.replace(/^(?!\$)/, '/'));
  if ('agent' in step) return onName('agent', 'Delegate to', step.agent);
  if ('mcpTool' in step) return onName('mcpTool', 'Use', step.mcpTool);
  if ('prompt' in step) return { kind: 'prompt', title: 'Prompt', short: 'Prompt' };
  if ('spend' in step) {
    return { kind: 'spend', title: `Talk for ${formatNumber(step.spend)} tokens`, short: formatShort(step.spend) };
  }
  if ('compact' in step) return { kind: 'compact', title: 'Compaction', short: 'Compact' };
  return { kind: 'clear', title: 'Clear', short: 'Clear' };
}
