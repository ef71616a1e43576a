/** Binary operators and constructors, on operands that are already evaluated. */
import { constant } from '../../fold.ts';
import type { BinaryOp } from '../../ir.ts';
import type { Vector, VectorMath } from '../../vector-math.ts';
import type { NumericType, Type } from '../types.ts';

// prettier-ignore
const COMPONENTWISE: Readonly<Record<string, BinaryOp>> = {
  '+': 'add', '-': 'sub', '*': 'mul', '/': 'div', '%': 'rem', '<': 'lt', '<=': 'le',
  '&': 'and', '|': 'or', '^': 'xor', '^^': 'xor', '<<': 'shl', '>>': 'shr',
};

const isMatrix = (type: Type): type is NumericType => type.kind === 'numeric' && type.columns > 1;

export function operate(math: VectorMath, operator: string, a: Vector, b: Vector, left: Type, right: Type): Vector {
  if (operator === '==') return math.reduce('and', math.binary('eq', a, b));
  if (operator === '!=') return math.reduce('or', math.binary('ne', a, b));
  if (operator === '>') return math.binary('lt', b, a);
  if (operator === '>=') return math.binary('le', b, a);
  if (operator === '*' && isMatrix(left) && b.length > 1) return math.matrixProduct(a, b, left.columns);
  if (operator === '*' && isMatrix(right) && a.length > 1) return math.matrixProduct(a, b, right.rows);
  return math.binary(COMPONENTWISE[operator], a, b);
}

export function construct(math: VectorMath, type: Type, args: readonly Vector[], firstType: Type): Vector {
  const given = args.flat();
  if (type.kind !== 'numeric') return given;
  const { scalar, rows, size } = type;
  const resizes = isMatrix(type) && isMatrix(firstType);
  if (given.length >= size && !resizes) return math.convert(given.slice(0, size), scalar);

  const diagonal = resizes ? constant('float', 1) : math.convert(given, scalar)[0];
  return Array.from({ length: size }, (_, i) => {
    const [column, row] = [Math.floor(i / rows), i % rows];
    if (resizes && column < firstType.columns && row < firstType.rows) return given[column * firstType.rows + row];
    return column === row || !isMatrix(type) ? diagonal : constant('float', 0);
  });
}
