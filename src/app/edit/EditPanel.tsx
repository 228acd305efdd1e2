export function EditPanel(): null {
  return null;
}
