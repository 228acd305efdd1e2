export function PresentButton(): null {
  return null;
}
