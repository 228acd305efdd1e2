import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readPlainYaml } from './plain-yaml.ts';

test('ordinary frontmatter needs no library', () => {
  expect(
    readPlainYaml('name: a-b\ndescription: Use it, "now".\nhidden: true\npaths:\n  - "**/*.ts"\n  - src\n'),
  ).toEqual({
    name: 'a-b',
    description: 'Use it, "now".',
    hidden: true,
    paths: ['**/*.ts', 'src'],
  });
});

test('whatever it reads, the library reads the same', () => {
  const marks = ' :#"\'-*&!|<>[]{},%@`\\?~\t\r\n\u00a0\u3000é'.split('');
  const part = fc.oneof(fc.constantFrom('a', 'be', 'true', 'True', 'null', '1', '.5'), fc.constantFrom(...marks));
  const value = fc
    .tuple(fc.constantFrom('', '', '', '"', "'"), fc.constantFrom('a', 'a', ''), fc.array(part, { maxLength: 3 }))
    .map(([quote, first, parts]) => quote + first + parts.join('') + quote);
  const item = fc.tuple(fc.constantFrom('  - ', '  - ', '  - ', '- ', '   - '), value).map((parts) => parts.join(''));
  const entry = fc.tuple(
    fc.constantFrom('name', 'paths', 'a-b', 'True', 'constructor'),
    fc.oneof(
      value.map((text) => `: ${text}\n`),
      fc.array(item, { maxLength: 2 }).map((items) => `:\n${items.map((line) => `${line}\n`).join('')}`),
    ),
  );
  let read = 0;
  fc.assert(
    fc.property(fc.array(entry, { minLength: 1, maxLength: 2 }), (entries) => {
      const yaml = entries.flat().join('');
      const plain = readPlainYaml(yaml);
      if (!plain) return;
      read++;
      expect(Object.entries(plain)).toEqual(Object.entries(parse(yaml, { uniqueKeys: false, merge: true })));
    }),
    { seed: 1, numRuns: 4000 },
  );
  expect(read).toBeGreaterThan(400);
});
