import { convertPixels } from '../../formats/pixel-codec.ts';
import type { Aspect, PixelFormatName, Pixels } from '../../formats/pixel-formats.ts';
import type { Capture, DrawContext } from '../../frame/frame.ts';
import type { BufferView, Surface } from '../../frame/resources.ts';
import type { State } from '../../frame/state.ts';
import type { FrameResult, Position, Replay } from '../replay.ts';
import { Checkpoints } from './checkpoints.ts';
import type { DrawRecord } from './draw-record.ts';
import { Executor } from './executor.ts';
import type { Machine } from './machine.ts';
import { planeFormatOf } from './memory/plane-format.ts';
import { ZEROS } from './memory/records.ts';
import type { Pipelines } from './pipelines.ts';
import { Plane } from './plane.ts';
import { Residency } from './residency.ts';
import { Transfers } from './transfers.ts';

const CHECKPOINTS_PER_FRAME = 32;
const SHORT_STEP = 2;
/** A call that can be aborted lets messages in this often where that is free, and ends a batch early after longer. */
const PAUSE_AFTER_MS = 12;
const FORCE_PAUSE_AFTER_MS = 100;
const WIDENED: Partial<Record<PixelFormatName, PixelFormatName>> = {
  r32f: 'rgba32f',
  r32i: 'rgba32i',
  r32ui: 'rgba32ui',
};

/** All frames are one run of operations here, and a moment is the number of them that have run. */
export class SoftwareReplay implements Replay {
  private readonly contexts: readonly DrawContext[];
  /** The moment at which each frame starts, and then the end. */
  private readonly starts = [0];
  private readonly records: (DrawRecord | undefined)[] = [];
  private readonly residency: Residency;
  private readonly transfers: Transfers;
  private readonly executor: Executor;
  private readonly checkpoints: Checkpoints;
  /** Infinity after a failure, when only a checkpoint can be trusted. */
  private moment = 0;
  private lastPause = 0;
  /** How far `buildCheckpoints` has got, in the frame that it last worked on. */
  private building = { frame: -1, next: 0 };

  constructor(
    private readonly machine: Machine,
    pipelines: Pipelines,
    private readonly capture: Capture,
    checkpointBytes: number,
  ) {
    this.contexts = capture.frames.flatMap(({ draws }) => draws);
    for (const { draws } of capture.frames) this.starts.push(this.starts[this.starts.length - 1] + draws.length);
    this.residency = new Residency(machine);
    this.transfers = new Transfers(machine, this.residency);
    this.executor = new Executor(machine, pipelines, this.residency, this.transfers);
    this.checkpoints = new Checkpoints(machine.heap, this.residency, checkpointBytes);
  }

  async seek(position: Position, signal?: AbortSignal): Promise<void> {
    this.lastPause = performance.now();
    const moment = this.momentOf(position);
    // One step back is usually followed by another. Checkpoints at halving distances leave those next to nothing to run.
    if (moment < this.moment && this.moment - moment <= SHORT_STEP && position.draw >= 0) {
      for (let left = moment - this.checkpoints.before(moment); (left >>= 1) > 0;) {
        await this.goTo(moment - left, signal);
        this.checkpoints.saveBriefly(this.moment);
      }
    }
    await this.goTo(moment, signal);
    if (position.draw < 0) this.saveCheckpoint(position.frame);
  }

  async play(to: Position): Promise<void> {
    const end = this.momentOf(to);
    if (this.moment > end) throw new RangeError('A replay cannot play backwards');
    await this.advance(end, undefined);
  }

  async result(frame: number, signal?: AbortSignal): Promise<FrameResult> {
    const records = await this.recordsOf(frame, signal);
    return {
      counters: records.map(({ counters }) => counters),
      depthRanges: records.map(({ nearest, farthest }, draw) =>
        nearest === Infinity
          ? undefined
          : depthRange(nearest, farthest, this.contexts[this.starts[frame] + draw].state),
      ),
      depthTies: records.map(({ depthTies }) => depthTies),
      problems: records.flatMap(({ problem }, draw) => (problem === undefined ? [] : [{ draw, message: problem }])),
    };
  }

  readSurface(surface: Surface, aspect: Aspect, sample?: number): Pixels {
    const pixels = this.transfers.readSurface(surface, aspect, sample);
    return aspect === 'color' ? convertPixels(pixels, WIDENED[pixels.format] ?? pixels.format) : pixels;
  }

  readBuffer(view: BufferView): Uint8Array {
    return this.transfers.readBuffer(view);
  }

