/** The angle, exponential, common, geometric, relational, packing and derivative functions. */
import type { BinaryOp, ScalarType, UnaryOp } from '../../ir.ts';
import type { Vector, VectorMath } from '../../vector-math.ts';
import { overloads, type BuiltinFunction, type Formula } from './overloads.ts';

const V300 = { version: 300 } as const;
const VECTORS_ONLY = { smallest: 2 } as const;

function unary(op: UnaryOp, type?: ScalarType): Formula {
  return (m, x) => m.unary(op, x, type);
}

const exp = (m: VectorMath, x: Vector) => m.unary('exp2', m.mul(x, Math.LOG2E));
const log = (m: VectorMath, x: Vector) => m.mul(m.unary('log2', x), Math.LN2);
const length = (m: VectorMath, x: Vector) => (x.length === 1 ? m.unary('abs', x) : m.unary('sqrt', m.dot(x, x)));

/** Beyond this, repeated squaring saves little over the general form. */
const LARGEST_MULTIPLIED_POWER = 16;

function integerPower(m: VectorMath, x: Vector, exponent: number): Vector {
  if (exponent === 1) return x;
  const root = integerPower(m, x, exponent >> 1);
  const square = m.mul(root, root);
  return exponent % 2 === 0 ? square : m.mul(square, x);
}

const pow: Formula = (m, x, y) => {
  const [first] = y;
  if (first.op === 'constant' && y.every((other) => other.op === 'constant' && other.value === first.value)) {
    const { value } = first;
    if (value === 0.5) return m.unary('sqrt', x);
    if (Number.isInteger(value) && value >= 1 && value <= LARGEST_MULTIPLIED_POWER) return integerPower(m, x, value);
  }
  return m.binary('pow', x, y);
};

/** GPUs give the operand that is not NaN. The IR gives its first, so that is the constant, or else the bound `y`. */
function extreme(op: 'min' | 'max'): Formula {
  return (m, x, y) => (x.every((value) => value.op === 'constant') ? m.binary(op, x, y) : m.binary(op, y, x));
}

const sign: Formula = (m, x) => m.sub(m.convert(m.less(0, x), x[0].type), m.convert(m.less(x, 0), x[0].type));

const mix: Formula = (m, x, y, t) => {
  // GLSL ES 1.00 has no other way to select by component, and drivers take it for one.
  const choices = t.flatMap(({ op, args }) => (op === 'convert' && args[0].type === 'bool' ? args : []));
  if (choices.length === t.length) return m.select(choices, y, x);
  // This form gives x and y exactly at 0 and 1.
  return m.add(m.mul(x, m.sub(1, t)), m.mul(y, t));
};

const smoothstep: Formula = (m, from, to, x) => {
  const t = m.clamp(m.div(m.sub(x, from), m.sub(to, from)), 0, 1);
  return m.mul(m.mul(t, t), m.sub(3, m.mul(2, t)));
};

const tanh: Formula = (m, x) => {
  // The result is ±1 well before the clamp, which keeps the quotient from becoming ∞/∞.
  const square = exp(m, m.mul(m.clamp(x, -15, 15), 2));
  return m.div(m.sub(square, 1), m.add(square, 1));
};

const asinh: Formula = (m, x) =>
  m.mul(sign(m, x), log(m, m.add(m.unary('abs', x), m.unary('sqrt', m.add(m.mul(x, x), 1)))));

const modf: Formula = (m, x) => {
  const whole = m.unary('trunc', x);
  return [...m.sub(x, whole), ...whole];
};

const cross: Formula = (m, [ax, ay, az], [bx, by, bz]) =>
  m.sub(m.mul([ay, az, ax], [bz, bx, by]), m.mul([az, ax, ay], [by, bz, bx]));

const refract: Formula = (m, incident, normal, eta) => {
  const cosine = m.dot(normal, incident);
  const k = m.sub(1, m.mul(m.mul(eta, eta), m.sub(1, m.mul(cosine, cosine))));
  const bent = m.sub(m.mul(eta, incident), m.mul(m.add(m.mul(eta, cosine), m.unary('sqrt', k)), normal));
  return m.select(m.less(k, 0), 0, bent);
};

