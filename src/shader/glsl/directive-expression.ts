import { PRECEDENCE, type Cursor } from './cursor.ts';
import { fail } from './fault.ts';
import { integerValue } from './lexer.ts';

function apply(operator: string, a: number, b: number): number | boolean {
  // prettier-ignore
  switch (operator) {
    case '||': return a !== 0 || b !== 0;
    case '&&': return a !== 0 && b !== 0;
    case '|': return a | b;
    case '^': return a ^ b;
    case '&': return a & b;
    case '==': return a === b;
    case '!=': return a !== b;
    case '<': return a < b;
    case '>': return a > b;
    case '<=': return a <= b;
    case '>=': return a >= b;
    case '<<': return a << b;
    case '>>': return a >>> b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return Math.imul(a, b);
    case '/': return a / b;
    default: return a % b;
  }
}

function operand(cursor: Cursor, live: boolean): number {
  cursor.enter();
  if (cursor.accept('+')) return cursor.leave(operand(cursor, live));
  if (cursor.accept('-')) return cursor.leave(-operand(cursor, live) | 0);
  if (cursor.accept('~')) return cursor.leave(~operand(cursor, live));
  if (cursor.accept('!')) return cursor.leave(Number(operand(cursor, live) === 0));
  if (cursor.accept('(')) {
    const value = evaluateDirective(cursor, live);
    cursor.expect(')');
    return cursor.leave(value);
  }
  const { token } = cursor;
  // Unlike C, GLSL ES does not read an unknown name as 0.
  if (cursor.atName() && live) fail(token.line, `'${token.text}' is not defined`);
  const value = cursor.atName() ? 0 : (integerValue(token) ?? cursor.unexpected('an integer'));
  cursor.take();
  return cursor.leave(value | 0);
}

/** Evaluates the integer expression of an `#if` or `#line`. What `&&` or `||` skips is not `live`, and cannot fail. */
export function evaluateDirective(cursor: Cursor, live = true, minimum = 1): number {
  let left = operand(cursor, live);
  for (;;) {
    const { text, line } = cursor.token;
    const level = PRECEDENCE.get(text) ?? 0;
    if (level < minimum || text === '^^') return left;
    cursor.take();
    const skipped = (text === '&&' && left === 0) || (text === '||' && left !== 0);
    const right = evaluateDirective(cursor, live && !skipped, level + 1);
    if (live && right === 0 && (text === '/' || text === '%')) fail(line, 'division by zero');
    left = Number(apply(text, left, right)) | 0;
  }
}
