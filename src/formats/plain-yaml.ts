// Nearly all frontmatter is a few keys with a line of text or a list each. Starting the YAML library for those is a
// tenth of a report, so they are read here. Anything that could mean more is left to the library.

/** A key at the margin, with the rest of its line and the list items under it. */
const ENTRY = /([a-zA-Z][\w-]{0,99}):(?: +(.+)\n|\n((?:( *)- .+\n)(?:\4- .+\n)*))/y;
/** Tabs, control characters and the characters that some readers take for a line end. */
// oxlint-disable-next-line no-control-regex -- Finding them is its job.
const UNUSUAL = /[\0-\t\v-\x1f\x7f-\xa0\u2028\u2029\ufeff]/;
const QUOTED = /^"[^"\\]*"$|^'[^']*'$/;
/** It starts with a letter or as `<name>` does, so it is no number and no syntax, and it holds no key and no comment. */
const TEXT = /^<?[a-zA-Z](?!.*(?:: | #|[: ]$))/;
const KEYWORD = /^(?:true|false|null)$/i;

function scalarOf(written: string): string | boolean | undefined {
  if (QUOTED.test(written)) return written.slice(1, -1);
  if (written === 'true' || written === 'false') return written === 'true';
  return TEXT.test(written) && !KEYWORD.test(written) ? written : undefined;
}

/** What the YAML library would read; undefined for any text that is not plain enough to be sure of that. */
export function readPlainYaml(yaml: string): Record<string, unknown> | undefined {
  if (yaml === '' || UNUSUAL.test(yaml)) return undefined;
  const data: Record<string, unknown> = {};
  for (ENTRY.lastIndex = 0; ENTRY.lastIndex < yaml.length;) {
    const [, key, line, list = '', indent = ''] = ENTRY.exec(yaml) ?? [];
    if (key === undefined || KEYWORD.test(key)) return undefined;
    const written = line
      ? [line]
      : list
          .slice(0, -1)
          .split('\n')
          .map((item) => item.slice(indent.length + '- '.length));
    const values = written.map(scalarOf);
    if (values.includes(undefined)) return undefined;
    data[key] = line ? values[0] : values;
  }
  return data;
}
