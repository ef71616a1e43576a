import type { Shader } from '../../ir.ts';
import { DISTANCES, MOST_DISTANCES, type DeviceConstants } from '../builtins/variables.ts';
import { availableExtensions } from '../dialect.ts';
import { fail, LIMITS } from '../fault.ts';
import { preprocess } from '../preprocessor.ts';
import type { Statement, UniformBlock, Unit, VariableSymbol } from '../tree.ts';
import { arrayType, elementOf, FLOAT, scalarTypesOf, structType, VOID, type Type } from '../types.ts';
import { acceptPrecisionStatement, checkComplete, parseDeclarator, parseDeclarators } from './declarations.ts';
import { parseFields, parseQualifiers, parseType, type Qualifiers } from './declarations.ts';
import { parseArraySuffix } from './expressions.ts';
import { parseFunction, reachableGlobals } from './functions.ts';
import { Parser } from './parser.ts';

export interface ParseOptions {
  /** The WebGL extensions that the context has enabled, such as `OES_standard_derivatives`. All, if left out. */
  readonly extensions?: readonly string[];
  /** The device's values of `gl_MaxDrawBuffers` and its kin. */
  readonly constants?: DeviceConstants;
}

/** Why an input or output of the stage cannot have this type, if it cannot. */
function objection({ storage, type, interpolation }: VariableSymbol, stage: Shader['stage']): string | undefined {
  if (type.size > LIMITS.interfaceScalars) return 'an input or output, as it is too large';
  const element = elementOf(type);
  const scalars = scalarTypesOf(element);
  if (type.samplers > 0 || scalars.includes('bool')) return 'an input or output';
  if (stage === 'vertex' && storage === 'in') return type.kind === 'numeric' ? undefined : 'an attribute';
  if (stage === 'fragment' && storage === 'out') {
    return element.kind === 'numeric' && element.columns === 1 ? undefined : 'a fragment output';
  }
  return interpolation === 'flat' || scalars.every((scalar) => scalar === 'float') ? undefined : 'interpolated';
}

/** Reads the declarations at the top level of a shader. */
class UnitParser {
  private readonly interface: VariableSymbol[] = [];
  private readonly initialisers: Statement[] = [];
  private rowMajorByDefault = false;

  constructor(private readonly parser: Parser) {}

  run(): Unit {
    const { parser } = this;
    if (parser.dialect.extensions.has('GL_ANGLE_clip_cull_distance')) {
      for (const name of DISTANCES.keys()) this.distances(name, arrayType(FLOAT, MOST_DISTANCES, 0), 0);
    }
    while (!parser.cursor.atEnd()) this.declaration();
    const declared = parser.lookUp('main');
    const main = declared?.kind === 'functions' ? declared.overloads[0] : fail(0, "there is no function 'main'");
    if (main.result !== VOID || main.parameters.length > 0) fail(main.line, "'main' must be void main()");
    parser.references.calls.add(main);
    const used = reachableGlobals(parser.references);
    return { dialect: parser.dialect, interface: this.interface, initialisers: this.initialisers, main, used };
  }

  private declaration(): void {
    const { parser } = this;
    const { cursor } = parser;
    if (cursor.accept(';') || acceptPrecisionStatement(parser)) return;
    const qualifiers = parseQualifiers(parser);
    if (qualifiers.storage && cursor.accept(';')) {
      this.rowMajorByDefault = qualifiers.rowMajor ?? this.rowMajorByDefault;
    } else if (qualifiers.storage === 'uniform' && cursor.peek(1).text === '{' && !cursor.at('struct')) {
      this.block(qualifiers);
    } else if (qualifiers.invariant && parser.lookUp(cursor.token.text)?.kind === 'variable') {
      // Every result is invariant already: no optimisation changes a value.
      parseDeclarators(parser, () => parser.identifier());
    } else {
      const type = parseType(parser);
      if (cursor.atName() && cursor.peek(1).text === '(') parseFunction(parser, type);
      else if (qualifiers.storage) parseDeclarators(parser, () => this.interfaceVariable(qualifiers, type));
      else parseDeclarators(parser, () => this.initialisers.push(...parseDeclarator(parser, qualifiers, type)));
    }
  }

  private add(symbol: VariableSymbol): void {
    this.parser.declare(symbol.name, symbol, symbol.line);
    this.interface.push(symbol);
  }

  /** Replaces the array of that name, if the source gives it a size of its own. */
  private distances(name: string, type: Type, line: number): void {
    if (elementOf(type) !== FLOAT || type.size > MOST_DISTANCES) fail(line, `'${name}' cannot be ${type.name}`);
    const storage = this.parser.dialect.stage === 'vertex' ? 'out' : 'in';
    const symbol: VariableSymbol = { kind: 'variable', name, type, line, storage, writable: storage === 'out' };
    const earlier = this.interface.findIndex((each) => each.name === name);
    this.interface[earlier < 0 ? this.interface.length : earlier] = symbol;
    this.parser.declareBuiltin(symbol);
  }

  private interfaceVariable({ storage, location, second, at, interpolation }: Qualifiers, base: Type): void {
    const { parser } = this;
    const { line } = parser.cursor.token;
    const name = parser.identifier();
    const written = parseArraySuffix(parser, base);
    if ((name === 'gl_FragDepth' || DISTANCES.has(name)) && parser.lookUp(name)) {
      if (DISTANCES.has(name) && written.size > 0) this.distances(name, written, line);
      return;
    }
    const type = checkComplete(written, name, line);
    if (storage === 'inout' || !storage) fail(line, "only a parameter can be 'inout'");
    const writable = storage === 'out';
    const qualities = { location, second, interpolation, at };
    const symbol: VariableSymbol = { kind: 'variable', name, type, line, storage, writable, ...qualities };
    const role = storage === 'uniform' ? undefined : objection(symbol, parser.dialect.stage);
    if (role) fail(line, `${type.name} '${name}' cannot be ${role}`);
    this.add(symbol);
  }

  private block({ rowMajor = this.rowMajorByDefault }: Qualifiers): void {
    const { parser } = this;
    const { cursor } = parser;
    const { line } = cursor.token;
    parser.require300('a uniform block', line);
    const name = parser.identifier();
    const type = structType(name, parseFields(parser, rowMajor), line);
    if (type.samplers > 0) fail(line, 'a uniform block cannot hold samplers');
    const common = { kind: 'variable', line, storage: 'uniform', writable: false } as const;
    if (cursor.at(';')) {
      const block: UniformBlock = { name, type, named: false, line };
      type.fields.forEach((field, member) =>
        this.add({ ...common, name: field.name, type: field.type, block, member }),
      );
    } else {
      const instance = parser.identifier();
      const whole = checkComplete(parseArraySuffix(parser, type), instance, line);
      const arrayLength = whole.kind === 'array' ? whole.length : undefined;
      this.add({ ...common, name: instance, type: whole, block: { name, type, named: true, arrayLength, line } });
    }
    cursor.expect(';');
  }
}

/** Preprocesses, parses and checks one shader. */
export function parseUnit(source: string, stage: Shader['stage'], options: ParseOptions): Unit {
  const { tokens, version, extensions } = preprocess(source, options.extensions);
  const singleTarget =
    version === 100 && !availableExtensions(version, options.extensions).includes('GL_EXT_draw_buffers');
  const constants = { ...options.constants, ...(singleTarget && { gl_MaxDrawBuffers: 1 }) };
  return new UnitParser(new Parser(tokens, { stage, version, extensions }, constants)).run();
}
