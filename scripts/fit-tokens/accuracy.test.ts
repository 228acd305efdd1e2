import { existsSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import calibration from '../../src/tokens/calibration.json' with { type: 'json' };
import { countTokens } from '../../src/tokens/count.ts';
import { createCounter } from '../../src/tokens/counter.ts';
import { DEFAULT_CORPUS, readCorpus, TOKENIZERS } from './corpus.ts';
import { relativeError, summarise } from './errors.ts';
import { fitWeights, toExamples } from './fit.ts';
import { UNTOUCHED } from './validate.ts';

const { commonCharacters } = calibration;

describe.skipIf(!existsSync(DEFAULT_CORPUS))('on the counted texts', () => {
  let corpus;
  let examples;
  beforeAll(() => {
    corpus = readCorpus(DEFAULT_CORPUS);
    examples = toExamples(corpus, commonCharacters);
  }, 120_000);

  describe.each(TOKENIZERS)('%s', (tokenizer) => {
    const errorOf = (count, texts) =>
      summarise(texts.map((one) => relativeError(count(one.text), one.counts[tokenizer])));
    const counterWithout = (repositories) => {
      const leftOut = corpus.files.filter((file) => repositories.includes(file.repository));
      const sections = leftOut.flatMap((file) => file.sections);
      return { leftOut, count: createCounter(fitWeights(examples, tokenizer, sections), commonCharacters) };
    };

    test('the committed weights are the ones that the features give', () => {
      const fitted = createCounter(fitWeights(examples, tokenizer), commonCharacters);
      const drift = corpus.files.map(({ text }) => relativeError(countTokens(text, tokenizer), fitted(text)));
      expect(Math.max(...drift)).toBeLessThan(0.01);
    });

    test('files of repositories left out of the fit are within 1% and 4%', () => {
      const { leftOut, count } = counterWithout(UNTOUCHED);
      const { median, p95 } = errorOf(count, leftOut);
      expect(median).toBeLessThanOrEqual(0.01);
      expect(p95).toBeLessThanOrEqual(0.04);
    });

    test('each language is within 3% when its repository is left out', () => {
      const { leftOut, count } = counterWithout(['affaan-m/everything-claude-code']);
      for (const language of ['zh', 'ja', 'ko', 'pt', 'tr']) {
        const files = leftOut.filter((file) => file.language === language);
        expect(errorOf(count, files).median, language).toBeLessThanOrEqual(0.03);
      }
    });

    test('every script that was fitted is near the counts recorded from the API', () => {
      const errors = corpus.translations.map((one) =>
        relativeError(countTokens(one.text, tokenizer), one.counts[tokenizer]),
      );
      expect(Math.max(...errors)).toBeLessThan(0.06);
    });
  });
});
