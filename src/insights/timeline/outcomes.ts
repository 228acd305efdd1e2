/** How many skills of a list, or of a compaction, met one fate. */
export function countOutcome<Outcome extends string>(
  skills: readonly { readonly outcome: Outcome }[],
  wanted: NoInfer<Outcome>,
): number {
  return skills.filter(({ outcome }) => outcome === wanted).length;
}
