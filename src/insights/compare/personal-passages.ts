import { isInRepository } from '../../sources/place.ts';
import { personalPaths } from '../export/personal.ts';
import { mapBoth, SIDES } from './both.ts';
import type { Both, PassageChange } from './comparison.ts';
import type { Side } from './side.ts';

/** Titles are pasted into pull requests, so text that only ever stood in personal files is not quoted. */
export function withoutPersonalTitles(passages: PassageChange[], sides: Both<Side>): PassageChange[] {
  if (passages.length === 0) return passages;
  const personal = mapBoth(sides, ({ project }) => personalPaths(project));
  const isShared = (passage: PassageChange): boolean =>
    SIDES.some((side) => {
      const path = passage[side]?.path;
      return path !== undefined && isInRepository(path) && !personal[side].has(path);
    });
  return passages.map((passage) => (isShared(passage) ? passage : { ...passage, title: 'Personal text' }));
}
