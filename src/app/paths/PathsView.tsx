export function PathsView(): null {
  return null;
}
