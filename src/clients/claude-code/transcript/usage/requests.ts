import { memoize } from '../../../../common/memoize.ts';
import type { RecordedRequest } from '../../../../model/usage.ts';
import { findModel, modelName, RELEASE } from '../../release.ts';
import { nearestModel } from '../../session/model.ts';
import { type Row, windowTokens } from '../rows.ts';

export type Reply = Extract<Row, { type: 'assistant' }>;

export const modelOf = memoize((id: string) => findModel(id) ?? nearestModel(modelName(id) ?? ''));

export function timeOf({ timestamp }: Row): number {
  return Date.parse(timestamp ?? '') || 0;
}

/** A gateway may number its messages anew in each session, and then gives no request id. */
export function requestKey({ message, requestId, uuid, sessionId }: Reply): string | undefined {
  return message.id ? `${message.id} ${requestId ?? uuid ?? sessionId}` : (uuid ?? undefined);
}

export function requestOf(row: Reply, key: string | undefined): RecordedRequest | undefined {
  const { usage, model } = row.message;
  if (!usage) return undefined;
  let [input, cacheWrite, cacheRead, output] = [0, 0, 0, 0];
  // An advisor's pass is billed beside the reply's own figures.
  for (const billed of [usage, ...(usage.iterations?.filter(({ type }) => type === 'advisor_message') ?? [])]) {
    input += billed.input_tokens;
    cacheWrite += billed.cache_creation_input_tokens;
    cacheRead += billed.cache_read_input_tokens;
    output += billed.output_tokens;
  }
  if (input + cacheWrite + cacheRead + output === 0) return undefined;

  const { prices, longContext } = modelOf(model ?? '');
  const window = windowTokens(row.message);
  const factor = longContext && window > longContext.above ? longContext.factor : 1;
  const longWrite = Math.min(cacheWrite, usage.cache_creation?.ephemeral_1h_input_tokens ?? 0);
  const fresh =
    (input + RELEASE.hourCacheWriteFactor * longWrite) * prices.input + (cacheWrite - longWrite) * prices.cacheWrite;
  return {
    key,
    at: timeOf(row),
    input,
    cacheWrite,
    cacheRead,
    output,
    windowTokens: window,
    cachedPrice: factor * prices.cacheRead,
    freshPrice: factor * (fresh / (input + cacheWrite) || prices.input),
  };
}
