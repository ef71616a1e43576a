import type { Vector } from '../../vector-math.ts';
import { builtinVariables, type DeviceConstants } from '../builtins/variables.ts';
import { Cursor } from '../cursor.ts';
import type { Dialect } from '../dialect.ts';
import { fail } from '../fault.ts';
import type { Token } from '../lexer.ts';
import { Lowering } from '../lower/lowering.ts';
import { lowerExpression } from '../lower/expressions.ts';
import type { Expression, References, UserFunction, VariableSymbol } from '../tree.ts';
import { INT, TYPE_KEYWORDS, UINT, type StructType, type Type } from '../types.ts';

export type Declared = VariableSymbol | StructType | { readonly kind: 'functions'; readonly overloads: UserFunction[] };

const COMMON_KEYWORDS =
  'const uniform in out inout invariant precision lowp mediump highp struct true false ' +
  'if else for while do switch default break continue return discard attribute varying flat';
const KEYWORDS = {
  100: new Set(COMMON_KEYWORDS.split(' ')),
  300: new Set(`${COMMON_KEYWORDS} case layout centroid smooth`.split(' ')),
};

export const noReferences = (): References => ({ globals: new Set(), calls: new Set() });

/** The state that the grammar's rules share. GLSL declares before use, so they check types as they go. */
export class Parser {
  readonly cursor: Cursor;
  /** Collects what the function or initialiser being read refers to. */
  references = noReferences();
  private readonly scopes = [new Map<string, Declared>()];
  private readonly constants = new Lowering();

  constructor(
    tokens: readonly Token[],
    readonly dialect: Dialect,
    device: DeviceConstants,
  ) {
    this.cursor = new Cursor(tokens, tokens.at(-1)?.line ?? 0);
    for (const symbol of builtinVariables(dialect, device)) this.scopes[0].set(symbol.name, symbol);
  }

  get atGlobalScope(): boolean {
    return this.scopes.length === 1;
  }

  scoped<T>(read: () => T): T {
    this.scopes.push(new Map());
    const result = read();
    this.scopes.pop();
    return result;
  }

  lookUp(name: string): Declared | undefined {
    for (let i = this.scopes.length - 1; i >= 0; i--) {
      const declared = this.scopes[i].get(name);
      if (declared) return declared;
    }
    return undefined;
  }

  declare(name: string, declared: Declared, line: number): void {
    const scope = this.scopes[this.scopes.length - 1];
    if (name.startsWith('gl_')) fail(line, `the name '${name}' is reserved`);
    if (scope.has(name)) fail(line, `'${name}' is already declared`);
    scope.set(name, declared);
  }

  /** Gives a built-in variable a symbol that the source, or an extension, has declared. */
  declareBuiltin(symbol: VariableSymbol): void {
    this.scopes[0].set(symbol.name, symbol);
  }

  typeNamed(name: string): Type | undefined {
    const declared = TYPE_KEYWORDS[this.dialect.version].get(name) ?? this.lookUp(name);
    return declared?.kind === 'variable' || declared?.kind === 'functions' ? undefined : declared;
  }

  isKeyword(text: string): boolean {
    const { version, extensions } = this.dialect;
    if (text === 'sample') return extensions.has('GL_OES_shader_multisample_interpolation');
    if (text === 'noperspective') return extensions.has('GL_NV_shader_noperspective_interpolation');
    return KEYWORDS[version].has(text);
  }

  identifier(): string {
    const { cursor } = this;
    const { text } = cursor.token;
    const reserved = this.isKeyword(text) || TYPE_KEYWORDS[this.dialect.version].has(text);
    return cursor.atName() && !reserved ? cursor.take().text : cursor.unexpected('a name');
  }

  /** Reads `(a, b)`, `()` or `(void)`. */
  list<T>(parseItem: (parser: Parser) => T): T[] {
    const { cursor } = this;
    const items: T[] = [];
    cursor.expect('(');
    if (!cursor.accept('void') && !cursor.at(')')) {
      do items.push(parseItem(this));
      while (cursor.accept(','));
    }
    cursor.expect(')');
    return items;
  }

  require300(feature: string, line: number): void {
    if (this.dialect.version < 300) fail(line, `${feature} needs #version 300 es`);
  }

  /** Evaluates a constant expression by lowering it with every operation folded. */
  evaluate(expression: Expression, what: string): Vector {
    if (!expression.constant) fail(expression.line, `${what} must be a constant expression`);
    return lowerExpression(this.constants, expression);
  }

  evaluateInteger(expression: Expression, what: string): number {
    const [value] = this.evaluate(expression, what);
    const isInteger = expression.type === INT || expression.type === UINT;
    return isInteger && value.op === 'constant' ? value.value : fail(expression.line, `${what} must be an integer`);
  }
}
