/** Qualifiers, types, and declarations of variables that can have an initialiser. */
import type { VaryingInfo } from '../../program.ts';
import { fail } from '../fault.ts';
import type { Field, Type } from '../types.ts';
import { sameType, structType } from '../types.ts';
import type { Statement, VariableSymbol } from '../tree.ts';
import { parseArraySuffix, parseAssignment } from './expressions.ts';
import type { Parser } from './parser.ts';

export interface Qualifiers {
  isConst?: boolean;
  /** `attribute` and `varying` are given as the `in` or `out` that they mean in this stage. */
  storage?: 'uniform' | 'in' | 'out' | 'inout';
  interpolation?: VaryingInfo['interpolation'];
  at?: VaryingInfo['at'];
  second?: boolean;
  invariant?: boolean;
  location?: number;
  rowMajor?: boolean;
}

/** Precision is read and dropped: everything is computed in 32 bits. */
const PRECISIONS = new Set(['lowp', 'mediump', 'highp']);
const QUALIFIERS = new Set([
  ...PRECISIONS,
  ...'const uniform in out inout attribute varying invariant flat smooth noperspective centroid sample layout'.split(
    ' ',
  ),
]);

/** These change no result. */
const IDLE_LAYOUTS = new Set('std140 shared packed depth_any depth_greater depth_less depth_unchanged'.split(' '));

const atQualifier = (parser: Parser) =>
  QUALIFIERS.has(parser.cursor.token.text) && parser.isKeyword(parser.cursor.token.text);

function parseLayout(parser: Parser, qualifiers: Qualifiers): void {
  const { cursor } = parser;
  cursor.expect('(');
  do {
    const { line } = cursor.token;
    const name = parser.identifier();
    if (name === 'location') {
      cursor.expect('=');
      qualifiers.location = parser.evaluateInteger(parseAssignment(parser), 'a location');
      if (qualifiers.location < 0) fail(line, 'a location cannot be negative');
    } else if (name === 'index' || name === 'num_views') {
      cursor.expect('=');
      const value = parser.evaluateInteger(parseAssignment(parser), `'${name}'`);
      if (name === 'index') qualifiers.second = value === 1;
    } else if (name === 'row_major' || name === 'column_major') {
      qualifiers.rowMajor = name === 'row_major';
    } else if (!IDLE_LAYOUTS.has(name)) {
      fail(line, `the layout qualifier '${name}' is not supported`);
    }
  } while (cursor.accept(','));
  cursor.expect(')');
}

export function parseQualifiers(parser: Parser): Qualifiers {
  const qualifiers: Qualifiers = {};
  const { stage, version } = parser.dialect;
  while (atQualifier(parser)) {
    const { text, line } = parser.cursor.take();
    if (text === 'const') qualifiers.isConst = true;
    else if (text === 'invariant') qualifiers.invariant = true;
    else if (text === 'layout') parseLayout(parser, qualifiers);
    else if (text === 'flat' || text === 'noperspective') qualifiers.interpolation = text;
    else if (text === 'centroid' || text === 'sample') qualifiers.at = text;
    else if (text === 'uniform' || text === 'in' || text === 'out' || text === 'inout') qualifiers.storage = text;
    else if (text === 'attribute' || text === 'varying') {
      if (version === 300) fail(line, `'${text}' is replaced by 'in' and 'out' in #version 300 es`);
      if (text === 'attribute' && stage === 'fragment') fail(line, 'a fragment shader has no attributes');
      qualifiers.storage = text === 'varying' && stage === 'vertex' ? 'out' : 'in';
    }
  }
  return qualifiers;
}

/** Reads `precision highp float;`, if that is next. */
export function acceptPrecisionStatement(parser: Parser): boolean {
  const { cursor } = parser;
  if (!cursor.accept('precision')) return false;
  if (!PRECISIONS.has(cursor.token.text)) cursor.unexpected('a precision');
  cursor.take();
  parseType(parser);
  cursor.expect(';');
  return true;
}

