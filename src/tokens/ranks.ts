import { RANKS_HEADER, runVocabulary } from './vocabulary.ts';

// A hash table over the decoded vocabulary. Unlike a Map it needs no string for each token or each look-up,
// which is where the time to start and to merge would go. Bytes are held as strings of one character each.

/** Stands for "not a token". It is above every rank, so it never wins a merge. */
export const NO_RANK = 0xffff;
const SLOT_BITS = 17;
const PADDING = '='.charCodeAt(0);

const slots = new Uint16Array(1 << SLOT_BITS);
const offsets = new Int32Array(NO_RANK);
const lengths = new Uint8Array(NO_RANK);
let decoded = '';

function load(): void {
  const base64 = `${runVocabulary().bpe_ranks.slice(RANKS_HEADER.length + 1)} `;
  // atob skips the spaces, so with the padding filled in, one native call decodes every token.
  decoded = atob(base64.replaceAll('=', 'A'));
  slots.fill(NO_RANK);
  for (let rank = 0, start = 0, offset = 0; start < base64.length; rank++) {
    const end = base64.indexOf(' ', start);
    const paddedLength = ((end - start) >> 2) * 3;
    const padding = base64.charCodeAt(end - 1) !== PADDING ? 0 : base64.charCodeAt(end - 2) !== PADDING ? 1 : 2;
    offsets[rank] = offset;
    lengths[rank] = paddedLength - padding;
    slots[findSlot(decoded, offset, offset + paddedLength - padding)] = rank;
    offset += paddedLength;
    start = end + 1;
  }
}

/** The slot that holds these bytes, or the free one where they belong. */
function findSlot(bytes: string, start: number, end: number): number {
  let hash = 1;
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ bytes.charCodeAt(index), 0x9e3779b1 | 0);
  for (let slot = hash >>> (32 - SLOT_BITS); ; slot = (slot + 1) & (slots.length - 1)) {
    const rank = slots[slot] ?? NO_RANK;
    if (rank === NO_RANK) return slot;
    if (lengths[rank] !== end - start) continue;
    const shift = (offsets[rank] ?? 0) - start;
    let index = start;
    while (index < end && bytes.charCodeAt(index) === decoded.charCodeAt(index + shift)) index++;
    if (index === end) return slot;
  }
}

export function rankOf(bytes: string, start = 0, end = bytes.length): number {
  if (decoded === '') load();
  return slots[findSlot(bytes, start, end)] ?? NO_RANK;
}

export function tokenLength(rank: number): number {
  return lengths[rank] ?? 0;
}

/** The ranks that js-tiktoken gives a run with the same vocabulary. */
export function encodeRun(run: string): number[] {
  const bytes = /[^\0-\x7f]/.test(run) ? String.fromCharCode(...new TextEncoder().encode(run)) : run;
  const whole = rankOf(bytes);
  return whole === NO_RANK ? merge(bytes) : [whole];
}

/** Joins the pair of neighbours with the lowest rank until no pair is a token. */
function merge(bytes: string): number[] {
  const size = bytes.length;
  // For the part that starts at an index: where it ends, and its rank when joined to the next part.
  const ends: number[] = [];
  const pairRanks: number[] = [];
  for (let index = 0; index < size; index++) {
    ends.push(index + 1);
    pairRanks.push(index + 1 < size ? rankOf(bytes, index, index + 2) : NO_RANK);
  }
  for (;;) {
    let lowest = NO_RANK;
    let best = -1;
    let beforeBest = -1;
    for (let start = 0, previous = -1; start < size; previous = start, start = ends[start] ?? size) {
      const rank = pairRanks[start] ?? NO_RANK;
      if (rank >= lowest) continue;
      lowest = rank;
      best = start;
      beforeBest = previous;
    }
    if (best < 0) break;
    const end = ends[ends[best] ?? size] ?? size;
    ends[best] = end;
    pairRanks[best] = end < size ? rankOf(bytes, best, ends[end]) : NO_RANK;
    if (beforeBest >= 0) pairRanks[beforeBest] = rankOf(bytes, beforeBest, end);
  }
  const ranks: number[] = [];
  for (let start = 0; start < size; start = ends[start] ?? size) ranks.push(rankOf(bytes, start, ends[start]));
  return ranks;
}
