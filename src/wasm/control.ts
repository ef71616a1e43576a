import { compute, current, perform, type Slot } from './code.ts';
import { unsigned } from './encoding.ts';
import { I32, like, type Int, type Typed } from './scalars.ts';

export class Variable<T extends Typed> {
  private readonly slot: Slot;

  constructor(private readonly initial: T) {
    this.slot = current().slot(initial.slot.type);
    this.set(initial);
  }

  get(): T {
    return like(this.initial, compute(this.slot.type, [], this.slot));
  }

  set(value: T): void {
    current().add([], [value.slot], [this.slot]);
  }

  update(change: (value: T) => T): void {
    this.set(change(this.get()));
  }
}

/** The end of a block, or the start of a loop. */
export class Target {
  private readonly depth = current().depth;

  jump(): void {
    perform([0x0c, ...unsigned(current().depth - this.depth)]);
  }

  jumpIf(condition: I32): void {
    perform([0x0d, ...unsigned(current().depth - this.depth)], condition.slot);
  }
}

export function block(body: (end: Target) => void): void {
  current().nest('block', [], () => body(new Target()));
}

/** Runs once, unless the body jumps back to `again`. */
export function loop(body: (again: Target) => void): void {
  current().nest('loop', [], () => body(new Target()));
}

export function when(condition: I32, body: () => void, otherwise?: () => void): void {
  current().nest('if', [condition.slot], body, otherwise);
}

/** Runs one of two bodies, and gives its results. `zeros` stands for their number and types. */
export function either<T extends Typed>(condition: I32, zeros: readonly T[], a: () => T[], b: () => T[]): T[] {
  const results = zeros.map((zero) => new Variable(zero));
  const keep = (body: () => T[]) => () => body().forEach((value, i) => results[i].set(value));
  when(condition, keep(a), keep(b));
  return results.map((result) => result.get());
}

/** Counts from `from` up to but not including `to`, compared as unsigned. `next` ends one turn early. */
export function count(from: Int, to: Int, step: Int, body: (index: I32, next: Target) => void): void {
  const counter = new Variable(I32.of(from));
  when(I32.of(from).ltU(to), () =>
    loop((again) => {
      const index = counter.get();
      block((next) => body(index, next));
      const following = index.add(step);
      counter.set(following);
      again.jumpIf(following.ltU(to));
    }),
  );
}
