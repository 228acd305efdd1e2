import { describePiece } from '../../src/tokens/features.ts';
import { forEachPiece, normalise } from '../../src/tokens/pieces.ts';
import type { Tokenizer } from '../../src/tokens/tokenizer.ts';
import { BASE } from '../../src/tokens/word-features.ts';
import type { CountedText } from './corpus.ts';
import { solveRidge } from './ridge.ts';

const GENERAL_PENALTY = 0.02;
const SPECIFIC_PENALTY = 0.3;
/** A specific feature needs this many texts, and then this much weight, to be kept. */
const MIN_TEXTS = 20;
const MIN_WEIGHT = 0.25;

export interface Example extends CountedText {
  features: Map<string, number>;
}

export function toExample(counted: CountedText, commonCharacters: ReadonlySet<string>): Example {
  const features = new Map<string, number>();
  const text = normalise(counted.text);
  forEachPiece(text, (start, end, kind, before, after) => {
    describePiece({ text: text.slice(start, end), kind, before, after }, commonCharacters, (name, amount = 1) => {
      features.set(name, (features.get(name) ?? 0) + amount);
    });
  });
  return { ...counted, features };
}

/** Fits once to learn which specific features matter, then again on those alone. */
export function fitWeights(examples: Example[], tokenizer: Tokenizer): Map<string, number> {
  const texts = new Map<string, number>();
  for (const { features } of examples) for (const name of features.keys()) texts.set(name, (texts.get(name) ?? 0) + 1);
  texts.delete(BASE);
  const draft = solve(examples, tokenizer, select(texts, MIN_TEXTS));
  return new Map([[BASE, 1], ...solve(examples, tokenizer, select(draft, MIN_WEIGHT))]);
}

function select(evidence: Map<string, number>, threshold: number): string[] {
  const kept = [...evidence].filter(([name, value]) => !isSpecific(name) || Math.abs(value) >= threshold);
  return kept.map(([name]) => name).sort();
}

function isSpecific(name: string): boolean {
  return name.includes(':');
}

function solve(examples: Example[], tokenizer: Tokenizer, names: string[]): Map<string, number> {
  const columnOf = new Map(names.map((name, column) => [name, column]));
  const equations = examples.map(({ features, counts }) => {
    const columns: number[] = [];
    const amounts: number[] = [];
    features.forEach((amount, name) => {
      const column = columnOf.get(name);
      if (column === undefined) return;
      columns.push(column);
      amounts.push(amount);
    });
    return {
      columns: Int32Array.from(columns),
      amounts: Float64Array.from(amounts),
      target: counts[tokenizer] - (features.get(BASE) ?? 0),
      // The variance of a text's error grows with its length.
      importance: 1 / (counts[tokenizer] + 10),
    };
  });
  const penalties = Float64Array.from(names, (name) => (isSpecific(name) ? SPECIFIC_PENALTY : GENERAL_PENALTY));
  const solution = solveRidge(equations, penalties);
  return new Map(names.map((name, column) => [name, Number(solution[column]?.toFixed(3))]));
}
