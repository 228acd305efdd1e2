export function SourcesView(): null {
  return null;
}
