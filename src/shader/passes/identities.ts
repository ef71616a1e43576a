/** Rewrites of one operation that give the same bits for every input. So no `x * 0`, nor `x + 0` if x may be -0. */
import { foldExactly } from '../fold.ts';
import type { Arithmetic, ScalarType } from '../ir.ts';
import type { Entry, ValueTable } from './value-table.ts';

/** A value that exists already, or a cheaper operation of the same type. */
export type Simpler = Entry | readonly [Arithmetic['op'], ...Entry[]];

const numberOf = ({ value }: Entry) => (value.op === 'constant' ? value.value : undefined);
const opOf = (entry: Entry) => entry.value.op;

function hasExactReciprocal(divisor: number): boolean {
  const exponent = Math.round(Math.log2(Math.abs(divisor)));
  return Math.abs(exponent) <= 126 && Math.abs(divisor) === 2 ** exponent;
}

function simplerSelect([condition, whenTrue, whenFalse]: readonly Entry[]): Simpler | undefined {
  const fixed = numberOf(condition);
  if (fixed !== undefined) return fixed ? whenTrue : whenFalse;
  if (whenTrue === whenFalse) return whenTrue;
  if (opOf(condition) === 'not') return ['select', condition.args[0], whenFalse, whenTrue];
  if (whenTrue.value.type !== 'bool') return undefined;
  if (numberOf(whenFalse) === 0) return ['and', condition, whenTrue];
  if (numberOf(whenTrue) === 1) return ['or', condition, whenFalse];
  return numberOf(whenTrue) === 0 && numberOf(whenFalse) === 1 ? ['not', condition] : undefined;
}

function simplerUnary(op: Arithmetic['op'], type: ScalarType, a: Entry): Simpler | undefined {
  const inner = opOf(a);
  if ((op === 'neg' || op === 'not') && inner === op) return a.args[0];
  if (op === 'abs' && (inner === 'neg' || inner === 'abs')) return ['abs', a.args[0]];
  if (op === 'floor' && inner === 'floor') return a;
  const undoesConversion = op === 'convert' && inner === op && type === 'bool' && a.args[0].value.type === 'bool';
  return undoesConversion ? a.args[0] : undefined;
}

function simplerSum(a: Entry, b: Entry): Simpler | undefined {
  if (opOf(b) === 'neg') return ['sub', a, b.args[0]];
  // Shaders add each light to a total that starts at zero. One of those zeros is enough to rule out -0.
  const startsAtZero = opOf(b) === 'add' && numberOf(b.args[1]) === 0;
  return startsAtZero && a.neverMinusZero ? ['add', a, b.args[0]] : undefined;
}

/** A constant operand of a commutative operation is `b`. */
function simplerBinary(table: ValueTable, op: Arithmetic['op'], a: Entry, b: Entry): Simpler | undefined {
  const { type } = a.value;
  const isFloat = type === 'float';
  const right = numberOf(b);
  switch (op) {
    case 'add':
      if (right === 0 && (!isFloat || !b.neverMinusZero || a.neverMinusZero)) return a;
      return simplerSum(a, b) ?? simplerSum(b, a);
    case 'sub':
      if (Object.is(right, 0)) return a;
      return opOf(b) === 'neg' ? ['add', a, b.args[0]] : undefined;
    case 'mul':
      return right === 1 ? a : right === 0 && !isFloat ? b : undefined;
    case 'div':
      if (right === 1) return a;
      if (right === undefined || type === 'int' || !hasExactReciprocal(right)) return undefined;
      return isFloat
        ? ['mul', a, table.constant(type, 1 / right)]
        : ['shr', a, table.constant(type, 31 - Math.clz32(right))];
    case 'rem':
      return type === 'uint' && right && hasExactReciprocal(right)
        ? ['and', a, table.constant(type, right - 1)]
        : undefined;
    case 'min':
    case 'max':
      return a === b ? a : undefined;
    case 'and':
      return right === 0 ? b : a === b || (type === 'bool' && right === 1) ? a : undefined;
    case 'or':
      return right === 0 || a === b ? a : type === 'bool' && right === 1 ? b : undefined;
    case 'xor':
    case 'shl':
    case 'shr':
      return right === 0 ? a : undefined;
    case 'eq':
    case 'ne':
      if (type !== 'bool' || right === undefined) return undefined;
      return (op === 'eq') === (right === 1) ? a : ['not', a];
    default:
      return undefined;
  }
}

export function simpler(table: ValueTable, { op, type }: Arithmetic, args: readonly Entry[]): Simpler | undefined {
  if (op === 'select') return simplerSelect(args);
  if (opOf(args[0]) === 'constant') {
    const folded = foldExactly(
      op,
      type,
      args.map(({ value }) => value),
    );
    if (folded !== undefined) return table.constant(type, folded);
  }
  return args.length === 1 ? simplerUnary(op, type, args[0]) : simplerBinary(table, op, args[0], args[1]);
}

/** Puts the operands of a commutative operation in one order, so that `a * b` meets `b * a`. */
export function inCanonicalOrder(op: Arithmetic['op'], args: readonly Entry[]): readonly Entry[] {
  const commutes =
    op === 'mul' || op === 'add' || op === 'eq' || op === 'ne' || op === 'and' || op === 'or' || op === 'xor';
  if (!commutes) return args;
  const [a, b] = args;
  const swapped = opOf(b) !== 'constant' && (opOf(a) === 'constant' || a.id > b.id);
  return swapped ? [b, a] : args;
}
