import { compute, perform, Slot } from './code.ts';
import { simd, VALUE_TYPE } from './encoding.ts';
import { access, I32, like, type I64, type Int } from './scalars.ts';

const { v128: TYPE, i32: SCALAR } = VALUE_TYPE;
const OPCODES = Array.from({ length: 256 }, (_, opcode) => simd(opcode));
const literalWords = new Int32Array(4);
const literalFloats = new Float32Array(literalWords.buffer);
const literalBytes = new Uint8Array(literalWords.buffer);

function literal(view: Int32Array | Float32Array, lanes: number | readonly number[]): Slot {
  if (typeof lanes === 'number') view.fill(lanes);
  else view.set(lanes);
  const code = [0xfd, 12];
  for (let i = 0; i < 16; i++) code.push(literalBytes[i]);
  return new Slot(TYPE, undefined, code);
}

function loaded(opcode: number, address: Int, offset: number): Slot {
  return compute(TYPE, access(OPCODES[opcode], offset), I32.of(address).slot);
}

export type Four<T> = [T, T, T, T];

/** What vectors of four 32-bit lanes have in common. */
abstract class Vector {
  static readonly type = TYPE;

  constructor(readonly slot: Slot) {}

  store(address: Int, offset = 0): void {
    perform(access(OPCODES[11], offset), I32.of(address).slot, this.slot);
  }
  storeLane(lane: number, address: Int, offset = 0): void {
    perform([...access(OPCODES[90], offset), lane], I32.of(address).slot, this.slot);
  }
  /** Stores lanes 0 and 1, or lanes 2 and 3. */
  storeHalf(half: 0 | 1, address: Int, offset = 0): void {
    perform([...access(OPCODES[91], offset), half], I32.of(address).slot, this.slot);
  }
  /** Lanes 4 to 7 are those of `other`. */
  shuffle(lanes: Readonly<Four<number>>, other: this = this): this {
    const code = [0xfd, 13];
    for (const lane of lanes) code.push(4 * lane, 4 * lane + 1, 4 * lane + 2, 4 * lane + 3);
    return like(this, compute(TYPE, code, this.slot, other.slot));
  }
  broadcast(lane: number): this {
    return this.shuffle([lane, lane, lane, lane]);
  }
  protected unary(opcode: number): this {
    return like(this, compute(TYPE, OPCODES[opcode], this.slot));
  }
}

export type Ints = I4 | number;

/** Four integers, or a mask whose lanes are all ones or all zeros. Signed, unless the name ends in U. */
export class I4 extends Vector {
  static of(value: Ints | readonly number[]): I4 {
    return value instanceof I4 ? value : new I4(literal(literalWords, value));
  }
  static splat(value: I32): I4 {
    return new I4(compute(TYPE, OPCODES[17], value.slot));
  }
  static fromLanes([first, ...rest]: readonly I32[]): I4 {
    return rest.reduce((vector, value, i) => vector.withLane(i + 1, value), I4.splat(first));
  }
  static load(address: Int, offset = 0): I4 {
    return new I4(loaded(0, address, offset));
  }
  static loadSplat(address: Int, offset = 0): I4 {
    return new I4(loaded(9, address, offset));
  }
  /** Four unsigned integers of the given size that lie side by side. */
  static loadWidened(address: Int, bytes: 1 | 2 | 4): I4 {
    if (bytes === 1) return new I4(loaded(2, address, 0)).unary(169);
    return new I4(loaded(bytes === 2 ? 4 : 0, address, 0));
  }
  /** Two words from each of two addresses. */
  static loadHalves(low: I32, high: I32, offset = 0): I4 {
    return new I4(compute(TYPE, [...access(OPCODES[87], offset), 1], high.slot, loaded(93, low, offset)));
  }
  /** One word from each of four addresses. */
  static gather(addresses: readonly I32[], offset = 0): I4 {
    let slot = loaded(92, addresses[0], offset);
    for (const lane of [1, 2, 3]) {
      slot = compute(TYPE, [...access(OPCODES[86], offset), lane], addresses[lane].slot, slot);
    }
    return new I4(slot);
  }

