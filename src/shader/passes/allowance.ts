/** Counts rewrites, so that a wrong one can be found by bisection. Every pass asks before it changes anything. */
export class Allowance {
  count = 0;
  last: string | undefined;

  constructor(private readonly limit = Infinity) {}

  take(rewrite: string): boolean {
    if (this.count >= this.limit) return false;
    this.count++;
    this.last = rewrite;
    return true;
  }
}
