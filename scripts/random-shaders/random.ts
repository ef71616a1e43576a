import { createHash } from 'node:crypto';

/** Choices that depend on the seed alone. */
export class Random {
  private count = 0;

  constructor(private readonly seed: number) {}

  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number {
    return createHash('sha1').update(`${this.seed} ${this.count++}`).digest().readUInt32LE() % limit;
  }

  between(least: number, greatest: number): number {
    return least + this.below(greatest - least + 1);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  several<T>(least: number, most: number, make: () => T): T[] {
    return Array.from({ length: this.between(least, most) }, make);
  }
}
