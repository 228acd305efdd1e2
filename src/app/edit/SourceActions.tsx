export function SourceActions(_: { readonly source: string }): null {
  return null;
}
