export function CompareView(): null {
  return null;
}
