export function Presentation(): null {
  return null;
}
