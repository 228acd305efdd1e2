import { groupBy } from '../../common/collections.ts';
import { clip, code, formatNumber } from '../../common/format.ts';

/** What a change can break, gravest first. */
export const HARM_TITLES = {
  'rule-deleted': 'Standing rule deleted',
  'rule-on-request': 'Standing rule loads only on request',
  'rule-scoped-away': 'Standing rule misses what it is about',
  'rule-hidden': 'Standing rule lost to another agent',
  'rule-narrowed': 'Standing rule loads on fewer reads',
  'hidden-from-other-agents': 'Hidden from other agents',
  'dead-reference': 'Dead reference',
  'empty-file': 'Empty file',
  'placeholder-description': 'Placeholder description',
} as const;

export type HarmCode = keyof typeof HARM_TITLES;

export interface Harm {
  readonly code: HarmCode;
  /** For a rule or hidden text, the place that it had before. For the others, the place afterwards. */
  readonly path: string;
  readonly line: number;
  /** The rule, the reference or the description, as written. */
  readonly text: string;
  /** Where the text is now. */
  readonly now?: { readonly path: string; readonly line: number };
  /** In it, backticks mark paths and names. */
  readonly message: string;
}

/** A rule that no longer loads by itself when it is needed. One that is only `rule-narrowed` may be where it belongs. */
export function isLostRule({ code }: Harm): boolean {
  return code === 'rule-deleted' || code === 'rule-on-request' || code === 'rule-scoped-away' || code === 'rule-hidden';
}

/** A rule in quotation marks, without its markup. A code span that is cut short is closed. */
export function quoted(text: string, letters = 120): string {
  const shown = clip(text.replace(/\]\([^()]*\)|\*\*|\[(?=[^\]]*\]\()|^\| | \|$/g, ''), letters);
  return `“${shown}${shown.split('`').length % 2 === 0 ? '`' : ''}”`;
}

/** A sentence or two for each kind of harm: the first, and how many more there are. */
export function describeHarms(harms: readonly Harm[]): string[] {
  return [...groupBy(harms, ({ code }) => code).values()].map(([{ message }, ...others]) =>
    others.length > 0 ? `${message} The same goes for ${formatNumber(others.length)} more.` : message,
  );
}

/** A harm as an item of a list, with its place. */
export const harmLine = ({ path, line, message }: Harm): string => `${code(`${path}:${line}`)}: ${message}`;
