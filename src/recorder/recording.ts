import type { Call } from '../container/calls.ts';
import { ContextRecording } from './context-recording.ts';
import type { TrackedContext } from './idle/context.ts';
import { hooks, type AppCall, type Listener } from './idle/listener.ts';
import { origins } from './idle/objects.ts';
import { ticks } from './idle/ticks.ts';
import { activity } from './idle/track.ts';
import { saveCapture } from './save.ts';
import { LoadedLateError, type Shared } from './snapshot/snapshot.ts';

export interface RecordingOptions {
  /** The most frames to record. */
  readonly frames: number;
  /** Asked after each frame. */
  readonly until: (() => unknown) | undefined;
  /** The frames are recorded, and the file is on its way. */
  readonly onDone: (file: Promise<Uint8Array<ArrayBuffer>>) => void;
  readonly onError: (error: unknown) => void;
}

/** One capture in progress. Whatever goes wrong in it ends the capture, and never reaches the app. */
export class Recording implements Listener {
  frames = 0;

  private readonly options: RecordingOptions;
  private readonly contexts = new Map<TrackedContext, ContextRecording>();
  private readonly shared: Shared = { ids: new Map(), warnings: new Set() };
  private readonly stream: Call[] = [];
  /** The length of the stream at the end of the last whole frame. */
  private finishedLength = 0;
  private hasDrawn = false;
  private hasReadBack = false;
  private isEndQueued = false;
  private isOver = false;

  constructor(options: RecordingOptions) {
    this.options = options;
    // A tick that has begun to draw would give half a frame.
    if (!ticks.inside || activity.draws === ticks.drawsAtStart) hooks.listener = this;
    ticks.onEnd = () => {
      hooks.listener = this;
      if (this.hasDrawn) this.guarded(() => this.endFrame());
    };
  }

  onCall(call: AppCall): unknown {
    const { context, signature } = call;
    const isDrawing =
      signature.category === 'draw' || signature.category === 'clear' || signature.core === 'blitFramebuffer';
    if (!context && isDrawing) this.fail(new LoadedLateError());
    const recording = context && this.guarded(() => this.recordingOf(context));
    const touches = recording && this.guarded(() => recording.before(call));
    const result = call.perform();
    if (recording && !this.isOver) {
      this.guarded(() => recording.after(call, result, touches));
      if (isDrawing) this.hasDrawn = recording.hasDrawn = true;
      const isReadback = signature.category === 'readback';
      this.hasReadBack ||= isReadback;
      if (!ticks.inside && (recording.hasPicture || (this.hasDrawn && isReadback))) this.endAfterTask();
    } else if (context) {
      call.track?.(context, call.args, result);
    }
    return result;
  }

  onTransfer(context: TrackedContext): void {
    this.guarded(() => this.contexts.get(context)?.present());
  }

  /** Runs `work` on a context's recording, if frames are being recorded by now. */
  annotate(context: TrackedContext | undefined, work: (recording: ContextRecording) => void): void {
    const recording = context && hooks.listener === this && this.guarded(() => this.recordingOf(context));
    if (recording) this.guarded(() => work(recording));
  }

  /** An object that the capture has not met yet brings its label along when it does. */
  relabel(object: object, name: string): void {
    if (!this.shared.ids.has(object)) return;
    this.annotate(origins.get(object)?.context, (recording) => recording.add(['label', object, name]));
  }

  /** Ends the capture now, with what has been drawn or read back so far. */
  stop(): void {
    if (this.hasDrawn || this.hasReadBack) this.guarded(() => this.endFrame());
    this.guarded(() => this.finish());
  }

  fail(error: unknown): void {
    if (this.isOver) return;
    this.detach();
    this.options.onError(error);
  }

  private recordingOf(context: TrackedContext): ContextRecording | undefined {
    const known = this.contexts.get(context);
    if (context.gl.isContextLost()) {
      if (known?.hasDrawn) this.finishAfterLoss();
      return undefined;
    }
    if (known) return known;
    const recording = new ContextRecording(context, this.contexts.size, this.stream, this.shared);
    this.contexts.set(context, recording);
    return recording;
  }

  /** Outside a tick, work that shows nothing yet, such as filling a texture after loading, joins the next frame. */
  private endAfterTask(): void {
    if (this.isEndQueued) return;
    this.isEndQueued = true;
    queueMicrotask(() => {
      this.isEndQueued = false;
      if (this.hasDrawn) this.guarded(() => this.endFrame());
    });
  }

  private endFrame(): void {
    // A context that was only tried out and dropped, as feature tests do, takes nothing from the capture.
    for (const [context, recording] of this.contexts) {
      if (!context.gl.isContextLost()) recording.endFrame();
      else if (recording.hasDrawn) return this.finishAfterLoss();
    }
    this.stream.push({ name: 'endFrame', args: [], result: null, context: 0, setup: false, error: 0 });
    this.finishedLength = this.stream.length;
    this.hasDrawn = this.hasReadBack = false;
    this.frames++;
    if (this.frames >= this.options.frames || this.options.until?.()) this.finish();
  }

  private finishAfterLoss(): void {
    if (this.frames === 0) throw new Error('The WebGL context was lost before a whole frame had been recorded.');
    this.shared.warnings.add(`The WebGL context was lost. The ${this.frames} frame(s) finished before that are kept.`);
    this.finish();
  }

  private finish(): void {
    if (this.frames === 0) throw new Error('Nothing was drawn while recording.');
    const recordings = [...this.contexts.values()];
    this.detach();
    const file = saveCapture({
      manifest: {
        page: { url: location.href, title: globalThis.document?.title ?? '', userAgent: navigator.userAgent },
        recordedAt: new Date().toISOString(),
        contexts: recordings.map(({ info }) => info),
        warnings: [...this.shared.warnings],
      },
      calls: [...recordings.flatMap(({ snapshot }) => snapshot.calls), ...this.stream.slice(0, this.finishedLength)],
    });
    this.options.onDone(file);
  }

  private detach(): void {
    this.isOver = true;
    hooks.listener = undefined;
    ticks.onEnd = undefined;
  }

  private guarded<T>(work: () => T): T | undefined {
    if (this.isOver) return undefined;
    try {
      return work();
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }
}
