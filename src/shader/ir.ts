/**
 * The shader IR: scalar, typed, with structured control flow and every function inlined.
 *
 * A value is defined once, by its place in a body, and is visible to the statements after it in that body and in
 * bodies nested there. Whatever must leave a nested body does so through a variable. Two kinds of value need no place
 * in a body and are visible everywhere: constants, and uniforms read at a fixed word.
 */

export type ScalarType = 'float' | 'int' | 'uint' | 'bool';

export interface Located {
  /** Line of the shader's source text, from 1; 0 where there is none. */
  readonly line: number;
  /** Scalar operations that came from one vector instruction share this number. */
  readonly group: number;
}

/** One scalar of a source variable, such as `light.color.g`, or that scalar in every element of an array. */
export interface Variable {
  readonly name: string;
  readonly type: ScalarType;
  /** Number of elements; 1 for a plain scalar. All start as zero. */
  readonly length: number;
}

/**
 * Operands and result share one type unless a comment says otherwise. Everything is defined for every input:
 * integers wrap, integer division and remainder by zero give 0, shifts use the low five bits of the count, and
 * conversion from float truncates and saturates (NaN gives 0).
 */
export type UnaryOp =
  | 'neg'
  | 'abs'
  | 'not' // logical on bool, bitwise on integers
  | 'floor'
  | 'ceil'
  | 'trunc'
  | 'roundEven'
  | 'sqrt'
  | 'rsqrt' // exactly 1 / sqrt(x)
  | 'exp2'
  | 'log2'
  | 'sin'
  | 'cos'
  | 'asin'
  | 'acos'
  | 'ddx'
  | 'ddy'
  | 'convert' // by value, to the result's type; to bool is `x != 0`
  | 'bitcast' // among float, int and uint
  | 'toHalf' // float to a uint that holds 16 bits
  | 'fromHalf'; // the low 16 bits of a uint to float

export type BinaryOp =
  | 'add'
  | 'sub'
  | 'mul'
  | 'div'
  | 'rem' // integers only
  | 'min' // b < a ? b : a
  | 'max' // a < b ? b : a
  | 'pow'
  | 'atan2' // (y, x)
  | 'and' // these three: logical on bool, bitwise on integers
  | 'or'
  | 'xor'
  | 'shl' // these two: the count may be int or uint
  | 'shr'
  | 'eq' // these four give bool
  | 'ne'
  | 'lt'
  | 'le';

interface ValueBase extends Located {
  readonly type: ScalarType;
  readonly args: readonly Value[];
}

export interface Constant extends ValueBase {
  readonly op: 'constant';
  /** The number itself, already rounded or wrapped to its type; bool is 0 or 1. */
  readonly value: number;
}

export interface Arithmetic extends ValueBase {
  /** `select` takes (condition, whenTrue, whenFalse). */
  readonly op: UnaryOp | BinaryOp | 'select';
}

/**
 * - `attribute`: slot is 4 × the index in `ProgramInterface.attributes`, plus the component.
 * - `varying`: slot is the index in `ProgramCode.varyings`. Two floats in `args` ask for its value that far from the
 *   pixel's centre.
 * - `uniform`: slot is a word of the program's uniform words. An int in `args[0]` adds that many words.
 * - `blockUniform`: slot is the index in `ProgramInterface.blocks`; the int in `args[0]` is the offset in words.
 *
 * A bool is stored as a word that is zero or not. The producer keeps every offset within its array.
 */
export interface Input extends ValueBase {
  readonly op: 'attribute' | 'varying' | 'uniform' | 'blockUniform';
  readonly slot: number;
}

export type BuiltinName =
  | 'vertexId'
  | 'instanceId'
  | 'drawId'
  | 'viewId'
  | 'fragCoordX'
  | 'fragCoordY'
  | 'fragCoordZ'
  | 'fragCoordW'
  | 'frontFacing'
  | 'pointCoordX'
  | 'pointCoordY'
  | 'sampleId' // these three make the shader run once a sample
  | 'samplePositionX'
  | 'samplePositionY'
  | 'sampleMask'
  | 'sampleCount'
  | 'centroidX' // these two: from the pixel's centre
  | 'centroidY'
  | 'depthNear'
  | 'depthFar';

