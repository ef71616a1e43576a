import type { Aspect, Pixels } from '../formats/pixel-formats.ts';
import type { BufferView, Surface } from '../frame/resources.ts';

/** The moment just after one draw context. Draw -1 is the start of the frame. */
export interface Position {
  readonly frame: number;
  readonly draw: number;
}

/** All counted, and the same on any number of threads. All are zero for an operation that is not a draw. */
export interface DrawCounters {
  /** Vertices that the draw names, over all instances. */
  readonly vertices: number;
  /** Triangles assembled, over all instances; 0 for points and lines. */
  readonly triangles: number;
  /** Of those, the ones dropped before rasterisation: off screen, facing away, or too small to reach a sample. */
  readonly trianglesCulled: number;
  /** Pixels covered, once per primitive, before the depth and stencil tests. */
  readonly fragments: number;
  /** Of those, the ones that a GPU with early depth testing would shade when drawing in this order. */
  readonly fragmentsShaded: number;
  /** Samples that passed every test. */
  readonly samplesPassed: number;
}

/** Something that the replay could not do. The picture is not to be trusted from that draw on. */
export interface ReplayProblem {
  readonly draw: number;
  readonly message: string;
}

export interface FrameResult {
  /** By draw context. */
  readonly counters: readonly DrawCounters[];
  /** By draw context: the least and greatest window depth of the primitives that it rasterised, if any. */
  readonly depthRanges: readonly ({ readonly min: number; readonly max: number } | undefined)[];
  /** By draw context: whether the depth of any sample that it covered equalled the one already stored. */
  readonly depthTies: readonly boolean[];
  readonly problems: readonly ReplayProblem[];
}

/**
 * A capture loaded on a GPU. Await each call before making the next. An aborted call rejects with the signal's reason
 * and leaves the replay sound, at some other position.
 */
export interface Replay {
  /** Moves forwards or backwards, from the present position or the nearest checkpoint. */
  seek(position: Position, signal?: AbortSignal): Promise<void>;
  /** Runs every draw from the present position to a later one, jumping to no checkpoint. For timing. */
  play(to: Position): Promise<void>;
  /** Counters and problems of a whole frame. Moves to its end unless every draw of it has already been run. */
  result(frame: number, signal?: AbortSignal): Promise<FrameResult>;
  /**
   * A surface at the present position, in a format that holds its values exactly: `rgba8`, `srgb8_alpha8`, `rgba32f`,
   * `rgba32i` or `rgba32ui` for colour, `depth32f` for depth and `r32ui` for stencil. Multisampled colour is resolved,
   * and depth and stencil give sample 0, unless `sample` picks one.
   */
  readSurface(surface: Surface, aspect: Aspect, sample?: number): Pixels;
  readBuffer(view: BufferView): Uint8Array;
  /**
   * Per pixel, as `r32ui`: the fragments shaded by draws `from` to `to.draw` that have the same targets as the last.
   * Moves to `to`.
   */
  overdraw(from: number, to: Position, signal?: AbortSignal): Promise<Pixels>;
  /**
   * Lays checkpoints through a frame, so that any later seek within it is short. It moves about to do so. Called again
   * after an abort, it carries on.
   */
  buildCheckpoints(frame: number, signal?: AbortSignal): Promise<void>;
  /** Frees its memory on the GPU. */
  dispose(): void;
}
