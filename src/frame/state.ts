import type { VertexFormat } from '../formats/vertex-formats.ts';
import type { BufferView, Program, Resource, Surface, TextureView } from './resources.ts';

/*
 * Window coordinates have their origin at the bottom left. A part of the state that did not change between two draws is
 * the same object in both.
 */

export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export type Color = readonly [number, number, number, number];
export type ColorMask = readonly [boolean, boolean, boolean, boolean];
export type Comparison = 'never' | 'less' | 'equal' | 'lessEqual' | 'greater' | 'notEqual' | 'greaterEqual' | 'always';

/** Where pixels go. All attachments have the same number of samples. */
export interface Targets {
  readonly resource: Resource;
  /** The area that all attachments share. */
  readonly width: number;
  readonly height: number;
  readonly samples: 1 | 4;
  /** Each draw and clear goes to this many consecutive layers of every attachment. */
  readonly views: number;
  /** By output location; undefined where nothing is attached or drawing to it is off. */
  readonly colors: readonly (Surface | undefined)[];
  readonly depth: Surface | undefined;
  readonly stencil: Surface | undefined;
}

export interface Viewport extends Rect {
  readonly near: number;
  readonly far: number;
  /** Clip-space y points down the window. Which way a triangle faces is judged before this flip. */
  readonly flipY: boolean;
  /** The clip-space depth of the near plane. */
  readonly nearClip: -1 | 0;
}

export interface RasterState {
  readonly cull: 'none' | 'front' | 'back' | 'both';
  readonly frontFace: 'ccw' | 'cw';
  /** Undefined when off. A `limit` other than 0 bounds the offset on its own side of zero. */
  readonly polygonOffset: { readonly factor: number; readonly units: number; readonly limit: number } | undefined;
  /** Triangles are drawn as their edges. */
  readonly wireframe: boolean;
  /** The vertex of a primitive that gives its flat varyings. */
  readonly provoking: 'first' | 'last';
  /** Depth is clamped to the viewport's range, instead of clipping at the near and far planes. */
  readonly depthClamp: boolean;
  /** Bit n: clip distance n is on. */
  readonly clipDistances: number;
  readonly lineWidth: number;
  readonly discard: boolean;
  readonly alphaToCoverage: boolean;
  /** Undefined when off. */
  readonly sampleCoverage: { readonly value: number; readonly invert: boolean } | undefined;
}

/** With the test off, nothing is written either. */
export interface DepthState {
  readonly test: boolean;
  readonly write: boolean;
  readonly compare: Comparison;
}

export type StencilAction =
  'keep' | 'zero' | 'replace' | 'increment' | 'decrement' | 'invert' | 'incrementWrap' | 'decrementWrap';

export interface StencilFace {
  readonly compare: Comparison;
  /** These three are within 0 to 255. */
  readonly reference: number;
  readonly readMask: number;
  readonly writeMask: number;
  readonly fail: StencilAction;
  readonly depthFail: StencilAction;
  readonly pass: StencilAction;
}

export interface StencilState {
  readonly test: boolean;
  readonly front: StencilFace;
  readonly back: StencilFace;
}

/** `second` is the fragment shader's second output. */
type BlendSource = `${'src' | 'second' | 'dst' | 'constant'}${'Color' | 'Alpha'}`;
export type BlendFactor = 'zero' | 'one' | 'srcAlphaSaturate' | BlendSource | `oneMinus${Capitalize<BlendSource>}`;

export interface BlendEquation {
  readonly operation: 'add' | 'subtract' | 'reverseSubtract' | 'min' | 'max';
  readonly source: BlendFactor;
  readonly destination: BlendFactor;
}

export interface ColorOutputState {
  readonly blend: boolean;
  readonly color: BlendEquation;
  readonly alpha: BlendEquation;
  readonly mask: ColorMask;
}

export interface BlendState {
  /** By output location, at least as many as `Targets.colors`. */
  readonly outputs: readonly ColorOutputState[];
  readonly constant: Color;
}

export type Wrap = 'repeat' | 'mirror' | 'clamp' | 'mirrorOnce';

export interface SamplerState {
  readonly magFilter: 'nearest' | 'linear';
  readonly minFilter: 'nearest' | 'linear';
  readonly mipFilter: 'none' | 'nearest' | 'linear';
  readonly wrap: readonly [Wrap, Wrap, Wrap];
  readonly minLod: number;
  readonly maxLod: number;
  readonly lodBias: number;
  readonly maxAnisotropy: number;
  /** Undefined when depth comparison is off. */
  readonly compare: Comparison | undefined;
}

export interface TextureBinding {
  readonly unit: number;
  /** Undefined when nothing is bound. */
  readonly texture: TextureView | undefined;
  readonly sampler: SamplerState;
  /** The object that `sampler` comes from, if it is not the texture itself. */
  readonly samplerObject?: Resource;
  /** Why the texture cannot be sampled, if so. It then reads as opaque black, as does no texture. */
  readonly incomplete: string | undefined;
}

export interface AttributeArray {
  readonly kind: 'array';
  readonly location: number;
  /** From the first element to the end of the buffer; undefined when no buffer is bound. */
  readonly buffer: BufferView | undefined;
  readonly format: VertexFormat;
  /** Bytes from one element to the next; never 0. */
  readonly stride: number;
  /** Instances per element; 0 for an element per vertex. */
  readonly divisor: number;
}

export interface AttributeConstant {
  readonly kind: 'constant';
  readonly location: number;
  readonly type: 'float' | 'int' | 'uint';
  readonly value: Color;
}

export type AttributeBinding = AttributeArray | AttributeConstant;

/** The whole resolved state of a draw context. */
export interface State {
  /** Undefined when the framebuffer cannot be drawn to. */
  readonly targets: Targets | undefined;
  readonly viewport: Viewport;
  /** Undefined when off. */
  readonly scissor: Rect | undefined;
  readonly raster: RasterState;
  readonly depth: DepthState;
  readonly stencil: StencilState;
  readonly blend: BlendState;
  readonly program: Program | undefined;
  /** These four run parallel to the program's `attributes`, `uniforms`, `blocks` and `samplers`. */
  readonly attributes: readonly AttributeBinding[];
  /** Each uniform's words, as bits. */
  readonly uniforms: readonly Uint32Array[];
  readonly blocks: readonly (BufferView | undefined)[];
  readonly textures: readonly TextureBinding[];
  /** The object that holds the attribute arrays, and the binding point of each block. They change no picture. */
  readonly vertexArray?: Resource;
  readonly blockSlots?: readonly number[];
}
