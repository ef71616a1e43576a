import type { PixelFormatName } from '../formats/pixel-formats.ts';
import type { Commands } from './commands.ts';
import type { Operation } from './operations.ts';
import type { ResourceEntry } from './resources.ts';
import type { Dialect } from './settings.ts';
import type { State } from './state.ts';

/** Unique within a capture, and kept by what-ifs and edits. */
export type DrawId = number & { readonly unit: 'draw' };

export interface DrawContext {
  readonly id: DrawId;
  /** Index in `Capture.devices` of the API context that issued it. */
  readonly device: number;
  readonly operation: Operation;
  readonly state: State;
  /** The commands since the context before, its own included. */
  readonly commands: Commands;
  /** The markers open around it, outermost first. */
  readonly markers: readonly string[];
  /** Why it does nothing, if so: the browser rejected it, or the user switched it off. */
  readonly skipped: string | undefined;
  /** How its replay falls short of what the real GPU did, if it must. The replay reports it as a Problem. */
  readonly caveat?: string;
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
  /** `coarse` gives all four pixels of a quad the same derivative. */
  readonly derivatives: 'coarse' | 'fine';
  readonly maxPointSize: number;
  readonly maxLineWidth: number;
  /** The extensions that the app had enabled. */
  readonly extensions: readonly string[];
  /** By the API's own names, to be shown. */
  readonly limits: Readonly<Record<string, number | readonly number[]>>;
  /** Formats that can be sampled only with nearest filtering. */
  readonly unfilterable: readonly PixelFormatName[];
  /** Formats that only an extension that is not enabled could draw to. */
  readonly unrenderable: readonly PixelFormatName[];
  /** Formats that can be drawn to only with blending off. */
  readonly unblendable: readonly PixelFormatName[];
}

/** Each frame starts from the result of the one before. */
export interface Capture {
  readonly devices: readonly Capabilities[];
  readonly frames: readonly Frame[];
  readonly resources: readonly ResourceEntry[];
  /** What the user should know of the recording, such as contents that it could not read. */
  readonly notes: readonly string[];
  readonly dialect: Dialect;
}
