export function LessonPanel(): null {
  return null;
}
