import type { Aspect, Pixels } from '../formats/pixel-formats.ts';
import type { BufferImage, BufferView, ImageView, Storage, Surface, TextureView } from './resources.ts';
import type { Color, ColorMask, Rect } from './state.ts';

export type Topology = 'points' | 'lines' | 'lineStrip' | 'lineLoop' | 'triangles' | 'triangleStrip' | 'triangleFan';

export interface Indices {
  /** From the first index to the end of the buffer; undefined when no buffer is bound. */
  readonly buffer: BufferView | undefined;
  readonly bytesPerIndex: 1 | 2 | 4;
  /** The largest value of the index type starts a new primitive. */
  readonly restart: boolean;
}

export interface Draw {
  readonly kind: 'draw';
  readonly topology: Topology;
  /** The first vertex of a draw without indices; otherwise added to every index. */
  readonly first: number;
  readonly count: number;
  readonly instances: number;
  readonly indices: Indices | undefined;
  /** Its place within a multi-draw; otherwise 0. */
  readonly drawId: number;
  /** Where transform feedback puts the program's `feedback` outputs, a buffer each; undefined when it is off. */
  readonly feedback?: readonly BufferView[];
}

/** Clears the state's targets within its scissor. Write masks are already applied. */
export interface Clear {
  readonly kind: 'clear';
  /** By output location. Values are linear, and whole numbers for an integer target. */
  readonly colors: readonly ({ readonly value: Color; readonly mask: ColorMask } | undefined)[];
  readonly depth: number | undefined;
  readonly stencil: { readonly value: number; readonly mask: number } | undefined;
  /** The values were state set beforehand, and not arguments of the clear. This changes no picture. */
  readonly fromState?: boolean;
}

/** Copies, converts, scales or resolves. A negative width or height flips. Pixels outside a source are skipped. */
export interface CopyImage {
  readonly kind: 'copyImage';
  readonly parts: readonly { readonly aspect: Aspect; readonly source: Surface; readonly destination: Surface }[];
  readonly from: Rect;
  readonly to: Rect;
  readonly scissor: Rect | undefined;
  readonly filter: 'nearest' | 'linear';
}

export interface CopyBuffer {
  readonly kind: 'copyBuffer';
  readonly source: BufferView;
  readonly destination: BufferView;
}

/** Converts to the image's format. Compressed texels are in that format already. */
export interface CopyBufferToImage {
  readonly kind: 'copyBufferToImage';
  readonly source: BufferImage;
  /** The first layer written. */
  readonly destination: Surface;
  readonly rect: Rect;
  readonly layers: number;
}

/** Resolves, and converts to the buffer's format. Bytes between rows, or for pixels outside the source, are kept. */
export interface CopyImageToBuffer {
  readonly kind: 'copyImageToBuffer';
  readonly source: Surface;
  readonly rect: Rect;
  readonly destination: BufferImage;
}

export interface UploadBuffer {
  readonly kind: 'uploadBuffer';
  readonly destination: BufferView;
  read(): Uint8Array;
}

export interface UploadImage {
  readonly kind: 'uploadImage';
  /** The first layer written. */
  readonly destination: Surface;
  readonly rect: Rect;
  readonly layers: number;
  /** Tightly packed, in the destination's format: blocks, if that is compressed. */
  read(): Uint8Array;
}

/** Fills each level after the first from the one before. */
export interface GenerateMips {
  readonly kind: 'generateMips';
  readonly texture: TextureView;
}

/** The app no longer needs these contents. They stay as they are. */
export interface Invalidate {
  readonly kind: 'invalidate';
  readonly parts: readonly { readonly aspect: Aspect; readonly surface: Surface }[];
}

/** `recorded` is what the real GPU gave. It is there to check a replay, which never draws on it. */
export interface ReadImage {
  readonly kind: 'readImage';
  readonly source: Surface;
  readonly rect: Rect;
  readonly recorded: (() => Pixels) | undefined;
}

export interface ReadBuffer {
  readonly kind: 'readBuffer';
  readonly source: BufferView;
  readonly recorded: (() => Uint8Array) | undefined;
}

export interface Present {
  readonly kind: 'present';
  readonly image: ImageView;
  /** Whether the display takes the colour as already multiplied by alpha. */
  readonly premultiplied: boolean;
  readonly recorded: (() => Pixels) | undefined;
}

/** Queries and fences change no memory. */
export interface Signal {
  readonly kind: 'query' | 'fence';
  readonly description: string;
}

/** Work that the Frame cannot express. It becomes a Problem, and what it writes is not to be trusted. */
export interface Unsupported {
  readonly kind: 'unsupported';
  readonly reason: string;
  readonly writes: readonly Storage[];
}

export type Operation =
  | Draw
  | Clear
  | CopyImage
  | CopyBuffer
  | CopyBufferToImage
  | CopyImageToBuffer
  | UploadBuffer
  | UploadImage
  | GenerateMips
  | Invalidate
  | ReadImage
  | ReadBuffer
  | Present
  | Signal
  | Unsupported;

export function isUpload({ kind }: Operation): boolean {
  return kind === 'uploadBuffer' || kind === 'uploadImage';
}
