import type { Capture } from '../frame/frame.ts';
import type { Position, Replay } from '../replay/replay.ts';
import { SoftwareGpu } from '../replay/software/software-gpu.ts';
import type { Threads } from '../replay/software/threads.ts';
import { GpuQueue } from './gpu-queue.ts';

export interface ReplayOptions {
  /** One thread if left out. */
  readonly threads?: Threads;
  /** The memory that checkpoints may take. */
  readonly checkpointBytes?: number;
}

type Work<T> = (replay: Replay, signal: AbortSignal) => Promise<T>;

/** Owns a capture's GPU, which it starts on first use, and lends the replay to one piece of work at a time. */
export class Replayer {
  private readonly queue = new GpuQueue();
  private startedGpu: SoftwareGpu | undefined;
  private loaded: Replay | undefined;
  private checkpointedFrame: number | undefined;

  constructor(
    private readonly capture: Capture,
    private readonly options: ReplayOptions,
  ) {}

  /** `variant` is a changed copy of the capture, which is loaded for this work alone. */
  run<T>(work: Work<T>, variant = this.capture): Promise<T> {
    return this.queue.run((signal) =>
      variant === this.capture ? work(this.replay, signal) : this.onOwnReplay(variant, work, signal),
    );
  }

  readAt<T>(position: Position, read: (replay: Replay) => T): Promise<T> {
    return this.run(readingAt(position, read));
  }

  /** Work for a user who is stepping. The first in a frame starts laying checkpoints through it. */
  async step<T>(position: Position, work: Work<T>): Promise<T> {
    const { frame } = position;
    const answer = this.queue.step(position, (signal) => work(this.replay, signal));
    if (this.checkpointedFrame !== frame) {
      this.checkpointedFrame = frame;
      // Checkpoints only save time. A fault that stops them also meets the next request, and is reported there.
      this.queue.background((signal) => this.replay.buildCheckpoints(frame, signal)).catch(() => {});
    }
    return answer;
  }

  stepTo<T>(position: Position, read: (replay: Replay) => T): Promise<T> {
    return this.step(position, readingAt(position, read));
  }

  dispose(): void {
    this.queue.close(() => this.startedGpu?.dispose());
  }

  private get gpu(): SoftwareGpu {
    return (this.startedGpu ??= new SoftwareGpu(this.options));
  }

  private get replay(): Replay {
    return (this.loaded ??= this.gpu.load(this.capture));
  }

  private async onOwnReplay<T>(capture: Capture, work: Work<T>, signal: AbortSignal): Promise<T> {
    const replay = this.gpu.load(capture);
    try {
      return await work(replay, signal);
    } finally {
      replay.dispose();
    }
  }
}

function readingAt<T>(position: Position, read: (replay: Replay) => T): Work<T> {
  return async (replay, signal) => {
    await replay.seek(position, signal);
    return read(replay);
  };
}
