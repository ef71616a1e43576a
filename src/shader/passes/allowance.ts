/** Counts rewrites down, so that a wrong one can be found by bisection. Every pass asks before it changes anything. */
export class Allowance {
  constructor(private remaining = Infinity) {}

  take(): boolean {
    return this.remaining-- > 0;
  }
}
