export function FindingsCount(): null {
  return null;
}
