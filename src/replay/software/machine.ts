import { MAX_PAGES, type ModuleBuilder } from '../../wasm/module.ts';
import { JobBoard, type Phase } from './jobs/job-board.ts';
import { JobRunner } from './jobs/job-runner.ts';
import type { Kernel } from './jobs/kernels.ts';
import { Arena, Heap } from './memory/heap.ts';
import { SRGB_TO_LINEAR_15 } from './memory/plane-format.ts';
import { HEAP_START, SCRATCH, SRGB_TABLE } from './memory/records.ts';
import { Views } from './memory/views.ts';
import type { Threads } from './threads.ts';

/** The memory, the threads and the generated code, as the thread that runs the replay sees them. */
export class Machine {
  readonly views: Views;
  readonly heap: Heap;
  /** For whatever lasts as long as one batch. */
  readonly arena: Arena;
  /** The address of each thread's own memory. */
  readonly scratches: readonly number[];
  private readonly shared: boolean;
  private readonly runner: JobRunner;
  private readonly helpers: { stop(): void }[];
  private readonly kernelIds = new Map<string, number>();
  private kernelCapacity = 0;
  private pool = { address: 0, bytes: 0 };

  constructor(threads: Threads | undefined) {
    const helpers = threads?.helpers ?? 0;
    this.shared = helpers > 0;
    const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: this.shared });
    this.views = new Views(memory);
    this.heap = new Heap(this.views, HEAP_START);
    this.arena = new Arena(this.heap);
    this.scratches = Array.from({ length: helpers + 1 }, () => this.heap.allocate(SCRATCH.bytes));
    const list = this.heap.allocate(4 * this.scratches.length);
    this.views.u32.set(this.scratches, list >>> 2);
    this.views.u32.set(SRGB_TO_LINEAR_15, SRGB_TABLE >>> 2);
    new JobBoard(this.views).describeThreads(this.scratches.length, list);
    this.runner = new JobRunner(this.views, 0);
    this.helpers = threads ? Array.from({ length: helpers }, (_, index) => threads.start(memory, index)) : [];
  }

  /** The id, from 1, of the module with this key, which is generated the first time. */
  kernelId(key: string, generate: () => ModuleBuilder): number {
    const known = this.kernelIds.get(key);
    if (known) return known;
    const bytes = generate().encode(this.shared);
    const id = this.kernelIds.size + 1;
    if (id >= this.kernelCapacity) this.growKernelTable();
    const address = this.heap.allocate(bytes.length);
    this.views.u8.set(bytes, address);
    this.views.u32.set([address, bytes.length], (this.runner.board.kernelTable + 8 * id) >>> 2);
    // Compiled here, so that a failure is put down to the draw that asked.
    this.runner.kernels.get(id);
    this.kernelIds.set(key, id);
    return id;
  }

  kernel(id: number): Kernel {
    return this.runner.kernels.get(id);
  }

  /** Runs jobs on all threads, and returns when they are done. */
  run(phase: Phase, record: number, jobs: number): void {
    this.runner.board.post(phase, record, jobs);
    this.runner.takeJobs();
    this.runner.board.waitUntilDone();
  }

  /** Memory for binned triangles. Pages that are never touched cost nothing, so it only grows. */
  poolOfAtLeast(bytes: number): { readonly address: number; readonly bytes: number } {
    if (bytes > this.pool.bytes) {
      if (this.pool.address) this.heap.free(this.pool.address);
      this.pool = { address: 0, bytes: 0 };
      this.pool = { address: this.heap.allocate(bytes), bytes };
    }
    return this.pool;
  }

  dispose(): void {
    this.runner.board.stop();
    for (const helper of this.helpers) helper.stop();
  }

  private growKernelTable(): void {
    const { board } = this.runner;
    const old = board.kernelTable;
    const capacity = Math.max(256, 2 * this.kernelCapacity);
    board.kernelTable = this.heap.allocate(8 * capacity);
    this.views.u8.copyWithin(board.kernelTable, old, old + 8 * this.kernelCapacity);
    if (old) this.heap.free(old);
    this.kernelCapacity = capacity;
  }
}
