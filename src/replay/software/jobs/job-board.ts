import { CONTROL } from '../memory/records.ts';
import type { Views } from '../memory/views.ts';

export const PHASE = { geometry: 1, tiles: 2, copy: 3 } as const;
export type Phase = (typeof PHASE)[keyof typeof PHASE];

/* Words of the control block. Those that threads contend for have a cache line each. */
const BASE = CONTROL / 4;
const NEXT = BASE;
const END = BASE + 16;
const DONE = BASE + 32;
const [FIRST, KIND, RECORD, PAGES, STOPPED, SCRATCHES, THREADS, KERNELS, FAILURE] = Array.from(
  { length: 9 },
  (_, i) => BASE + 48 + i,
);
const MESSAGE = CONTROL + 512;
const MESSAGE_BYTES = 1024;

/** Sleeping and waking cost about 50 µs, and the next phase is usually sooner than that. */
const SPINS = 20000;

/** Blocks while a word of shared memory has this value. */
export function waitWhile(views: Views, word: number, value: number): void {
  for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(views.i32, word) !== value) return;
  Atomics.wait(views.i32, word, value);
}

/**
 * Jobs are numbered for ever upwards and claimed in order. A phase ends when all its jobs are done, not when all
 * threads have reported, so a helper can join at any time; and once it holds a job, the phase cannot change under it.
 */
export class JobBoard {
  constructor(private readonly views: Views) {}

  /** `scratches` is a list of the address of each thread's own memory. */
  describeThreads(count: number, scratches: number): void {
    this.views.u32[THREADS] = count;
    this.views.u32[SCRATCHES] = scratches;
  }

  get scratches(): number[] {
    const { u32 } = this.views;
    return Array.from({ length: u32[THREADS] }, (_, i) => this.views.word(u32[SCRATCHES] + 4 * i));
  }

  /** A list of the address and length of each kernel's module. */
  get kernelTable(): number {
    return this.views.u32[KERNELS];
  }

  set kernelTable(address: number) {
    this.views.u32[KERNELS] = address;
  }

  get phase(): number {
    return this.views.i32[KIND];
  }

  get record(): number {
    return this.views.u32[RECORD];
  }

  post(phase: Phase, record: number, jobs: number): void {
    const { i32, pages } = this.views;
    i32[KIND] = phase;
    i32[RECORD] = record;
    i32[PAGES] = pages;
    i32[FIRST] = i32[END];
    Atomics.add(i32, END, jobs);
    if (jobs > 1) Atomics.notify(i32, END);
  }

  /** The index of a job within its phase, or -1 if none is left. */
  claim(): number {
    const { i32 } = this.views;
    for (;;) {
      const ticket = Atomics.load(i32, NEXT);
      if (ticket === Atomics.load(i32, END)) return -1;
      if (Atomics.compareExchange(i32, NEXT, ticket, ticket + 1) !== ticket) continue;
      if (i32[PAGES] > this.views.pages) this.views.grow(0);
      return (ticket - i32[FIRST]) | 0;
    }
  }

  finish(): void {
    const { i32 } = this.views;
    const end = Atomics.load(i32, END);
    if (((Atomics.add(i32, DONE, 1) + 1) | 0) === end) Atomics.notify(i32, DONE);
  }

  fail(error: unknown): void {
    const message = new TextEncoder().encode(String(error)).subarray(0, MESSAGE_BYTES);
    if (Atomics.compareExchange(this.views.i32, FAILURE, 0, message.length) === 0) this.views.u8.set(message, MESSAGE);
  }

  /** Throws if any job failed. */
  waitUntilDone(): void {
    const { i32, u8 } = this.views;
    for (let done; (done = Atomics.load(i32, DONE)) !== i32[END];) waitWhile(this.views, DONE, done);
    const length = Atomics.exchange(i32, FAILURE, 0);
    if (length > 0)
      throw new Error(`The software GPU failed: ${new TextDecoder().decode(u8.slice(MESSAGE, MESSAGE + length))}`);
  }

  /** False once the GPU has stopped. */
  waitForJobs(): boolean {
    const { i32 } = this.views;
    const end = Atomics.load(i32, END);
    if (!Atomics.load(i32, STOPPED) && Atomics.load(i32, NEXT) === end) waitWhile(this.views, END, end);
    return !Atomics.load(i32, STOPPED);
  }

  /** Posts one job that does nothing, so that no thread can go to sleep having missed the news. */
  stop(): void {
    const { i32 } = this.views;
    Atomics.store(i32, STOPPED, 1);
    i32[KIND] = 0;
    Atomics.add(i32, END, 1);
    Atomics.notify(i32, END);
  }
}