export function checkComplete(type: Type, name: string, line: number): Type {
  if (type.kind === 'void') fail(line, `'${name}' cannot be void`);
  return type.size > 0 ? type : fail(line, `the array '${name}' needs a size`);
}

/** The members of a struct or a uniform block, braces included. */
export function parseFields(parser: Parser, rowMajorByDefault?: boolean): Field[] {
  const { cursor } = parser;
  const fields = new Map<string, Field>();
  cursor.expect('{');
  cursor.enter();
  do {
    const { rowMajor = rowMajorByDefault } = parseQualifiers(parser);
    const base = parseType(parser);
    do {
      const { line } = cursor.token;
      const name = parser.identifier();
      if (fields.has(name)) fail(line, `there are two members named '${name}'`);
      fields.set(name, { name, type: checkComplete(parseArraySuffix(parser, base), name, line), rowMajor });
    } while (cursor.accept(','));
    cursor.expect(';');
  } while (!cursor.accept('}'));
  return cursor.leave([...fields.values()]);
}

export function parseType(parser: Parser): Type {
  const { cursor } = parser;
  const { text, line } = cursor.token;
  if (!cursor.accept('struct')) {
    const type = parser.typeNamed(text) ?? cursor.unexpected('a type');
    cursor.take();
    return parseArraySuffix(parser, type);
  }
  const name = cursor.at('{') ? undefined : parser.identifier();
  const type = structType(name ?? 'struct', parseFields(parser), line);
  if (name) parser.declare(name, type, line);
  return parseArraySuffix(parser, type);
}

/** Tells a declaration from an expression, which may also start with a type: `float[2](a, b)`. */
export function atDeclaration(parser: Parser): boolean {
  const { cursor } = parser;
  if (atQualifier(parser) || cursor.at('struct')) return true;
  if (!parser.typeNamed(cursor.token.text)) return false;
  let ahead = 1;
  for (let open = 0; open > 0 || cursor.peek(ahead).text === '['; ahead++) {
    const { kind, text } = cursor.peek(ahead);
    if (kind === 'end') break;
    open += text === '[' ? 1 : text === ']' ? -1 : 0;
  }
  return cursor.peek(ahead).text !== '(';
}

/** One `name[size] = value`. A constant needs no code, so it gives no statement. */
export function parseDeclarator(parser: Parser, qualifiers: Qualifiers, base: Type): Statement[] {
  const { line } = parser.cursor.token;
  const name = parser.identifier();
  const written = parseArraySuffix(parser, base);
  const initialiser = parser.cursor.accept('=') ? parseAssignment(parser) : undefined;
  const given = initialiser?.type;
  const takesSize = written.kind === 'array' && written.length === 0 && given?.kind === 'array';
  const type = checkComplete(takesSize && given.element === written.element ? given : written, name, line);
  if (given && !sameType(type, given)) fail(line, `cannot initialise ${type.name} '${name}' with ${given.name}`);
  if (type.samplers > 0) fail(line, 'a sampler must be a uniform or a parameter');

  if (qualifiers.isConst) {
    const what = `the value of '${name}'`;
    const value = parser.evaluate(initialiser ?? fail(line, `the constant '${name}' needs a value`), what);
    parser.declare(name, { kind: 'variable', name, type, line, storage: 'const', writable: false, value }, line);
    return [];
  }
  const storage = parser.atGlobalScope ? 'global' : 'local';
  const symbol: VariableSymbol = { kind: 'variable', name, type, line, storage, writable: true };
  parser.declare(name, symbol, line);
  return [{ kind: 'declare', line, symbol, initialiser }];
}

/** Reads what follows the type, up to and including the semicolon. */
export function parseDeclarators(parser: Parser, parseOne: () => void): void {
  if (parser.cursor.accept(';')) return;
  // The grammar lets the first declarator be empty: `float, a;`.
  parser.cursor.accept(',');
  do parseOne();
  while (parser.cursor.accept(','));
  parser.cursor.expect(';');
}
