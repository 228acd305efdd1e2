export function partMonth(rentCents: number, days: number, daysInMonth: number) {
  return Math.round((rentCents * days) / daysInMonth);
}
