export type { QueryContext } from './query.ts';
