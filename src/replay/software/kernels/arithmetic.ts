import type { Arithmetic, Constant, ScalarType } from '../../../shader/ir.ts';
import * as maths from '../../../wasm/maths.ts';
import type { I32 } from '../../../wasm/scalars.ts';
import { F4, I4 } from '../../../wasm/vectors.ts';

/* The meaning of the IR's operations. Every value is four lanes of bits, and a bool is a mask. */

type Operations<T, Result> = Partial<Record<Arithmetic['op'], (a: T, b: T) => Result>>;

const FLOAT: Operations<F4, F4 | I4> = {
  neg: (a) => a.neg(),
  abs: (a) => a.abs(),
  floor: (a) => a.floor(),
  ceil: (a) => a.ceil(),
  trunc: (a) => a.trunc(),
  roundEven: (a) => a.roundEven(),
  sqrt: (a) => a.sqrt(),
  rsqrt: (a) => F4.of(1).div(a.sqrt()),
  exp2: maths.exp2,
  log2: maths.log2,
  sin: maths.sin,
  cos: maths.cos,
  asin: maths.asin,
  acos: maths.acos,
  ddx: (a) => a.shuffle([1, 1, 3, 3]).sub(a.shuffle([0, 0, 2, 2])),
  ddy: (a) => a.shuffle([2, 3, 2, 3]).sub(a.shuffle([0, 1, 0, 1])),
  bitcast: maths.canonical,
  toHalf: maths.toHalf,
  add: (a, b) => a.add(b),
  sub: (a, b) => a.sub(b),
  mul: (a, b) => a.mul(b),
  div: (a, b) => a.div(b),
  min: (a, b) => a.min(b),
  max: (a, b) => a.max(b),
  pow: maths.pow,
  atan2: maths.atan2,
  eq: (a, b) => a.eq(b),
  ne: (a, b) => a.ne(b),
  lt: (a, b) => a.lt(b),
  le: (a, b) => a.le(b),
};

const BITS: Operations<I4, I4> = {
  neg: (a) => a.neg(),
  not: (a) => a.not(),
  bitcast: (a) => a,
  fromHalf: (a) => maths.fromHalf(a).bits(),
  add: (a, b) => a.add(b),
  sub: (a, b) => a.sub(b),
  mul: (a, b) => a.mul(b),
  and: (a, b) => a.and(b),
  or: (a, b) => a.or(b),
  xor: (a, b) => a.xor(b),
  shl: (a, b) => byLane(a, b, (x, y) => x.shl(y)),
  eq: (a, b) => a.eq(b),
  ne: (a, b) => a.ne(b),
};

const SIGNED: Operations<I4, I4> = {
  ...BITS,
  abs: (a) => a.abs(),
  div: divide,
  rem: (a, b) => remainder(a, b, divide(a, b)),
  min: (a, b) => a.min(b),
  max: (a, b) => a.max(b),
  shr: (a, b) => byLane(a, b, (x, y) => x.shr(y)),
  lt: (a, b) => a.lt(b),
  le: (a, b) => a.le(b),
};

const UNSIGNED: Operations<I4, I4> = {
  ...BITS,
  abs: (a) => a,
  div: divideU,
  rem: (a, b) => remainder(a, b, divideU(a, b)),
  min: (a, b) => a.minU(b),
  max: (a, b) => a.maxU(b),
  shr: (a, b) => byLane(a, b, (x, y) => x.shrU(y)),
  lt: (a, b) => a.ltU(b),
  le: (a, b) => a.leU(b),
};

export function constantOf({ type, value }: Constant): I4 {
  return type === 'float' ? F4.of(value).bits() : I4.of(type === 'bool' ? -value : value);
}

export function arithmetic({ op, type, args }: Arithmetic, [a, b, c]: readonly I4[]): I4 {
  const from = args[0].type;
  if (op === 'select') return a.select(b, c);
  if (op === 'convert') return convert(a, from, type);
  if ((op === 'shl' || op === 'shr') && args[1].op === 'constant') {
    const count = args[1].value & 31;
    return op === 'shl' ? a.shl(count) : from === 'int' ? a.shr(count) : a.shrU(count);
  }
  const result =
    from === 'float' ? FLOAT[op]?.(a.asFloat(), b?.asFloat()) : (from === 'int' ? SIGNED : UNSIGNED)[op]?.(a, b);
  if (!result) throw new Error(`The shader IR has no ${op} on ${from}`);
  return result instanceof F4 ? result.bits() : result;
}

function convert(value: I4, from: ScalarType, to: ScalarType): I4 {
  if (from === to) return value;
  if (to === 'bool') return from === 'float' ? value.asFloat().ne(0) : value.ne(0);
  if (from === 'bool') return value.and(to === 'float' ? F4.of(1).bits() : 1);
  if (to === 'float') return (from === 'int' ? value.toFloat() : value.toFloatU()).bits();
  if (from === 'float') return to === 'int' ? value.asFloat().toInt() : value.asFloat().toIntU();
  return value;
}

function byLane(a: I4, b: I4, operation: (x: I32, y: I32) => I32): I4 {
  return I4.fromLanes([0, 1, 2, 3].map((lane) => operation(a.lane(lane), b.lane(lane))));
}

function divideU(a: I4, b: I4): I4 {
  return byLane(a, b.maxU(1), (x, y) => x.divU(y)).andNot(b.eq(0));
}

/** By magnitudes, so that the lowest integer over -1 wraps and does not trap. */
function divide(a: I4, b: I4): I4 {
  const negative = a.xor(b).shr(31);
  return divideU(a.abs(), b.abs()).xor(negative).sub(negative);
}

function remainder(a: I4, b: I4, quotient: I4): I4 {
  return a.sub(quotient.mul(b)).andNot(b.eq(0));
}
