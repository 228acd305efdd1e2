import { tally } from '../../common/group-by.ts';
import { findModel, PROFILE, type Model } from '../profile.ts';
import { windowTokens, type Row } from './rows.ts';

/** Finds the name inside a dated id or a cloud provider's, such as `us.anthropic.claude-haiku-4-5-20251001-v1:0`. */
const MODEL_NAME = /claude(?:-(?:[a-z]{3,12}|\d{1,2})(?![a-z\d])){1,4}/;
const LONG_WINDOW = '[1m]';
const FIRST_CURRENT_TOKENIZER = 4.7;

/** The model that wrote most replies, or the nearest one in the profile, with a note that says so. */
export function chooseModel(rows: readonly Row[]): { model: Model; note?: string } {
  const replies = rows.filter((row) => row.type === 'assistant');
  const id = mostCommon(replies.flatMap((row) => row.requestedModel ?? row.message.model ?? [])) ?? '';
  const name = MODEL_NAME.exec(id)?.[0];
  const peak = replies.reduce((most, row) => Math.max(most, windowTokens(row.message)), 0);

  const exact = findModel(name ?? '');
  const base = exact ?? nearestModel(name ?? '');
  // A reply names its model without the suffix, so the window's size may be the only sign of it.
  const long = id.endsWith(LONG_WINDOW) || peak > base.window ? findModel(base.id + LONG_WINDOW) : undefined;
  const model = long ?? base;
  if (exact) return { model };
  return { model, note: `There are no figures for ${name ?? "the transcript's model"}, so ${model.label} stands in.` };
}

function mostCommon(values: readonly string[]): string | undefined {
  return [...tally(values)].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** The tokenizer matters most to the figures, then the family. */
function nearestModel(name: string): Model {
  const version = Number(name.match(/\d+/g)?.join('.'));
  const tokenizer = version < FIRST_CURRENT_TOKENIZER ? 'older' : 'current';
  const family = /-[a-z]+/.exec(name)?.[0];
  const likeness = (model: Model): number =>
    4 * Number(model.tokenizer === tokenizer) +
    2 * Number(family !== undefined && model.id.includes(family)) +
    Number(model.id === PROFILE.defaultModel);
  return PROFILE.models.reduce((best, model) => (likeness(model) > likeness(best) ? model : best));
}
