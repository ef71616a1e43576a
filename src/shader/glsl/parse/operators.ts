/** The typing rules of operators and of member selection. */
import { constant } from '../../fold.ts';
import type { ScalarType } from '../../ir.ts';
import { fail } from '../fault.ts';
import type { Expression } from '../tree.ts';
import { BOOL, INT, isInteger, numericType, sameType, subscriptOf, UINT } from '../types.ts';
import type { NumericType, Type } from '../types.ts';
import type { Parser } from './parser.ts';

const INTEGER_OPERATORS = new Set(['%', '&', '|', '^', '<<', '>>']);
const SWIZZLE_SETS = ['xyzw', 'rgba', 'stpq'];

export function literal(scalar: ScalarType, value: number, line: number): Expression {
  return { kind: 'literal', type: numericType(scalar), line, constant: true, value: [constant(scalar, value)] };
}

function isArithmetic(type: Type): type is NumericType {
  return type.kind === 'numeric' && type.scalar !== 'bool';
}

function productType(left: NumericType, right: NumericType): Type | undefined {
  if (left.columns === 1) return left.rows === right.rows ? numericType('float', right.columns) : undefined;
  return left.columns === right.rows ? numericType('float', left.rows, right.columns) : undefined;
}

function binaryType(operator: string, left: Type, right: Type): Type | undefined {
  switch (operator) {
    case '&&':
    case '||':
    case '^^':
      return left === BOOL && right === BOOL ? BOOL : undefined;
    case '==':
    case '!=':
      return sameType(left, right) && left.size > 0 && left.samplers === 0 ? BOOL : undefined;
    case '<':
    case '>':
    case '<=':
    case '>=':
      return left === right && isArithmetic(left) && left.size === 1 ? BOOL : undefined;
    case '<<':
    case '>>':
      return isInteger(left) && isInteger(right) && (right.size === 1 || right.size === left.size) ? left : undefined;
  }
  if (!isArithmetic(left) || !isArithmetic(right) || left.scalar !== right.scalar) return undefined;
  if (left.scalar === 'float' && INTEGER_OPERATORS.has(operator)) return undefined;
  if (left.size === 1) return right;
  if (right.size === 1) return left;
  if (operator === '*' && (left.columns > 1 || right.columns > 1)) return productType(left, right);
  return left === right ? left : undefined;
}

function checkedType(parser: Parser, operator: string, left: Type, right: Type, line: number): Type {
  if (INTEGER_OPERATORS.has(operator)) parser.require300(`'${operator}'`, line);
  return binaryType(operator, left, right) ?? fail(line, `'${operator}' cannot take ${left.name} and ${right.name}`);
}

export function binary(
  parser: Parser,
  operator: string,
  left: Expression,
  right: Expression,
  line: number,
): Expression {
  const type = checkedType(parser, operator, left.type, right.type, line);
  if (operator === '&&') return choice(left, right, literal('bool', 0, line), line);
  if (operator === '||') return choice(left, literal('bool', 1, line), right, line);
  return { kind: 'binary', type, line, constant: left.constant && right.constant, operator, left, right };
}

export function checkCondition(test: Expression): Expression {
  return test.type === BOOL ? test : fail(test.line, `a condition must be a bool, not ${test.type.name}`);
}

export function choice(test: Expression, yes: Expression, no: Expression, line: number): Expression {
  const { type } = yes;
  checkCondition(test);
  if (!sameType(type, no.type) || type.samplers > 0) fail(line, `'?:' cannot take ${type.name} and ${no.type.name}`);
  return { kind: 'choice', type, line, constant: test.constant && yes.constant && no.constant, test, yes, no };
}

export function checkWritable(target: Expression): void {
  let root = target;
  while (root.kind === 'field' || root.kind === 'subscript' || root.kind === 'swizzle') {
    if (root.kind === 'swizzle' && new Set(root.components).size < root.components.length) {
      fail(root.line, 'a swizzle that repeats a component cannot be assigned');
    }
    root = root.base;
  }
  if (root.kind !== 'variable') fail(target.line, 'this expression cannot be assigned');
  if (!root.symbol.writable || root.type.samplers > 0) fail(target.line, `'${root.symbol.name}' is read-only`);
}

export function assign(parser: Parser, operator: string, target: Expression, value: Expression, line: number) {
  const { type } = target;
  checkWritable(target);
  const given = operator ? checkedType(parser, operator, type, value.type, line) : value.type;
  if (!sameType(type, given)) fail(line, `cannot assign ${given.name} to ${type.name}`);
  return { kind: 'assign', type, line, constant: false, operator, target, value } satisfies Expression;
}

export function increment(operator: string, target: Expression, postfix: boolean, line: number): Expression {
  const { type } = target;
  if (!isArithmetic(type)) fail(line, `'${operator}' cannot take ${type.name}`);
  checkWritable(target);
  return { kind: 'increment', type, line, constant: false, op: operator === '++' ? 'add' : 'sub', target, postfix };
}

export function prefix(parser: Parser, operator: string, operand: Expression, line: number): Expression {
  const { type } = operand;
  if (operator === '++' || operator === '--') return increment(operator, operand, false, line);
  if (operator === '~') parser.require300("'~'", line);
  const allowed = operator === '!' ? type === BOOL : operator === '~' ? isInteger(type) : isArithmetic(type);
  if (!allowed) fail(line, `'${operator}' cannot take ${type.name}`);
  if (operator === '+') return operand;
  return { kind: 'unary', type, line, constant: operand.constant, op: operator === '-' ? 'neg' : 'not', operand };
}

export function subscript(parser: Parser, base: Expression, index: Expression, line: number): Expression {
  const { element, length } = subscriptOf(base.type) ?? fail(line, `${base.type.name} cannot be indexed`);
  if (index.type !== INT && index.type !== UINT) fail(line, `an index must be an integer, not ${index.type.name}`);
  if (!index.constant) {
    const ofBlocks = base.kind === 'variable' && base.symbol.block?.named;
    if (ofBlocks) fail(line, 'an array of uniform blocks needs a constant index');
    return { kind: 'subscript', type: element, line, constant: false, base, index };
  }
  const position = parser.evaluateInteger(index, 'an index');
  if (position < 0 || position >= length) fail(line, `index ${position} is out of range for ${base.type.name}`);
  const fixed = literal('int', position, line);
  return { kind: 'subscript', type: element, line, constant: base.constant, base, index: fixed };
}

export function member(base: Expression, name: string, line: number): Expression {
  const { type } = base;
  if (type.kind === 'struct') {
    const field = type.fields.findIndex((candidate) => candidate.name === name);
    if (field >= 0) return { kind: 'field', type: type.fields[field].type, line, constant: base.constant, base, field };
  } else if (type.kind === 'numeric' && type.columns === 1 && type.rows > 1 && name.length <= 4) {
    const letters = SWIZZLE_SETS.find((set) => set.includes(name[0])) ?? '';
    const components = [...name].map((letter) => letters.indexOf(letter));
    if (components.every((component) => component >= 0 && component < type.rows)) {
      const picked = numericType(type.scalar, components.length);
      return { kind: 'swizzle', type: picked, line, constant: base.constant, base, components };
    }
  }
  return fail(line, `${type.name} has no member '${name}'`);
}
