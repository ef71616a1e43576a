/** The checked syntax tree: names are resolved and every expression has its type. */
import type { VaryingInfo } from '../program.ts';
import type { Vector } from '../vector-math.ts';
import type { BuiltinFunction } from './builtins/overloads.ts';
import type { Dialect } from './dialect.ts';
import type { StructType, Type } from './types.ts';

export interface UniformBlock {
  readonly name: string;
  readonly type: StructType;
  /** Whether it has an instance name, which makes the API call its members `Block.member`. */
  readonly named: boolean;
  readonly arrayLength?: number;
  readonly line: number;
}

export interface VariableSymbol {
  readonly kind: 'variable';
  readonly name: string;
  readonly type: Type;
  readonly line: number;
  /** `in` and `out` are those of the stage; a parameter is `local`. */
  readonly storage: 'local' | 'global' | 'const' | 'uniform' | 'in' | 'out' | 'builtin';
  readonly writable: boolean;
  /** Of a `const`. */
  readonly value?: Vector;
  readonly location?: number;
  /** A fragment output that is the second source of blending. */
  readonly second?: boolean;
  readonly interpolation?: VaryingInfo['interpolation'];
  readonly at?: VaryingInfo['at'];
  /** The block that this is the instance of or, with `member`, a member of. */
  readonly block?: UniformBlock;
  readonly member?: number;
}

export interface Parameter {
  readonly type: Type;
  readonly direction: 'in' | 'out' | 'inout';
}

/** What a piece of code refers to directly. */
export interface References {
  readonly globals: Set<VariableSymbol>;
  readonly calls: Set<UserFunction>;
}

export interface UserFunction {
  readonly name: string;
  readonly line: number;
  readonly result: Type;
  readonly parameters: readonly Parameter[];
  definition?: {
    readonly parameters: readonly VariableSymbol[];
    readonly body: readonly Statement[];
    readonly references: References;
  };
}

interface ExpressionBase {
  readonly type: Type;
  readonly line: number;
  /** Whether it is a constant expression in the specification's sense. */
  readonly constant: boolean;
}

export type Expression = ExpressionBase &
  (
    | { readonly kind: 'literal'; readonly value: Vector }
    | { readonly kind: 'variable'; readonly symbol: VariableSymbol }
    | { readonly kind: 'field'; readonly base: Expression; readonly field: number }
    | { readonly kind: 'swizzle'; readonly base: Expression; readonly components: readonly number[] }
    | { readonly kind: 'subscript'; readonly base: Expression; readonly index: Expression }
    | { readonly kind: 'unary'; readonly op: 'neg' | 'not'; readonly operand: Expression }
    | { readonly kind: 'increment'; readonly op: 'add' | 'sub'; readonly target: Expression; readonly postfix: boolean }
    | { readonly kind: 'binary'; readonly operator: string; readonly left: Expression; readonly right: Expression }
    /** `operator` is that of a compound assignment, such as `+`, and otherwise empty. */
    | { readonly kind: 'assign'; readonly operator: string; readonly target: Expression; readonly value: Expression }
    /** `?:`, and also `&&` and `||`. */
    | { readonly kind: 'choice'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
    | { readonly kind: 'sequence'; readonly first: Expression; readonly second: Expression }
    | { readonly kind: 'construct'; readonly args: readonly Expression[] }
    | { readonly kind: 'call'; readonly callee: UserFunction; readonly args: readonly Expression[] }
    | { readonly kind: 'builtin'; readonly callee: BuiltinFunction; readonly args: readonly Expression[] }
  );

/** The statements under one or more consecutive labels of a switch. */
export interface SwitchSection {
  readonly labels: (number | 'default')[];
  readonly body: Statement[];
}

export interface LoopStatement {
  readonly kind: 'loop';
  /** Leaves the loop when its condition fails. */
  readonly test: readonly Statement[];
  readonly testsFirst: boolean;
  readonly body: readonly Statement[];
  readonly step?: Expression;
}

export type Statement = { readonly line: number } & (
  | { readonly kind: 'expression'; readonly expression: Expression }
  | { readonly kind: 'declare'; readonly symbol: VariableSymbol; readonly initialiser?: Expression }
  | { readonly kind: 'if'; readonly test: Expression; readonly yes: Statement[]; readonly no: Statement[] }
  | LoopStatement
  | { readonly kind: 'switch'; readonly selector: Expression; readonly sections: readonly SwitchSection[] }
  | { readonly kind: 'return'; readonly value?: Expression }
  | { readonly kind: 'break' | 'continue' | 'discard' }
);

/** One checked shader. */
export interface Unit {
  readonly dialect: Dialect;
  /** The declared uniforms, inputs and outputs, in order. */
  readonly interface: readonly VariableSymbol[];
  /** The declarations of plain global variables, which run before `main`. */
  readonly initialisers: readonly Statement[];
  readonly main: UserFunction;
  /** The global and built-in variables that reachable code refers to. */
  readonly used: ReadonlySet<VariableSymbol>;
}
