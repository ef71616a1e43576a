import type { ScalarType, Shader } from './ir.ts';

/** A scalar, vector (`rows` > 1) or column-major matrix (`columns` > 1). */
export interface NumericShape {
  readonly type: ScalarType;
  readonly rows: number;
  readonly columns: number;
}

/** One vector that the vertex shader reads. A matrix gives one per column, under the same name. */
export interface AttributeInfo {
  readonly name: string;
  readonly column: number;
  readonly type: ScalarType;
  readonly components: number;
  /** The location of this column, if the source fixes it. */
  readonly location?: number;
}

/** A uniform as the API names it: structs are split into members (`lights[0].color`), and arrays carry no `[0]`. */
export interface UniformInfo extends NumericShape {
  readonly name: string;
  /** Undefined when it is not an array. */
  readonly arrayLength?: number;
  /** Its first word among the program's uniform words. Elements and columns follow with no padding. */
  readonly word: number;
}

/** A member of a uniform block. Offsets and strides are in bytes, by the std140 rules. */
export interface BlockMemberInfo extends NumericShape {
  readonly name: string;
  readonly arrayLength?: number;
  readonly offset: number;
  readonly arrayStride: number;
  readonly matrixStride: number;
  readonly rowMajor: boolean;
}

/** Each element of an array of blocks is a block of its own, named `Lights[1]`. */
export interface BlockInfo {
  readonly name: string;
  readonly byteLength: number;
  readonly members: readonly BlockMemberInfo[];
}

export type TextureKind = '2d' | 'cube' | 'array' | '3d';

/** Each element of an array of samplers is a sampler of its own, named `shadowMap[1]`. */
export interface SamplerInfo {
  readonly name: string;
  readonly kind: TextureKind;
  readonly type: Exclude<ScalarType, 'bool'>;
  readonly shadow: boolean;
}

export interface ColorOutputInfo {
  readonly name: string;
  readonly location: number;
  readonly type: Exclude<ScalarType, 'bool'>;
}

/** What a draw must supply: everything that code reachable from either `main` refers to. */
export interface ProgramInterface {
  readonly attributes: readonly AttributeInfo[];
  readonly uniforms: readonly UniformInfo[];
  readonly uniformWords: number;
  readonly blocks: readonly BlockInfo[];
  readonly samplers: readonly SamplerInfo[];
  readonly colorOutputs: readonly ColorOutputInfo[];
  /** The output at location 0 goes to every colour attachment. */
  readonly broadcastsColor: boolean;
  /** Per transform feedback buffer, the types of the words that a vertex adds to it. */
  readonly feedback: readonly (readonly ScalarType[])[];
}

/** One scalar handed from the vertex to the fragment shader, such as `vUv.x`. */
export interface VaryingInfo {
  readonly name: string;
  readonly type: ScalarType;
  readonly interpolation: 'smooth' | 'noperspective' | 'flat';
  /** Where in the pixel it is taken. `sample` makes the shader run once a sample. */
  readonly at: 'centre' | 'centroid' | 'sample';
}

export interface ProgramCode {
  readonly varyings: readonly VaryingInfo[];
  readonly vertex: Shader;
  readonly fragment: Shader;
  /** The fragment shader runs once for each sample, even if optimising has removed the cause. */
  readonly perSample: boolean;
}

export interface LinkedProgram extends ProgramInterface {
  /** The IR as the source has it, with every assignment. Built anew by each call; may throw a `ShaderError`. */
  code(): ProgramCode;
}

/** A shader that cannot be compiled or linked. */
export class ShaderError extends Error {
  constructor(
    readonly reason: string,
    readonly stage: Shader['stage'],
    readonly line: number,
  ) {
    super(`${stage} shader${line > 0 ? `, line ${line}` : ''}: ${reason}`);
    this.name = 'ShaderError';
  }
}
