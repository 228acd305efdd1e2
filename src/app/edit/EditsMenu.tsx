export function EditsMenu(): null {
  return null;
}
