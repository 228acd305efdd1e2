/** One sparse equation: the sum of each amount times its column's unknown should equal `target`. */
export interface Equation {
  columns: Int32Array;
  amounts: Float64Array;
  target: number;
  importance: number;
}

const ITERATIONS = 100;

/**
 * Weighted ridge regression with a penalty for each column, by conjugate gradients with diagonal scaling.
 * A dense solver would take minutes for each fold at thousands of columns.
 */
export function solveRidge(equations: Equation[], penalties: Float64Array): Float64Array {
  const diagonal = penalties.slice();
  let residual: Float64Array = new Float64Array(penalties.length);
  for (const equation of equations) {
    addRow(diagonal, { ...equation, amounts: equation.amounts.map((amount) => amount ** 2) }, 1);
    addRow(residual, equation, equation.target);
  }
  const scale = (vector: Float64Array): Float64Array => vector.map((value, column) => value / (diagonal[column] ?? 1));

  let solution: Float64Array = new Float64Array(penalties.length);
  let direction = scale(residual);
  let size = dot(residual, direction);
  for (let iteration = 0; iteration < ITERATIONS && size > 1e-12; iteration++) {
    const image = direction.map((value, column) => value * (penalties[column] ?? 0));
    for (const equation of equations) addRow(image, equation, evaluate(equation, direction));
    const step = size / dot(direction, image);
    solution = plus(solution, step, direction);
    residual = plus(residual, -step, image);
    const nextSize = dot(residual, scale(residual));
    direction = plus(scale(residual), nextSize / size, direction);
    size = nextSize;
  }
  return solution;
}

function evaluate({ columns, amounts }: Equation, unknowns: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < columns.length; index++) {
    sum += (unknowns[columns[index] ?? 0] ?? 0) * (amounts[index] ?? 0);
  }
  return sum;
}

function addRow(vector: Float64Array, { columns, amounts, importance }: Equation, factor: number): void {
  for (let index = 0; index < columns.length; index++) {
    const column = columns[index] ?? 0;
    vector[column] = (vector[column] ?? 0) + importance * factor * (amounts[index] ?? 0);
  }
}

function dot(left: Float64Array, right: Float64Array): number {
  return left.reduce((sum, value, index) => sum + value * (right[index] ?? 0), 0);
}

function plus(left: Float64Array, factor: number, right: Float64Array): Float64Array {
  return left.map((value, index) => value + factor * (right[index] ?? 0));
}
