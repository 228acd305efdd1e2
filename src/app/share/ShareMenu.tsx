export function ShareMenu(): null {
  return null;
}
