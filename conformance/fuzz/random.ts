import { createHash } from 'node:crypto';
import { randomLcg } from 'd3';

export class Random {
  private readonly next: () => number;

  constructor(seed: number) {
    // Neighbouring seeds would start alike without the hash.
    this.next = randomLcg(createHash('sha256').update(String(seed)).digest().readUInt32BE() / 2 ** 32);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** Both ends included. */
  int(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)] as T;
  }

  /** Each item with the given probability. */
  some<T>(items: readonly T[], probability: number): T[] {
    return items.filter(() => this.chance(probability));
  }

  times<T>(min: number, max: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.int(min, max) }, (_, index) => make(index));
  }
}
