import type { Arithmetic, Constant, ScalarType, Value } from './ir.ts';

export const NO_ARGS: readonly Value[] = [];

/** Rounds or wraps a number to what a scalar of this type holds. */
export function narrow(type: ScalarType, value: number): number {
  if (type === 'float') return Math.fround(value);
  if (type === 'bool') return value === 0 ? 0 : 1;
  return type === 'int' ? value | 0 : value >>> 0;
}

export function constant(type: ScalarType, value: number): Constant {
  return { op: 'constant', type, args: NO_ARGS, line: 0, group: 0, value: narrow(type, value) };
}

const floatView = new Float32Array(1);
const bitsView = new Uint32Array(floatView.buffer);

function bitcast(from: ScalarType, to: ScalarType, value: number): number {
  (from === 'float' ? floatView : bitsView)[0] = value;
  return (to === 'float' ? floatView : bitsView)[0];
}

function roundEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

function convert(to: ScalarType, from: ScalarType, value: number): number {
  if (from !== 'float' || to === 'float' || to === 'bool') return value;
  const [lowest, highest] = to === 'int' ? [-(2 ** 31), 2 ** 31 - 1] : [0, 2 ** 32 - 1];
  return Math.min(Math.max(value, lowest), highest);
}

/** Doubles hold over twice a float's digits, so rounding their +, -, *, / and sqrt again gives the float result. */
function exactResult(op: Arithmetic['op'], type: ScalarType, from: ScalarType, a: number, b: number) {
  // prettier-ignore
  switch (op) {
    case 'neg': return -a;
    case 'abs': return Math.abs(a);
    case 'not': return type === 'bool' ? 1 - a : ~a;
    case 'floor': return Math.floor(a);
    case 'ceil': return Math.ceil(a);
    case 'trunc': return Math.trunc(a);
    case 'roundEven': return roundEven(a);
    case 'sqrt': return Math.sqrt(a);
    case 'rsqrt': return 1 / Math.fround(Math.sqrt(a));
    case 'convert': return convert(type, from, a);
    case 'bitcast': return Number.isNaN(a) ? undefined : bitcast(from, type, a);
    case 'add': return a + b;
    case 'sub': return a - b;
    case 'mul': return type === 'float' ? a * b : Math.imul(a, b);
    case 'div': return type !== 'float' && b === 0 ? 0 : a / b;
    case 'rem': return b === 0 ? 0 : a % b;
    case 'min': return b < a ? b : a;
    case 'max': return a < b ? b : a;
    case 'and': return a & b;
    case 'or': return a | b;
    case 'xor': return a ^ b;
    case 'shl': return a << b;
    case 'shr': return type === 'int' ? a >> b : a >>> b;
    case 'eq': return Number(a === b);
    case 'ne': return Number(a !== b);
    case 'lt': return Number(a < b);
    case 'le': return Number(a <= b);
    default: return undefined;
  }
}

function toHalf(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const sign = (bitcast('float', 'uint', value) >>> 16) & 0x8000;
  const magnitude = Math.abs(value);
  if (magnitude >= 65520) return sign | 0x7c00;
  const exponent = Math.max(Math.floor(Math.log2(magnitude)), -14);
  return sign | (((exponent + 14) << 10) + roundEven(magnitude * 2 ** (10 - exponent)));
}

function fromHalf(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25));
}

function approximateResult(op: Arithmetic['op'], type: ScalarType, from: ScalarType, a: number, b: number) {
  // prettier-ignore
  switch (op) {
    case 'exp2': return 2 ** a;
    case 'log2': case 'sin': case 'cos': case 'asin': case 'acos': return Math[op](a);
    case 'pow': case 'atan2': return Math[op](a, b);
    case 'toHalf': return toHalf(a);
    case 'fromHalf': return fromHalf(a);
    case 'bitcast': return bitcast(from, type, a);
    default: return exactResult(op, type, from, a, b);
  }
}

function constantResult(evaluate: typeof exactResult, op: Arithmetic['op'], type: ScalarType, args: readonly Value[]) {
  const first = args[0];
  const last = args[args.length - 1];
  if (first.op !== 'constant' || last.op !== 'constant') return undefined;
  return evaluate(op, type, first.type, first.value, last.value);
}

/** The result of a unary or binary operation on constants, where it is certain to have the generated code's bits. */
export function foldExactly(op: Arithmetic['op'], type: ScalarType, args: readonly Value[]): number | undefined {
  const result = constantResult(exactResult, op, type, args);
  // A JavaScript number cannot carry the payload of a NaN.
  return op === 'bitcast' && Number.isNaN(result) ? undefined : result;
}

/** Folds transcendental functions too, for where a language demands a number at compile time. */
export function foldAlways(op: Arithmetic['op'], type: ScalarType, args: readonly Value[]): number | undefined {
  return constantResult(approximateResult, op, type, args);
}
