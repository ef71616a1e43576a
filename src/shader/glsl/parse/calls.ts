/** The typing rules of constructors and calls. GLSL ES converts nothing implicitly, so overloads match exactly. */
import { BUILTIN_FUNCTIONS } from '../builtins/functions.ts';
import { isAvailable } from '../dialect.ts';
import { fail } from '../fault.ts';
import type { Expression, Parameter } from '../tree.ts';
import { arrayType, sameType, type NumericType, type Type } from '../types.ts';
import { checkWritable } from './operators.ts';
import type { Parser } from './parser.ts';

type Typed = { readonly type: Type };

const allConstant = (args: readonly Expression[]) => args.every((argument) => argument.constant);
const typeList = (args: readonly Expression[]) => args.map((argument) => argument.type.name).join(', ');

export function sameTypes(a: readonly Typed[], b: readonly Typed[]): boolean {
  return a.length === b.length && a.every(({ type }, i) => sameType(type, b[i].type));
}

function buildsNumeric(type: NumericType, args: readonly Expression[]): boolean {
  let supplied = 0;
  for (const { type: given } of args) {
    if (given.kind !== 'numeric' || supplied >= type.size) return false;
    if (given.columns > 1 && type.columns > 1) return args.length === 1;
    supplied += given.size;
  }
  return supplied >= type.size || supplied === 1;
}

function builds(type: Type, args: readonly Expression[]): boolean {
  if (type.samplers > 0 || args.length === 0) return false;
  if (type.kind === 'struct') return sameTypes(type.fields, args);
  if (type.kind === 'array') return args.length === type.length && args.every((given) => given.type === type.element);
  return type.kind === 'numeric' && buildsNumeric(type, args);
}

export function construct(named: Type, args: readonly Expression[], line: number): Expression {
  const type = named.kind === 'array' && named.length === 0 ? arrayType(named.element, args.length, line) : named;
  if (!builds(type, args)) fail(line, `cannot construct ${type.name} from (${typeList(args)})`);
  return { kind: 'construct', type, line, constant: allConstant(args), args };
}

function checkOutArguments(parameters: readonly Parameter[], args: readonly Expression[]): void {
  parameters.forEach(({ direction }, i) => direction === 'in' || checkWritable(args[i]));
}

export function call(parser: Parser, name: string, args: Expression[], line: number): Expression {
  const declared = parser.lookUp(name);
  if (declared && declared.kind !== 'functions') fail(line, `'${name}' is not a function`);
  const own = declared?.overloads.find(({ parameters }) => sameTypes(parameters, args));
  if (own) {
    checkOutArguments(own.parameters, args);
    parser.references.calls.add(own);
    return { kind: 'call', type: own.result, line, constant: false, callee: own, args };
  }

  const callee =
    BUILTIN_FUNCTIONS.get(name)?.find(
      (overload) => sameTypes(overload.parameters, args) && isAvailable(overload, parser.dialect),
    ) ?? fail(line, `there is no function ${name}(${typeList(args)})`);
  checkOutArguments(callee.parameters, args);
  const offsetAt = typeof callee.meaning === 'function' ? undefined : callee.meaning.offsetArgument;
  if (offsetAt !== undefined) {
    const value = parser.evaluate(args[offsetAt], 'a texel offset');
    args[offsetAt] = { kind: 'literal', type: args[offsetAt].type, line, constant: true, value };
  }
  return { kind: 'builtin', type: callee.result, line, constant: !callee.impure && allConstant(args), callee, args };
}
