/** Puts the arguments into a skill's body, or after it where it has no place for them. */
export function withArguments(body: string, args: string, names: readonly string[]): string {
  const words = splitArguments(args);
  const named = names.map((name) => name.replace(/\W/g, '\\$&')).join('|') || '(?!)';
  const placeholder = new RegExp(
    `(\\\\?)\\$(?:(${named})(?![\\[\\w])|ARGUMENTS\\[(\\d+)\\]|(\\d+)(?!\\w|\\.\\d)|ARGUMENTS)`,
    'g',
  );
  let isUsed = false;
  const text = body.replace(placeholder, (whole, escape: string, name?: string, bracketed?: string, bare?: string) => {
    if (escape) return whole.slice(1);
    const index = bracketed ?? bare;
    const value =
      name !== undefined ? (words[names.indexOf(name)] ?? '') : index === undefined ? args : words[Number(index)];
    isUsed ||= value !== undefined;
    return value ?? whole;
  });
  return isUsed || args === '' ? text : `${text}\n\nARGUMENTS: ${args}`;
}

/** Quotes group words, as in a shell, but nothing else has a meaning. */
function splitArguments(args: string): string[] {
  const words = args.match(/(?:[^\s'"]|'[^']*'|"[^"]*"|['"])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
}
