import type { Operation } from './operations.ts';
import type { State } from './state.ts';

/** Unique within a capture, and kept by what-ifs and edits. */
export type DrawId = number & { readonly unit: 'draw' };

export interface DrawContext {
  readonly id: DrawId;
  /** Index in `Capture.devices` of the API context that issued it. */
  readonly device: number;
  readonly operation: Operation;
  readonly state: State;
  /** The markers open around it, outermost first. */
  readonly markers: readonly string[];
  /** Why it does nothing, if so: the browser rejected it, or the user switched it off. */
  readonly skipped: string | undefined;
}

export interface Frame {
  readonly draws: readonly DrawContext[];
}

/** What the recording GPU could do. */
export interface Capabilities {
  /** Such as `WebGL 2`. */
  readonly api: string;
  readonly renderer: string;
  readonly subpixelBits: number;
  readonly maxPointSize: number;
  readonly maxLineWidth: number;
}

/** Each frame starts from the result of the one before. */
export interface Capture {
  readonly devices: readonly Capabilities[];
  readonly frames: readonly Frame[];
}
