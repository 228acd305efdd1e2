import { normalize } from 'pathe';
import type { Step } from './scenario.ts';

/** A path as people type it (`./api/`, `api\x.ts`), as the tree names it. */
export function cleanPath(path: string): string {
  return normalize(path).replace(/^\.?\/+|^\.$|\/$/g, '');
}

/** The file that a step reads, writes or shows. */
export function touchedPath(step: Step): string | undefined {
  if ('read' in step) return cleanPath(step.read);
  if ('write' in step) return cleanPath(step.write);
  return 'cat' in step ? cleanPath(step.cat) : undefined;
}
