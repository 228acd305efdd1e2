export function FindingsView(): null {
  return null;
}
