import { fail, LIMITS } from '../fault.ts';
import type { Parameter, References, UserFunction, VariableSymbol } from '../tree.ts';
import { sameType, type Type } from '../types.ts';
import { sameTypes } from './calls.ts';
import { checkComplete, parseQualifiers, parseType } from './declarations.ts';
import { parseArraySuffix } from './expressions.ts';
import { noReferences, type Parser } from './parser.ts';
import { parseFunctionBody } from './statements.ts';

function parseParameter(parser: Parser): Parameter & VariableSymbol {
  const { line } = parser.cursor.token;
  const { storage: direction = 'in', isConst } = parseQualifiers(parser);
  const base = parseType(parser);
  const name = parser.cursor.atName() ? parser.identifier() : '';
  const type = checkComplete(parseArraySuffix(parser, base), name, line);
  if (direction === 'uniform') fail(line, 'a parameter cannot be a uniform');
  if (direction !== 'in' && (isConst || type.samplers > 0)) fail(line, `'${name}' cannot be an ${direction} parameter`);
  return { kind: 'variable', name, type, line, storage: 'local', writable: !isConst, direction };
}

/** The function that an earlier prototype declared, or else this one, now declared. */
function declareFunction(parser: Parser, candidate: UserFunction): UserFunction {
  const { name, line, result, parameters } = candidate;
  const declared = parser.lookUp(name);
  if (declared?.kind !== 'functions') {
    parser.declare(name, { kind: 'functions', overloads: [candidate] }, line);
    return candidate;
  }
  const earlier = declared.overloads.find((overload) => sameTypes(overload.parameters, parameters));
  if (!earlier) {
    if (declared.overloads.push(candidate) > LIMITS.overloads) fail(line, `'${name}' has too many overloads`);
    return candidate;
  }
  const sameDirections = parameters.every(({ direction }, i) => direction === earlier.parameters[i].direction);
  if (!sameDirections || !sameType(earlier.result, result)) {
    fail(line, `'${name}' differs from its declaration on line ${earlier.line}`);
  }
  return earlier;
}

/** Reads a prototype or a definition, from its name on. */
export function parseFunction(parser: Parser, result: Type): void {
  const { line } = parser.cursor.token;
  const name = parser.identifier();
  const parameters = parser.list(parseParameter);
  if (result.kind !== 'void') checkComplete(result, name, line);
  if (result.samplers > 0) fail(line, 'a function cannot return a sampler');
  const declared = declareFunction(parser, { name, line, result, parameters });
  if (parser.cursor.accept(';')) return;
  if (declared.definition) fail(line, `'${name}' is already defined`);

  const outer = parser.references;
  const references = (parser.references = noReferences());
  const body = parser.scoped(() => {
    for (const parameter of parameters) if (parameter.name) parser.declare(parameter.name, parameter, line);
    return parser.scoped(() => parseFunctionBody(parser, result));
  });
  declared.definition = { parameters, body, references };
  parser.references = outer;
}

/** The global variables that code reachable from `root` refers to. Fails on recursion and on missing bodies. */
export function reachableGlobals(root: References): Set<VariableSymbol> {
  const globals = new Set<VariableSymbol>();
  const finished = new Set<UserFunction>();
  const calling = new Set<UserFunction>();
  const visit = (references: References): void => {
    for (const symbol of references.globals) globals.add(symbol);
    for (const callee of references.calls) {
      const { name, line, definition } = callee;
      if (finished.has(callee)) continue;
      if (calling.has(callee)) fail(line, `'${name}' is recursive`);
      if (calling.size > LIMITS.nesting) fail(line, 'calls are nested too deeply');
      calling.add(callee);
      visit(definition?.references ?? fail(line, `'${name}' is called but never defined`));
      calling.delete(callee);
      finished.add(callee);
    }
  };
  visit(root);
  return globals;
}
