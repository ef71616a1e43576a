import type { Body, Statement } from '../ir.ts';
import { forEachStatement } from '../walk.ts';

/** Roughly what a statement takes in code and time, where an addition is 1. */
export function costOf(statement: Statement): number {
  switch (statement.op) {
    case 'sample':
      return 30;
    case 'pow':
    case 'atan2':
      return 20;
    case 'exp2':
    case 'log2':
    case 'sin':
    case 'cos':
    case 'asin':
    case 'acos':
    case 'toHalf':
    case 'fromHalf':
    case 'rem':
      return 10;
    case 'div':
      return statement.type === 'float' ? 2 : 10;
    case 'uniform':
    case 'blockUniform':
    case 'load':
      return statement.args.length > 0 ? 4 : 0;
    case 'channel':
      return 0;
    default:
      return 1;
  }
}

export function totalCost(body: Body): number {
  let total = 0;
  forEachStatement(body, (statement) => (total += costOf(statement)));
  return total;
}