/** Where the four samples of a pixel lie, in eighths of it: the standard rotated grid. */
export const FOUR_SAMPLES = [
  [3, 1],
  [7, 3],
  [1, 5],
  [5, 7],
] as const;

export interface Builtin extends ValueBase {
  readonly op: 'builtin';
  readonly name: BuiltinName;
}

/** Reads a variable. An int in `args[0]`, kept in range by the producer, picks the element of an array. */
export interface Load extends ValueBase {
  readonly op: 'load';
  readonly variable: Variable;
}

/**
 * A texture read, whose results are taken with `channel`. `args` holds, in order: the coordinates (2 for `2d`; 3 for
 * `3d`, `cube` and `array`, whose last is the layer), already divided if projective; the reference value if the sampler
 * is a shadow sampler; then by mode nothing (`implicit`), one float (`bias`, `lod`), one int level (`fetch`, whose
 * coordinates are ints too), or all x derivatives and then all y derivatives (`grad`; none for the layer).
 * Mode `size` takes only an int level, and its channels are width, height and depth. A vertex shader never uses
 * `implicit` or `bias`. `type` is the type of the channels.
 */
export interface Sample extends ValueBase {
  readonly op: 'sample';
  /** Index in `ProgramInterface.samplers`. */
  readonly sampler: number;
  readonly mode: 'implicit' | 'bias' | 'lod' | 'grad' | 'fetch' | 'size';
  /** Texel offset per axis; empty for none. */
  readonly offset: readonly number[];
}

/** One result of the `sample` in `args[0]`. A shadow sampler's is channel 0. */
export interface SampleChannel extends ValueBase {
  readonly op: 'channel';
  readonly channel: number;
}

export type Value = Constant | Arithmetic | Input | Builtin | Load | Sample | SampleChannel;

export interface Store extends Located {
  readonly op: 'store';
  readonly variable: Variable;
  readonly value: Value;
  /** The element of an array, kept in range by the producer. */
  readonly index?: Value;
}

export interface If extends Located {
  readonly op: 'if';
  readonly condition: Value;
  readonly whenTrue: Body;
  readonly whenFalse: Body;
}

/** What an `exit` names. Compared by identity. */
export interface Label {
  /** The inlined function, or `break`, `continue` or `switch`. */
  readonly name: string;
}

/** A body that an `exit` can leave: an inlined function, a loop's surroundings, one turn of a loop, or a switch. */
export interface Block extends Located {
  readonly op: 'block';
  readonly label: Label;
  readonly body: Body;
}

/** Repeats until an `exit` to a block around it, or a `discard`. */
export interface Loop extends Located {
  readonly op: 'loop';
  readonly body: Body;
}

/** Continues after the enclosing block with this label. Always last in its body. */
export interface Exit extends Located {
  readonly op: 'exit';
  readonly label: Label;
}

/** Ends the fragment with no output. Always last in its body. */
export interface Discard extends Located {
  readonly op: 'discard';
}

/**
 * A result of the shader. Outputs stand only in the top-level body, after all control flow, at most once each.
 * Slot is the component for `position`, the index in `ProgramCode.varyings` for `varying`, 4 × location + component
 * for `color` and `secondColor`, the element for a distance, the word among all of `ProgramInterface.feedback` for
 * `feedback`, and otherwise 0. Built-in outputs other than the position appear only if the source refers to them.
 */
export interface Output extends Located {
  readonly op: 'output';
  readonly target:
    | 'position'
    | 'pointSize'
    | 'varying'
    | 'clipDistance'
    | 'cullDistance'
    | 'feedback'
    | 'color'
    | 'secondColor'
    | 'depth'
    | 'sampleMask';
  readonly slot: number;
  readonly value: Value;
}

export type Statement = Value | Store | If | Block | Loop | Exit | Discard | Output;
export type Body = readonly Statement[];

export interface Shader {
  readonly stage: 'vertex' | 'fragment';
  readonly body: Body;
}
