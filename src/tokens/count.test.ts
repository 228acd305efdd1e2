import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import calibration from './calibration.json' with { type: 'json' };
import { countTokens } from './count.ts';
import { createCounter } from './counter.ts';

const PROSE = '# Deployment\n\nAlways run the **integration tests** before you merge, and describe the rollback.\n';
const codeUnit = fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code));
const anyText = fc.string({
  unit: fc.oneof(codeUnit, fc.constantFrom(...Array.from(' \n-#`Aaİß😀'), 'the', 'HTTP', 'constructor', '__proto__')),
  maxLength: 60,
  size: 'max',
});

test('English costs far more on the current tokenizer, and Chinese the same', () => {
  const ratio = (text) => countTokens(text, 'current') / countTokens(text, 'older');
  expect(ratio(PROSE)).toBeGreaterThan(1.25);
  expect(ratio('合并之前请先运行全部测试。'.repeat(20))).toBeCloseTo(1, 1);
});

describe.each(['older', 'current'] as const)('%s', (tokenizer) => {
  const count = (text) => countTokens(text, tokenizer);

  test('only the empty text is free', () => {
    expect(['', ' ', '\n', 'a'].map(count)).toEqual([0, 1, 1, 1]);
  });

  test("tiktoken's special tokens are ordinary text", () => {
    expect(count('<|endoftext|>')).toBeGreaterThan(3);
  });

  test('line ends and decomposed accents change nothing', () => {
    const text = `${PROSE}\nConfiguração, 한국어, ガイド\n`.repeat(10);
    expect(count(text.replaceAll('\n', '\r\n'))).toBe(count(text));
    expect(count(text.normalize('NFD'))).toBe(count(text));
  });

  test('any text, lone surrogates included, gets a whole count that does not depend on earlier texts', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const fresh = createCounter(calibration.weights[tokenizer], calibration.commonCharacters);
        expect(count(text)).toBe(fresh(text));
        expect(Number.isInteger(count(text))).toBe(true);
        expect(count(text)).toBeLessThanOrEqual(6 * text.length);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('paragraphs add up', () => {
    fc.assert(
      fc.property(anyText, anyText, (left, right) => {
        const [first, second] = [`${left}.\n\n`, `# ${right}`];
        expect(Math.abs(count(first + second) - count(first) - count(second))).toBeLessThanOrEqual(2);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test.each(['a', 'Ab', ' ', '\n', '=', '7', '漢', 'の', '😀', '\u0301\u0316'])(
    'a megabyte of %j costs ten times a tenth of it',
    (unit) => {
      expect(count(unit.repeat(1_000_000)) / count(unit.repeat(100_000))).toBeCloseTo(10, 1);
    },
  );
});
