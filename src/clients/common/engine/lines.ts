const encoder = new TextEncoder();

export const byteLength = (text: string): number => encoder.encode(text).length;

/** The first whole lines that fit both limits, with a byte for each line end between them. */
export function firstLines(
  lines: readonly string[],
  most: { readonly lines: number; readonly bytes?: number },
): string[] {
  let left = (most.bytes ?? Infinity) + 1;
  const kept = lines.slice(0, most.lines);
  const over = kept.findIndex((line) => (left -= byteLength(line) + 1) < 0);
  return over < 0 ? kept : kept.slice(0, over);
}

const MAX_LINE_CHARS = 2000;

/** What a tool for reading shows of a file: its first lines, each of which loses its end if it is very long. */
export function shownLines(text: string, most: Parameters<typeof firstLines>[1]): { lines: string[]; isCut: boolean } {
  const all = text.replace(/\r?\n$/, '').split(/\r?\n/);
  const lines = firstLines(
    all.map((line) => line.slice(0, MAX_LINE_CHARS)),
    most,
  );
  return { lines, isCut: all.some((line, index) => line !== lines[index]) };
}
