import fc from 'fast-check';
import { expect, test } from 'vitest';
import { terminalSafe, terminalSafeLine } from './terminal.ts';

test('escapes are spelled out, and ordinary text is left alone', () => {
  expect(terminalSafe('\u001b[2Ja\rb\u009b\u202e')).toBe('\\u001b[2Ja\\u000db\\u009b\\u202e');
  expect(terminalSafe('日本\té 👩‍💻\r\nnext')).toBe('日本\té 👩‍💻\nnext');
});

test('a name cannot start a line of its own', () => {
  expect(terminalSafeLine('a.md\n::error::b')).toBe('a.md ::error::b');
});

test('JSON keeps its meaning', () => {
  const character = fc
    .oneof(fc.nat(0xff), fc.integer({ min: 0x2000, max: 0x206f }))
    .map((code) => String.fromCharCode(code));
  fc.assert(
    fc.property(fc.string({ unit: character }), (text) => {
      const printed = terminalSafe(JSON.stringify(text));
      expect(printed).not.toMatch(/\p{Cc}/u);
      expect(JSON.parse(printed)).toBe(text);
    }),
    { seed: 1 },
  );
});
