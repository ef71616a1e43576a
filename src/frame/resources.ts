import type { Coding, Strides } from '../formats/image-layout.ts';
import type { LinkedProgram, TextureKind } from '../shader/program.ts';

/** Ids are unique within a capture, and survive what-ifs and edits. */
export type StorageId = number & { readonly unit: 'storage' };
export type ResourceId = number & { readonly unit: 'resource' };

/** The object that the app knows: a texture, buffer, program and so on. */
export interface Resource {
  readonly id: ResourceId;
  readonly kind:
    'buffer' | 'texture' | 'renderbuffer' | 'canvas' | 'framebuffer' | 'program' | 'vertexArray' | 'sampler';
  /** The app's label, else the best name that could be found. */
  readonly name: string;
  /** The app chose the name. */
  readonly labelled?: boolean;
}

/** `blank` is zero bytes, except that depth is the farthest. `unknown` replays as blank. */
export type Content = { readonly kind: 'blank' | 'unknown' } | { readonly kind: 'bytes'; read(): Uint8Array };

/** A run of memory. A resource that is given a new size or format gets a new storage. */
export interface Storage {
  readonly id: StorageId;
  readonly owner: Resource;
  readonly byteLength: number;
  /** What it holds until an operation writes to it. For a multisampled image, one value per pixel. */
  readonly initial: Content;
}

export interface BufferView {
  readonly storage: Storage;
  readonly offset: number;
  readonly byteLength: number;
}

/** Texels in a buffer. The strides count from the start of `buffer`, which ends with the last texel. */
export interface BufferImage extends Coding, Strides {
  readonly buffer: BufferView;
}

/** Storage seen as pixels: one mip level of one face, with all its layers or slices. Row 0 is y = 0. */
export interface ImageView extends Coding {
  readonly storage: Storage;
  readonly offset: number;
  /** Bytes from one row to the next, of pixels or of blocks. Each layer's rows follow those of the one before. */
  readonly pitch: number;
  readonly width: number;
  readonly height: number;
  readonly layers: number;
  readonly samples: 1 | 4;
  /** Set when this is only the stencil of that image, which says how the storage is laid out. */
  readonly stencilOf?: ImageView;
}

/** One layer of an image. */
export interface Surface {
  readonly image: ImageView;
  readonly layer: number;
}

export interface TextureView {
  readonly resource: Resource;
  readonly kind: TextureKind;
  /**
   * `levels[level][face]`, from the base level to the last usable one. A cube's faces are +x, -x, +y, -y, +z, -z.
   * Empty only in a binding that is `incomplete`.
   */
  readonly levels: readonly (readonly ImageView[])[];
  /** For each channel that the shader gets, one of `rgba01`. */
  readonly swizzle: string;
}

export interface Program {
  readonly resource: Resource;
  readonly source: { readonly vertex: string; readonly fragment: string };
  /** Undefined when the source did not compile or link; `log` then says why. */
  readonly linked: LinkedProgram | undefined;
  readonly log: string;
}

/**
 * A resource that holds data or code, as it last stood. `texture` has every level from 0 that exists without a gap; a
 * renderbuffer or canvas is a 2D texture of one level.
 */
export type ResourceEntry =
  | { readonly kind: 'buffer'; readonly resource: Resource; readonly buffer: BufferView }
  | { readonly kind: 'images'; readonly resource: Resource; readonly texture: TextureView }
  | { readonly kind: 'program'; readonly resource: Resource; readonly program: Program };

export function sameSurface(a: Surface | undefined, b: Surface | undefined): boolean {
  return a?.image === b?.image && a?.layer === b?.layer;
}