const joinHalves = (m: VectorMath, [low, high]: Vector) =>
  m.binary('or', m.binary('and', [low], 0xffff), m.binary('shl', [high], 16));
const splitHalves = (m: VectorMath, word: Vector) => [...m.binary('and', word, 0xffff), ...m.binary('shr', word, 16)];

function packNormalised(lowest: number, scale: number): Formula {
  return (m, v) => {
    const steps = m.convert(m.unary('roundEven', m.mul(m.clamp(v, lowest, 1), scale)), 'int');
    return joinHalves(m, m.convert(steps, 'uint'));
  };
}

const unpackSnorm: Formula = (m, word) => {
  const signed = m.convert(word, 'int');
  const halves = m.binary('shr', [...m.binary('shl', signed, 16), ...signed], 16);
  return m.clamp(m.div(m.convert(halves, 'float'), 32767), -1, 1);
};

function comparison(name: string, op: BinaryOp, swapped = false): BuiltinFunction[] {
  const signatures = `B: F F, B: I I, B: U U${op === 'eq' || op === 'ne' ? ', B: B B' : ''}`;
  return overloads(name, signatures, (m, x, y) => (swapped ? m.binary(op, y, x) : m.binary(op, x, y)), VECTORS_ONLY);
}

function derivative(name: string, formula: Formula): BuiltinFunction[] {
  const traits = { stage: 'fragment', impure: true } as const;
  return [
    ...overloads(name, 'F: F', formula, { ...traits, ...V300 }),
    ...overloads(name, 'F: F', formula, { ...traits, extension: 'GL_OES_standard_derivatives' }),
  ];
}

const clamp: Formula = (m, x, low, high) => m.clamp(x, low, high);

