import type { Capture } from '../../frame/frame.ts';
import type { Replay } from '../replay.ts';
import { Machine } from './machine.ts';
import { Pipelines } from './pipelines.ts';
import { SoftwareReplay } from './software-replay.ts';
import type { Threads } from './threads.ts';

export interface SoftwareGpuOptions {
  /** Without helpers, the GPU needs no shared memory. */
  readonly threads?: Threads;
  /** The most memory that each replay spends on checkpoints. */
  readonly checkpointBytes?: number;
}

const DEFAULT_CHECKPOINT_BYTES = 512 << 20;

/** A tiled GPU in generated WebAssembly. The replays loaded on it share its threads and its compiled code. */
export class SoftwareGpu {
  private readonly machine: Machine;
  private readonly pipelines: Pipelines;
  private readonly checkpointBytes: number;

  constructor({ threads, checkpointBytes = DEFAULT_CHECKPOINT_BYTES }: SoftwareGpuOptions = {}) {
    this.machine = new Machine(threads);
    this.pipelines = new Pipelines(this.machine);
    this.checkpointBytes = checkpointBytes;
  }

  load(capture: Capture): Replay {
    return new SoftwareReplay(this.machine, this.pipelines, capture, this.checkpointBytes);
  }

  dispose(): void {
    this.machine.dispose();
  }
}