  private with(opcode: number, other: Ints): I4 {
    return new I4(compute(TYPE, OPCODES[opcode], this.slot, I4.of(other).slot));
  }
  private shifted(opcode: number, count: Int): I4 {
    return count === 0 ? this : new I4(compute(TYPE, OPCODES[opcode], this.slot, I32.of(count).slot));
  }

  add(other: Ints): I4 {
    return other === 0 ? this : this.with(174, other);
  }
  sub(other: Ints): I4 {
    return this.with(177, other);
  }
  mul(other: Ints): I4 {
    return this.with(181, other);
  }
  neg(): I4 {
    return this.unary(161);
  }
  abs(): I4 {
    return this.unary(160);
  }
  min(other: Ints): I4 {
    return this.with(182, other);
  }
  minU(other: Ints): I4 {
    return this.with(183, other);
  }
  max(other: Ints): I4 {
    return this.with(184, other);
  }
  maxU(other: Ints): I4 {
    return this.with(185, other);
  }
  not(): I4 {
    return this.unary(77);
  }
  and(other: Ints): I4 {
    return this.with(78, other);
  }
  andNot(other: Ints): I4 {
    return this.with(79, other);
  }
  or(other: Ints): I4 {
    return this.with(80, other);
  }
  xor(other: Ints): I4 {
    return this.with(81, other);
  }
  shl(count: Int): I4 {
    return this.shifted(171, count);
  }
  shr(count: Int): I4 {
    return this.shifted(172, count);
  }
  shrU(count: Int): I4 {
    return this.shifted(173, count);
  }
  eq(other: Ints): I4 {
    return this.with(55, other);
  }
  ne(other: Ints): I4 {
    return this.with(56, other);
  }
  lt(other: Ints): I4 {
    return this.with(57, other);
  }
  ltU(other: Ints): I4 {
    return this.with(58, other);
  }
  gt(other: Ints): I4 {
    return this.with(59, other);
  }
  le(other: Ints): I4 {
    return this.with(61, other);
  }
  leU(other: Ints): I4 {
    return this.with(62, other);
  }

  /* These treat each lane as a pair of 16-bit numbers. */
  addPairs(other: Ints): I4 {
    return this.with(142, other);
  }
  subPairs(other: Ints): I4 {
    return this.with(145, other);
  }
  /** Multiplies by fractions of 32768, rounding. */
  scalePairs(fractions: I4): I4 {
    return this.with(130, fractions);
  }

  /** Bit by bit: `whenSet` where this mask has ones. */
  select<T extends Vector>(whenSet: T, whenClear: T): T {
    return like(whenSet, compute(TYPE, OPCODES[82], whenSet.slot, whenClear.slot, this.slot));
  }
  any(): I32 {
    return new I32(compute(SCALAR, OPCODES[83], this.slot));
  }
  all(): I32 {
    return new I32(compute(SCALAR, OPCODES[163], this.slot));
  }
  /** The sign of lane n as bit n. */
  signBits(): I32 {
    return new I32(compute(SCALAR, OPCODES[164], this.slot));
  }
  lane(lane: number): I32 {
    return new I32(compute(SCALAR, [0xfd, 27, lane], this.slot));
  }
  lanes(): Four<I32> {
    return [this.lane(0), this.lane(1), this.lane(2), this.lane(3)];
  }
  withLane(lane: number, value: I32): I4 {
    return new I4(compute(TYPE, [0xfd, 28, lane], this.slot, value.slot));
  }
  toFloat(): F4 {
    return new F4(compute(TYPE, OPCODES[250], this.slot));
  }
  toFloatU(): F4 {
    return new F4(compute(TYPE, OPCODES[251], this.slot));
  }
  /** The same bits. */
  asFloat(): F4 {
    return new F4(this.slot);
  }
}

export type Floats = F4 | number;

