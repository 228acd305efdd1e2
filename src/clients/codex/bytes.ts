// Codex spends its budgets in bytes of UTF-8.
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The first bytes of a text. A character that is cut through becomes a replacement character. */
export function firstBytes(text: string, bytes: number): string {
  return decoder.decode(encoder.encode(text).subarray(0, bytes));
}

export const OUTPUT_BYTES = 40_000;

/** A command's output keeps its two ends where it is too long. `start` and `end` are those of what it loses. */
export function shortenedOutput(text: string): { text: string; start: number; end: number } | undefined {
  const half = OUTPUT_BYTES / 2;
  const bytes = encoder.encode(text);
  if (bytes.length <= 2 * half) return undefined;
  const start = encoder.encodeInto(text, new Uint8Array(half)).read;
  let tail = bytes.length - half;
  // The bytes that continue a character begin with the bits 10.
  while ((bytes[tail] ?? 0) >> 6 === 2) tail++;
  const end = text.length - decoder.decode(bytes.subarray(tail)).length;
  return { text: text.slice(0, start) + text.slice(end), start, end };
}
