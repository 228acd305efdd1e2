export function FixButton(_: { readonly code: string; readonly path: string; readonly line?: number }): null {
  return null;
}
