import { contextOf, installHooks, unrecordable } from './idle/hooks.ts';
import { labels } from './idle/objects.ts';
import { ticks, watchTicks } from './idle/ticks.ts';
import { activity } from './idle/track.ts';
import { Recording } from './recording.ts';

export interface CaptureOptions {
  /** How many frames to record. The default is 1, or no limit when `until` is given. */
  readonly frames?: number;
  /** Asked after each frame. Recording ends when it returns a true value. */
  readonly until?: () => unknown;
  /** Gives up on a capture that is still waiting for its frames. */
  readonly signal?: AbortSignal;
}

/** What the page has been doing. The numbers only ever rise, apart from `recordedFrames`. */
export interface PageActivity {
  readonly contexts: number;
  /** Draws, clears and readbacks. */
  readonly draws: number;
  /** Buffers, textures and programs. */
  readonly creations: number;
  readonly ticks: number;
  readonly isAnimating: boolean;
  readonly usesWebGpu: boolean;
  readonly recordedFrames: number;
  /** Until the last frame has ended. The file may take longer. */
  readonly isRecording: boolean;
}

/** Copies of the recorder from different releases may meet in one page, so members are added but never changed. */
export interface Recorder {
  capture(options?: CaptureOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** Ends the capture in progress with what has been drawn so far. */
  stop(): void;
  pushMarker(gl: object, name: string): void;
  popMarker(gl: object): void;
  label(object: object, name: string): void;
  activity(): PageActivity;
}

const KEY = Symbol.for('drawback.recorder');

/** The first copy to load wraps WebGL. Later ones, such as an app's own under `drawback capture`, use that one. */
export function sharedRecorder(): Recorder {
  return ((globalThis as { [KEY]?: Recorder })[KEY] ??= install());
}

function install(): Recorder {
  installHooks();
  watchTicks();
  let recording: Recording | undefined;

  return {
    capture: ({ until, frames = until ? Infinity : 1, signal } = {}) =>
      new Promise((resolve, reject) => {
        if (recording) throw new Error('A capture is already being recorded.');
        if (!(frames >= 1)) throw new RangeError(`frames must be 1 or more, not ${frames}.`);
        signal?.throwIfAborted();
        const started = new Recording({
          frames,
          until,
          onDone(file) {
            recording = undefined;
            resolve(file);
          },
          onError(error) {
            recording = undefined;
            reject(error);
          },
        });
        recording = started;
        signal?.addEventListener('abort', () => started.fail(signal.reason), { once: true });
      }),
    stop: () => recording?.stop(),
    pushMarker: (gl, name) => recording?.annotate(contextOf(gl), (context) => context.pushMarker(String(name))),
    popMarker: (gl) => recording?.annotate(contextOf(gl), (context) => context.popMarker()),
    label(object, name) {
      if (labels.get(object) === name) return;
      labels.set(object, String(name));
      recording?.relabel(object, String(name));
    },
    activity: () => ({
      ...activity,
      ticks: ticks.completed,
      isAnimating: ticks.requested,
      usesWebGpu: unrecordable.webgpu,
      recordedFrames: recording?.frames ?? 0,
      isRecording: recording !== undefined,
    }),
  };
}
