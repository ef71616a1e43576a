import { compute, perform, Slot } from './code.ts';
import { signed, unsigned, VALUE_TYPE } from './encoding.ts';

const { i32: TYPE, i64: WIDE } = VALUE_TYPE;

/** The alignment hint and constant offset of a memory access. */
export function access(opcode: readonly number[], offset: number): number[] {
  return [...opcode, 0, ...unsigned(offset)];
}

export type Int = I32 | number;

/** A 32-bit integer, an address, or a condition (not zero is true). Signed, unless the name ends in U. */
export class I32 {
  static readonly type = TYPE;

  constructor(readonly slot: Slot) {}

  static of(value: Int): I32 {
    return typeof value === 'number' ? new I32(new Slot(TYPE, undefined, [0x41, ...signed(value)])) : value;
  }

  static load(address: Int, offset = 0, bytes: 1 | 2 | 4 = 4): I32 {
    const opcode = { 1: 0x2d, 2: 0x2f, 4: 0x28 }[bytes];
    return new I32(compute(TYPE, access([opcode], offset), I32.of(address).slot));
  }

  store(address: Int, offset = 0): void {
    perform(access([0x36], offset), I32.of(address).slot, this.slot);
  }

  private with(opcode: number, other: Int): I32 {
    return new I32(compute(TYPE, [opcode], this.slot, I32.of(other).slot));
  }

  add(other: Int): I32 {
    return other === 0 ? this : this.with(0x6a, other);
  }
  sub(other: Int): I32 {
    return this.with(0x6b, other);
  }
  mul(other: Int): I32 {
    return other === 1 ? this : this.with(0x6c, other);
  }
  /** Traps on zero and on overflow. */
  div(other: Int): I32 {
    return this.with(0x6d, other);
  }
  /** Traps on zero. */
  divU(other: Int): I32 {
    return this.with(0x6e, other);
  }
  and(other: Int): I32 {
    return this.with(0x71, other);
  }
  or(other: Int): I32 {
    return this.with(0x72, other);
  }
  xor(other: Int): I32 {
    return this.with(0x73, other);
  }
  shl(count: Int): I32 {
    return count === 0 ? this : this.with(0x74, count);
  }
  shr(count: Int): I32 {
    return this.with(0x75, count);
  }
  shrU(count: Int): I32 {
    return count === 0 ? this : this.with(0x76, count);
  }
  eq(other: Int): I32 {
    return this.with(0x46, other);
  }
  ne(other: Int): I32 {
    return this.with(0x47, other);
  }
  lt(other: Int): I32 {
    return this.with(0x48, other);
  }
  ltU(other: Int): I32 {
    return this.with(0x49, other);
  }
  gt(other: Int): I32 {
    return this.with(0x4a, other);
  }
  le(other: Int): I32 {
    return this.with(0x4c, other);
  }
  ge(other: Int): I32 {
    return this.with(0x4e, other);
  }
  isZero(): I32 {
    return new I32(compute(TYPE, [0x45], this.slot));
  }
  countOnes(): I32 {
    return new I32(compute(TYPE, [0x69], this.slot));
  }
  min(other: Int): I32 {
    return this.lt(other).choose(this, I32.of(other));
  }
  minU(other: Int): I32 {
    return this.ltU(other).choose(this, I32.of(other));
  }
  max(other: Int): I32 {
    return this.gt(other).choose(this, I32.of(other));
  }
  wide(): I64 {
    return new I64(compute(WIDE, [0xac], this.slot));
  }
  choose<T extends Typed>(whenTrue: T, whenFalse: T): T {
    return like(whenTrue, compute(whenTrue.slot.type, [0x1b], whenTrue.slot, whenFalse.slot, this.slot));
  }
}

/** A signed 64-bit integer, for products of 32-bit ones. */
export class I64 {
  constructor(readonly slot: Slot) {}

  add(other: I64): I64 {
    return new I64(compute(WIDE, [0x7c], this.slot, other.slot));
  }
  sub(other: I64): I64 {
    return new I64(compute(WIDE, [0x7d], this.slot, other.slot));
  }
  mul(other: I64): I64 {
    return new I64(compute(WIDE, [0x7e], this.slot, other.slot));
  }
  shr(count: number): I64 {
    return new I64(compute(WIDE, [0x87], this.slot, wideLiteral(count)));
  }
  lt(limit: number): I32 {
    return new I32(compute(TYPE, [0x53], this.slot, wideLiteral(limit)));
  }
  gt(limit: number): I32 {
    return new I32(compute(TYPE, [0x55], this.slot, wideLiteral(limit)));
  }
  /** The nearest value within ±`limit`. */
  saturate(limit: number): I32 {
    const low = new I32(compute(TYPE, [0xa7], this.slot));
    return this.gt(limit).choose(I32.of(limit), this.lt(-limit).choose(I32.of(-limit), low));
  }
}

function wideLiteral(value: number): Slot {
  return new Slot(WIDE, undefined, [0x42, ...signed(value)]);
}

export interface Typed {
  readonly slot: Slot;
}

/** Wraps a slot in the same class as `model`. */
export function like<T extends Typed>(model: T, slot: Slot): T {
  return new (model.constructor as new (slot: Slot) => T)(slot);
}

export function copyBytes(to: I32, from: I32, length: Int): void {
  perform([0xfc, 0x0a, 0, 0], to.slot, from.slot, I32.of(length).slot);
}

export function zeroBytes(to: I32, length: Int): void {
  perform([0xfc, 0x0b, 0], to.slot, I32.of(0).slot, I32.of(length).slot);
}