export class F4 extends Vector {
  static of(value: Floats | readonly number[]): F4 {
    return value instanceof F4 ? value : new F4(literal(literalFloats, value));
  }
  static splatWide(value: I64): F4 {
    return new F4(compute(TYPE, [0xb4, ...OPCODES[19]], value.slot));
  }
  static load(address: Int, offset = 0): F4 {
    return I4.load(address, offset).asFloat();
  }
  static loadSplat(address: Int, offset = 0): F4 {
    return I4.loadSplat(address, offset).asFloat();
  }

  private with(opcode: number, other: Floats): F4 {
    return new F4(compute(TYPE, OPCODES[opcode], this.slot, F4.of(other).slot));
  }

  add(other: Floats): F4 {
    return this.with(228, other);
  }
  sub(other: Floats): F4 {
    return this.with(229, other);
  }
  mul(other: Floats): F4 {
    return this.with(230, other);
  }
  div(other: Floats): F4 {
    return this.with(231, other);
  }
  /** Gives `this` if either is NaN. */
  min(other: Floats): F4 {
    return this.with(234, other);
  }
  /** Gives `this` if either is NaN. */
  max(other: Floats): F4 {
    return this.with(235, other);
  }
  neg(): F4 {
    return this.unary(225);
  }
  abs(): F4 {
    return this.unary(224);
  }
  sqrt(): F4 {
    return this.unary(227);
  }
  ceil(): F4 {
    return this.unary(103);
  }
  floor(): F4 {
    return this.unary(104);
  }
  trunc(): F4 {
    return this.unary(105);
  }
  roundEven(): F4 {
    return this.unary(106);
  }
  eq(other: Floats): I4 {
    return this.with(65, other).bits();
  }
  ne(other: Floats): I4 {
    return this.with(66, other).bits();
  }
  lt(other: Floats): I4 {
    return this.with(67, other).bits();
  }
  gt(other: Floats): I4 {
    return this.with(68, other).bits();
  }
  le(other: Floats): I4 {
    return this.with(69, other).bits();
  }
  ge(other: Floats): I4 {
    return this.with(70, other).bits();
  }
  /** Truncates and saturates; NaN gives 0. */
  toInt(): I4 {
    return this.unary(248).bits();
  }
  toIntU(): I4 {
    return this.unary(249).bits();
  }
  bits(): I4 {
    return new I4(this.slot);
  }
}

export function transpose<T extends Vector>([a, b, c, d]: readonly T[]): Four<T> {
  const [abLow, cdLow] = [a.shuffle([0, 4, 1, 5], b), c.shuffle([0, 4, 1, 5], d)];
  const [abHigh, cdHigh] = [a.shuffle([2, 6, 3, 7], b), c.shuffle([2, 6, 3, 7], d)];
  return [
    abLow.shuffle([0, 1, 4, 5], cdLow),
    abLow.shuffle([2, 3, 6, 7], cdLow),
    abHigh.shuffle([0, 1, 4, 5], cdHigh),
    abHigh.shuffle([2, 3, 6, 7], cdHigh),
  ];
}

/** From a vector per word of four records, of 1, 2 or 4 words, to those records as they lie in memory. */
export function interleave(words: readonly I4[]): readonly I4[] {
  if (words.length === 2) return [words[0].shuffle([0, 4, 1, 5], words[1]), words[0].shuffle([2, 6, 3, 7], words[1])];
  return words.length === 1 ? words : transpose(words);
}

/** Reads 1, 2 or 4 consecutive words at each of four addresses, and gives one vector per word. */
export function gatherWords(addresses: readonly I32[], words: number): I4[] {
  if (words === 1) return [I4.gather(addresses)];
  if (words > 2) return transpose(addresses.map((address) => I4.load(address)));
  const [low, high] = [I4.loadHalves(addresses[0], addresses[1]), I4.loadHalves(addresses[2], addresses[3])];
  return [low.shuffle([0, 2, 4, 6], high), low.shuffle([1, 3, 5, 7], high)];
}
