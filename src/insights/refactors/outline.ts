import { sectionsOf, withSubsections, type Section } from '../markdown/sections.ts';
import type { Subject } from './refactor.ts';

/** Sections of every depth, in the file's order. */
export function allSections({ source, tokenizer }: Subject): Section[] {
  return withSubsections(sectionsOf(source, tokenizer));
}
