/** A rectangle as part of a path. One path draws thousands of them faster than as many elements. */
export function boxPath(x: number, y: number, width: number, height: number): string {
  const round = (length: number): number => Math.round(length * 100) / 100;
  return `M${round(x)} ${round(y)}h${round(width)}v${round(height)}h${round(-width)}z`;
}
