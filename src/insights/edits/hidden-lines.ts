// A file with secrets is edited as it is shown, with them hidden. Its patch is made of the lines between those,
// so it fits the real file and neither shows nor overwrites a secret.

/** A run of lines without a secret, before and after an edit. */
export interface Stretch {
  readonly before: readonly string[];
  readonly after: readonly string[];
}

const splitLines = (text: string): string[] => text.split(/(?<=\n)/);

/** The lines, as shown, in which something is hidden; undefined where the two texts do not line up. */
export function hiddenLines(whole: string, shown: string): string[] | undefined {
  const [real, lines] = [splitLines(whole), splitLines(shown)];
  return real.length === lines.length ? lines.filter((line, index) => line !== real[index]) : undefined;
}

function splitAt(hidden: ReadonlySet<string>, text: string): { cuts: string; runs: string[][] } {
  const runs: string[][] = [[]];
  let cuts = '';
  for (const line of splitLines(text)) {
    if (hidden.has(line)) cuts += line;
    if (hidden.has(line)) runs.push([]);
    else runs.at(-1)?.push(line);
  }
  return { cuts, runs };
}

/**
 * What lies around the hidden lines; undefined if the edit touches one. Git places a change by the line after it,
 * so the line above a hidden one has to stay too.
 */
export function stretchesAround(hidden: readonly string[], shown: string, edited: string): Stretch[] | undefined {
  const [was, is] = [splitAt(new Set(hidden), shown), splitAt(new Set(hidden), edited)];
  const stretches = was.runs.map((before, index) => ({ before, after: is.runs[index] ?? [] }));
  const canBePlaced = ({ before, after }: Stretch, index: number): boolean =>
    before.at(-1) === after.at(-1) || (index === stretches.length - 1 && before.length > 0);
  return was.cuts === is.cuts && stretches.every(canBePlaced) ? stretches : undefined;
}
