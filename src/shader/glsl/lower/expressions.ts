import type { Value } from '../../ir.ts';
import type { Vector } from '../../vector-math.ts';
import type { Expression, Parameter, UserFunction } from '../tree.ts';
import { subscriptOf } from '../types.ts';
import type { Lowering } from './lowering.ts';
import { construct, operate } from './operations.ts';
import { CellPlace, valuePlace, type Place } from './place.ts';
import { lowerTextureCall } from './textures.ts';

type Of<Kind> = Extract<Expression, { kind: Kind }>;

/** Evaluates an expression, its operands from left to right. */
export function lowerExpression(lowering: Lowering, expression: Expression): Vector {
  lowering.enter(expression.line, expression.type.size);
  return lowering.leave(lowerNode(lowering, expression));
}

function lowerNode(lowering: Lowering, expression: Expression): Vector {
  const { builder, math } = lowering;
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'variable':
    case 'field':
    case 'swizzle':
    case 'subscript':
      return lowering.read(lowerPlace(lowering, expression));
    case 'unary': {
      const operand = lowerExpression(lowering, expression.operand);
      builder.line = expression.line;
      return math.unary(expression.op, operand);
    }
    case 'increment': {
      const place = lowerPlace(lowering, expression.target);
      const before = lowering.read(place);
      const after = math.binary(expression.op, before, 1);
      lowering.write(place, after);
      return expression.postfix ? before : after;
    }
    case 'binary': {
      const { operator, left, right } = expression;
      const a = lowerExpression(lowering, left);
      const b = lowerExpression(lowering, right);
      builder.line = expression.line;
      return operate(math, operator, a, b, left.type, right.type);
    }
    case 'assign':
      return lowerAssignment(lowering, expression);
    case 'choice':
      return lowerChoice(lowering, expression);
    case 'sequence':
      lowerExpression(lowering, expression.first);
      return lowerExpression(lowering, expression.second);
    case 'construct': {
      const args = expression.args.map((argument) => lowerExpression(lowering, argument));
      builder.line = expression.line;
      return construct(math, expression.type, args, expression.args[0].type);
    }
    case 'call':
      return inline(lowering, expression.callee, expression.args, expression.line);
    case 'builtin':
      return lowerBuiltin(lowering, expression);
  }
}

function lowerPlace(lowering: Lowering, expression: Expression): Place {
  const { builder } = lowering;
  const { type, line } = expression;
  builder.line = line;
  if (expression.kind === 'variable') return lowering.placeOf(expression.symbol);
  if (!('base' in expression)) return valuePlace(builder, type, lowerExpression(lowering, expression));

  lowering.enter(line, 0);
  const base = lowering.leave(lowerPlace(lowering, expression.base));
  if (expression.kind === 'field') return base.field(expression.field);
  if (expression.kind === 'subscript') return base.element(lowerIndex(lowering, expression));
  const cells = base.cells();
  const picked = expression.components.map((component) => cells[component]);
  return new CellPlace(builder, type, picked);
}

/** WebGL clamps an index that is out of range. */
function lowerIndex(lowering: Lowering, { base, index }: Of<'subscript'>): Value {
  const { math } = lowering;
  const position = lowerExpression(lowering, index);
  return math.convert(math.clamp(position, 0, subscriptOf(base.type)!.length - 1), 'int')[0];
}

function lowerAssignment(lowering: Lowering, { operator, target, value, line }: Of<'assign'>): Vector {
  const place = lowerPlace(lowering, target);
  const given = lowerExpression(lowering, value);
  lowering.builder.line = line;
  const result = operator
    ? operate(lowering.math, operator, lowering.read(place), given, target.type, value.type)
    : given;
  lowering.write(place, result);
  return result;
}

function lowerChoice(lowering: Lowering, { test, yes, no, type, line }: Of<'choice'>): Vector {
  const [condition] = lowerExpression(lowering, test);
  if (condition.op === 'constant') return lowerExpression(lowering, condition.value ? yes : no);
  const result = lowering.temporary(type, '(choice)');
  lowering.builder.line = line;
  lowering.builder.if(
    condition,
    () => lowering.write(result, lowerExpression(lowering, yes)),
    () => lowering.write(result, lowerExpression(lowering, no)),
  );
  return lowering.read(result);
}

interface Argument {
  /** Empty for an `out` argument and for what holds samplers. */
  readonly value: Vector;
  readonly place?: Place;
}

function lowerArgument(lowering: Lowering, argument: Expression, { direction }: Parameter): Argument {
  if (direction === 'in') return { value: lowerExpression(lowering, argument) };
  const place = lowerPlace(lowering, argument);
  return { value: direction === 'inout' ? lowering.read(place) : [], place };
}

function lowerBuiltin(lowering: Lowering, { callee, args, type, line }: Of<'builtin'>): Vector {
  const lowered = args.map((argument, i) => lowerArgument(lowering, argument, callee.parameters[i]));
  const values = lowered.map(({ value }) => value);
  lowering.builder.line = line;
  if (typeof callee.meaning !== 'function') return lowerTextureCall(lowering, callee.meaning, values, type);
  const results = callee.meaning(lowering.math, ...values);
  const { place } = lowered[lowered.length - 1];
  if (!place) return results;
  lowering.write(place, results.slice(type.size));
  return results.slice(0, type.size);
}

export function inline(lowering: Lowering, callee: UserFunction, args: readonly Expression[], line: number): Vector {
  const { builder } = lowering;
  const { parameters, body } = callee.definition!;
  const lowered = args.map((argument, i): Argument => {
    // Samplers cannot be copied, so such a parameter is another name for its argument.
    if (argument.type.samplers > 0) return { value: [], place: lowerPlace(lowering, argument) };
    return lowerArgument(lowering, argument, callee.parameters[i]);
  });

  const result = lowering.temporary(callee.result, `${callee.name}()`);
  builder.line = line;
  builder.block(callee.name, (label) => {
    parameters.forEach((parameter, i) => {
      const { value, place } = lowered[i];
      if (parameter.type.samplers > 0) lowering.declare(parameter, place);
      else if (value.length > 0) lowering.write(lowering.declare(parameter), value);
      else lowering.clear(lowering.declare(parameter), parameter.type);
    });
    lowering.shader!.lowerBody(lowering, body, { label, result });
    if (!builder.ended) lowering.clear(result, callee.result);
  });

  builder.line = line;
  callee.parameters.forEach(({ direction }, i) => {
    if (direction !== 'in') lowering.write(lowered[i].place!, lowering.read(lowering.placeOf(parameters[i])));
  });
  return lowering.read(result);
}
