import { PRECEDENCE } from '../cursor.ts';
import { fail } from '../fault.ts';
import { integerValue, type Token } from '../lexer.ts';
import type { Expression } from '../tree.ts';
import { arrayType, type Type } from '../types.ts';
import { call, construct } from './calls.ts';
import { assign, binary, choice, increment, literal, member, prefix, subscript } from './operators.ts';
import type { Parser } from './parser.ts';

const ASSIGNMENTS = new Set(['=', '+=', '-=', '*=', '/=', '%=', '<<=', '>>=', '&=', '|=', '^=']);
const PREFIXES = new Set(['+', '-', '!', '~', '++', '--']);
const FLOAT_LITERAL = /^(?:(?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+)[fF]?$/;

export function parseExpression(parser: Parser): Expression {
  let first = parseAssignment(parser);
  while (parser.cursor.accept(',')) {
    const second = parseAssignment(parser);
    const constant = parser.dialect.version === 100 && first.constant && second.constant;
    first = { kind: 'sequence', type: second.type, line: second.line, constant, first, second };
  }
  return first;
}

/** An expression with no comma at its top. */
export function parseAssignment(parser: Parser): Expression {
  const { cursor } = parser;
  cursor.enter();
  const left = parseBinary(parser, 1);
  const { text, line } = cursor.token;
  if (cursor.accept('?')) {
    const yes = parseExpression(parser);
    cursor.expect(':');
    return cursor.leave(choice(left, yes, parseAssignment(parser), line));
  }
  if (!ASSIGNMENTS.has(text)) return cursor.leave(left);
  cursor.take();
  return cursor.leave(assign(parser, text.slice(0, -1), left, parseAssignment(parser), line));
}

/** Reads `[n]` or `[]`, if either is next. */
export function parseArraySuffix(parser: Parser, element: Type): Type {
  const { cursor } = parser;
  const { line } = cursor.token;
  if (!cursor.accept('[')) return element;
  if (cursor.accept(']')) return parseArraySuffix(parser, arrayType(element, 0, line));
  const length = parser.evaluateInteger(parseAssignment(parser), 'an array size');
  if (length <= 0) fail(line, 'an array size must be positive');
  cursor.expect(']');
  return parseArraySuffix(parser, arrayType(element, length, line));
}

function parseBinary(parser: Parser, minimum: number): Expression {
  const { cursor } = parser;
  let left = parseUnary(parser);
  for (;;) {
    const { text, line } = cursor.token;
    const level = PRECEDENCE.get(text) ?? 0;
    if (level < minimum) return left;
    cursor.take();
    cursor.enter();
    left = cursor.leave(binary(parser, text, left, parseBinary(parser, level + 1), line));
  }
}

function parseUnary(parser: Parser): Expression {
  const { cursor } = parser;
  const { kind, text, line } = cursor.token;
  if (kind !== 'symbol' || !PREFIXES.has(text)) return parsePostfix(parser);
  cursor.take();
  cursor.enter();
  return cursor.leave(prefix(parser, text, parseUnary(parser), line));
}

function parsePostfix(parser: Parser): Expression {
  const { cursor } = parser;
  let base = parsePrimary(parser);
  for (;;) {
    const { text, line } = cursor.token;
    if (cursor.accept('.')) {
      base = parseMember(parser, base, line);
    } else if (cursor.accept('[')) {
      base = subscript(parser, base, parseExpression(parser), line);
      cursor.expect(']');
    } else if (cursor.accept('++') || cursor.accept('--')) {
      base = increment(text, base, true, line);
    } else {
      return base;
    }
  }
}

function parseMember(parser: Parser, base: Expression, line: number): Expression {
  const name = parser.identifier();
  if (name !== 'length' || base.type.kind !== 'array') return member(base, name, line);
  parser.require300('length()', line);
  parser.cursor.expect('(');
  parser.cursor.expect(')');
  const length = literal('int', base.type.length, line);
  if (base.constant || isPlainName(base)) return length;
  return { kind: 'sequence', type: length.type, line, constant: false, first: base, second: length };
}

/** Whether an expression only names a variable or a part of one, so that evaluating it can have no effect. */
function isPlainName(expression: Expression): boolean {
  let root = expression;
  while (root.kind === 'field' || (root.kind === 'subscript' && isSimpleIndex(root.index))) root = root.base;
  return root.kind === 'variable';
}

const isSimpleIndex = (index: Expression) => index.constant || index.kind === 'variable';

function parseNumber(parser: Parser, token: Token): Expression {
  const { text, line } = token;
  if (FLOAT_LITERAL.test(text)) return literal('float', parseFloat(text), line);
  const value = integerValue(token) ?? fail(line, `'${text}' is not a number`);
  const unsigned = text.endsWith('u') || text.endsWith('U');
  if (unsigned) parser.require300('an unsigned integer', line);
  return literal(unsigned ? 'uint' : 'int', value, line);
}

function parsePrimary(parser: Parser): Expression {
  const { cursor } = parser;
  const { kind, text, line } = cursor.token;
  if (kind === 'number') return parseNumber(parser, cursor.take());
  if (cursor.accept('(')) {
    const inner = parseExpression(parser);
    cursor.expect(')');
    return inner;
  }
  if (!cursor.atName()) cursor.unexpected('an expression');
  cursor.take();
  if (text === 'true' || text === 'false') return literal('bool', Number(text === 'true'), line);
  const type = parser.typeNamed(text);
  if (type) {
    if (cursor.at('[')) parser.require300('an array constructor', line);
    return construct(parseArraySuffix(parser, type), parseArguments(parser), line);
  }
  if (cursor.at('(')) return call(parser, text, parseArguments(parser), line);

  const symbol = parser.lookUp(text) ?? fail(line, `'${text}' is not declared`);
  if (symbol.kind !== 'variable') fail(line, `'${text}' is not a variable`);
  if (symbol.storage !== 'local' && symbol.storage !== 'const') parser.references.globals.add(symbol);
  return { kind: 'variable', type: symbol.type, line, constant: symbol.storage === 'const', symbol };
}

const parseArguments = (parser: Parser) => parser.list(parseAssignment);
