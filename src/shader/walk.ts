import type { Body, Statement, Value } from './ir.ts';

/** Visits every statement in order; a statement comes before those nested in it. */
export function forEachStatement(body: Body, visit: (statement: Statement) => void): void {
  for (const statement of body) {
    visit(statement);
    if (statement.op === 'if') {
      forEachStatement(statement.whenTrue, visit);
      forEachStatement(statement.whenFalse, visit);
    } else if (statement.op === 'block' || statement.op === 'loop') {
      forEachStatement(statement.body, visit);
    }
  }
}

export function isValue(statement: Statement): statement is Value {
  return 'args' in statement;
}

/** Whether a value is visible everywhere, and so stands in no body. */
export function isPlaceless(value: Value): boolean {
  return value.op === 'constant' || (value.op === 'uniform' && value.args.length === 0);
}

/** The values that a statement itself reads, leaving out those of nested bodies. */
export function operandsOf(statement: Statement): readonly Value[] {
  switch (statement.op) {
    case 'store':
      return statement.index ? [statement.value, statement.index] : [statement.value];
    case 'output':
      return [statement.value];
    case 'if':
      return [statement.condition];
    case 'block':
    case 'loop':
    case 'exit':
    case 'discard':
      return [];
    default:
      return statement.args;
  }
}

/** Whether a body's last statement is an exit or a discard. */
export function endsInJump(body: Body): boolean {
  const op = body.at(-1)?.op;
  return op === 'exit' || op === 'discard';
}
