// In every sentence that is meant for people, backticks mark paths and names. Nothing else is markup.

/** Marks a name. A backtick in it would end the mark. */
export function code(name: string): string {
  return `\`${name.replaceAll('`', "'")}\``;
}

/** For a place that cannot set a name apart, such as a tooltip. */
export function withoutMarks(sentence: string): string {
  return sentence.replaceAll('`', '');
}