  async overdraw(from: number, to: Position, signal?: AbortSignal): Promise<Pixels> {
    const end = this.momentOf(to);
    const targets = to.draw < 0 ? undefined : this.contexts[end - 1].state.targets;
    const extent = { width: targets?.width ?? 1, height: targets?.height ?? 1, layers: 1, samples: 1 } as const;
    this.lastPause = performance.now();
    await this.goTo(Math.min(this.starts[to.frame] + from, end), signal);
    const plane = new Plane(this.machine, planeFormatOf('r32ui', 'color'), extent);
    try {
      plane.fill(ZEROS);
      this.executor.overdraw = targets && { targets, plane };
      await this.advance(end, signal);
      return plane.read(0);
    } finally {
      this.executor.overdraw = undefined;
      plane.free();
    }
  }

  async buildCheckpoints(frame: number, signal?: AbortSignal): Promise<void> {
    const costs = (await this.recordsOf(frame, signal)).map(({ cost }) => cost);
    const spacing = costs.reduce((a, b) => a + b, 0) / CHECKPOINTS_PER_FRAME;
    if (this.building.frame !== frame) this.building = { frame, next: 0 };
    for (let draw = 0, since = Infinity; draw <= costs.length; since += costs[draw++]) {
      if (since < spacing && draw < costs.length) continue;
      since = 0;
      if (draw < this.building.next) continue;
      await this.goTo(this.starts[frame] + draw, signal);
      this.saveCheckpoint(frame);
      this.building.next = draw + 1;
    }
  }

  dispose(): void {
    this.checkpoints.dispose();
    this.residency.dispose();
    this.transfers.dispose();
  }

  private momentOf({ frame, draw }: Position): number {
    const length = this.capture.frames[frame]?.draws.length;
    if (length === undefined || !Number.isInteger(draw) || draw < -1 || draw >= length) {
      throw new RangeError(`The capture has no draw ${draw} in frame ${frame}`);
    }
    return this.starts[frame] + draw + 1;
  }

  /** Checkpoints are laid only where the replay has been, so the records that exist have no gaps. */
  private async recordsOf(frame: number, signal: AbortSignal | undefined): Promise<DrawRecord[]> {
    const start = this.momentOf({ frame, draw: -1 });
    const end = this.starts[frame + 1];
    this.lastPause = performance.now();
    if (this.records.length < end) await this.goTo(end, signal);
    return this.records.slice(start, end).filter((record) => record !== undefined);
  }

  private async goTo(moment: number, signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    const nearest = this.checkpoints.before(moment);
    if (this.moment > moment || this.moment < nearest) {
      this.moment = Infinity;
      this.checkpoints.restore(moment);
      this.moment = nearest;
    }
    await this.advance(moment, signal);
  }

  private async advance(end: number, signal: AbortSignal | undefined): Promise<void> {
    while (this.moment < end) {
      if (signal && performance.now() - this.lastPause > PAUSE_AFTER_MS) {
        await nextTask();
        this.lastPause = performance.now();
        signal.throwIfAborted();
      }
      this.runUntilPause(end, signal !== undefined);
    }
  }

  /** Leaves no batch open, since another replay may use the GPU during a pause. */
  private runUntilPause(end: number, pauses: boolean): void {
    const { executor, contexts, capture } = this;
    const start = this.moment;
    const found: DrawRecord[] = [];
    this.moment = Infinity;
    try {
      for (let next = start; next < end; next++) {
        const context = contexts[next];
        if (pauses && next > start) {
          const isBreak = executor.breaksBefore(context);
          if (isBreak) executor.flush();
          if (performance.now() - this.lastPause > (isBreak ? PAUSE_AFTER_MS : FORCE_PAUSE_AFTER_MS)) break;
        }
        found.push(executor.run(context, capture.devices[context.device]));
      }
      executor.flush();
    } finally {
      executor.abandon();
    }
    found.forEach((record, i) => (this.records[start + i] = record));
    this.moment = start + found.length;
  }

  /** Losing a checkpoint costs the work between its neighbours, as far as that lies in the frame being studied. */
  private saveCheckpoint(frame: number): void {
    const [start, end] = [this.starts[frame], this.starts[frame + 1]];
    this.checkpoints.save(this.moment, (earlier, later) => {
      if (later <= start || earlier >= end) return 0;
      return this.records
        .slice(earlier, Math.min(later, end))
        .reduce((total, record) => total + (record?.cost ?? 0), 0);
    });
  }
}

function depthRange(
  nearest: number,
  farthest: number,
  { viewport: { near, far } }: State,
): { min: number; max: number } {
  const clamped = (depth: number): number => Math.min(Math.max(depth, Math.min(near, far)), Math.max(near, far));
  return { min: clamped(nearest), max: clamped(farthest) };
}

/** Unlike a timer, a message is not delayed by the browser. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener('message', () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(undefined);
  });
}
