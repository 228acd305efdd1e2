import { plural } from '../../common/format.ts';
import type { Project } from '../../session/project.ts';

/** The instruction files whose text holds a name. */
export function filesNaming({ inventory }: Project, name: string): string[] {
  return [...new Set(inventory.sources.filter(({ raw }) => raw.includes(name)).map(({ path }) => path))];
}

/** "`a` points", "`a` and 2 other files point". */
export function pointing([first, ...others]: readonly string[]): string {
  return others.length === 0 ? `\`${first}\` points` : `\`${first}\` and ${plural(others.length, 'other file')} point`;
}