export const MATHS_FUNCTIONS: readonly BuiltinFunction[] = [
  overloads('radians', 'F: F', (m, x) => m.mul(x, Math.PI / 180)),
  overloads('degrees', 'F: F', (m, x) => m.mul(x, 180 / Math.PI)),
  ...(['sin', 'cos', 'asin', 'acos', 'exp2', 'log2', 'sqrt', 'abs', 'floor', 'ceil'] as const).map((op) =>
    overloads(op, 'F: F', unary(op)),
  ),
  overloads('tan', 'F: F', (m, x) => m.div(m.unary('sin', x), m.unary('cos', x))),
  overloads('atan', 'F: F F', (m, y, x) => m.binary('atan2', y, x)),
  overloads('atan', 'F: F', (m, slope) => m.binary('atan2', slope, 1)),
  overloads('sinh', 'F: F', (m, x) => m.mul(m.sub(exp(m, x), exp(m, m.unary('neg', x))), 0.5), V300),
  overloads('cosh', 'F: F', (m, x) => m.mul(m.add(exp(m, x), exp(m, m.unary('neg', x))), 0.5), V300),
  overloads('tanh', 'F: F', tanh, V300),
  overloads('asinh', 'F: F', asinh, V300),
  overloads('acosh', 'F: F', (m, x) => log(m, m.add(x, m.unary('sqrt', m.sub(m.mul(x, x), 1)))), V300),
  overloads('atanh', 'F: F', (m, x) => m.mul(log(m, m.div(m.add(1, x), m.sub(1, x))), 0.5), V300),

  overloads('pow', 'F: F F', pow),
  overloads('exp', 'F: F', exp),
  overloads('log', 'F: F', log),
  overloads('inversesqrt', 'F: F', unary('rsqrt')),

  overloads('abs', 'I: I', unary('abs'), V300),
  overloads('sign', 'F: F', sign),
  overloads('sign', 'I: I', sign, V300),
  overloads('trunc', 'F: F', unary('trunc'), V300),
  overloads('round', 'F: F', unary('roundEven'), V300),
  overloads('roundEven', 'F: F', unary('roundEven'), V300),
  overloads('fract', 'F: F', (m, x) => m.sub(x, m.unary('floor', x))),
  overloads('mod', 'F: F F, F: F float', (m, x, y) => m.sub(x, m.mul(y, m.unary('floor', m.div(x, y))))),
  overloads('modf', 'F: F &F', modf, V300),
  ...(['min', 'max'] as const).flatMap((op) => [
    overloads(op, 'F: F F, F: F float', extreme(op)),
    overloads(op, 'I: I I, I: I int, U: U U, U: U uint', extreme(op), V300),
  ]),
  overloads('clamp', 'F: F F F, F: F float float', clamp),
  overloads('clamp', 'I: I I I, I: I int int, U: U U U, U: U uint uint', clamp, V300),
  overloads('mix', 'F: F F F, F: F F float', mix),
  overloads('mix', 'F: F F B', (m, x, y, takeY) => m.select(takeY, y, x), V300),
  overloads('step', 'F: F F, F: float F', (m, edge, x) => m.convert(m.binary('le', edge, x), 'float')),
  overloads('smoothstep', 'F: F F F, F: float float F', smoothstep),
  overloads('isnan', 'B: F', (m, x) => m.binary('ne', x, x), V300),
  overloads('isinf', 'B: F', (m, x) => m.binary('eq', m.unary('abs', x), Infinity), V300),
  overloads('floatBitsToInt', 'I: F', unary('bitcast', 'int'), V300),
  overloads('floatBitsToUint', 'U: F', unary('bitcast', 'uint'), V300),
  overloads('intBitsToFloat', 'F: I', unary('bitcast', 'float'), V300),
  overloads('uintBitsToFloat', 'F: U', unary('bitcast', 'float'), V300),

  overloads('packSnorm2x16', 'uint: vec2', packNormalised(-1, 32767), V300),
  overloads('packUnorm2x16', 'uint: vec2', packNormalised(0, 65535), V300),
  overloads('packHalf2x16', 'uint: vec2', (m, v) => joinHalves(m, m.unary('toHalf', v, 'uint')), V300),
  overloads('unpackSnorm2x16', 'vec2: uint', unpackSnorm, V300),
  overloads('unpackUnorm2x16', 'vec2: uint', (m, word) => m.div(m.convert(splitHalves(m, word), 'float'), 65535), V300),
  overloads('unpackHalf2x16', 'vec2: uint', (m, word) => m.unary('fromHalf', splitHalves(m, word), 'float'), V300),

  overloads('length', 'float: F', length),
  overloads('distance', 'float: F F', (m, a, b) => length(m, m.sub(a, b))),
  overloads('dot', 'float: F F', (m, a, b) => m.dot(a, b)),
  overloads('cross', 'vec3: vec3 vec3', cross),
  overloads('normalize', 'F: F', (m, x) => m.mul(x, m.unary('rsqrt', m.dot(x, x)))),
  overloads('faceforward', 'F: F F F', (m, n, i, ref) => m.select(m.less(m.dot(ref, i), 0), n, m.unary('neg', n))),
  overloads('reflect', 'F: F F', (m, i, n) => m.sub(i, m.mul(m.mul(2, m.dot(n, i)), n))),
  overloads('refract', 'F: F F float', refract),

  comparison('lessThan', 'lt'),
  comparison('lessThanEqual', 'le'),
  comparison('greaterThan', 'lt', true),
  comparison('greaterThanEqual', 'le', true),
  comparison('equal', 'eq'),
  comparison('notEqual', 'ne'),
  overloads('any', 'bool: B', (m, x) => m.reduce('or', x), VECTORS_ONLY),
  overloads('all', 'bool: B', (m, x) => m.reduce('and', x), VECTORS_ONLY),
  overloads('not', 'B: B', unary('not'), VECTORS_ONLY),

  derivative('dFdx', unary('ddx')),
  derivative('dFdy', unary('ddy')),
  derivative('fwidth', (m, x) => m.add(m.unary('abs', m.unary('ddx', x)), m.unary('abs', m.unary('ddy', x)))),
].flat();
