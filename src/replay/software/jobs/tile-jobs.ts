import { QUEUE_NEARLY_FULL } from '../kernels/raster.ts';
import {
  ATTACHMENT,
  BATCH,
  BIN_ENTRY,
  CLEAR,
  DRAW,
  JOB,
  planeOffset,
  SCRATCH,
  THREAD,
  TILE_SIZE,
} from '../memory/records.ts';
import type { Views } from '../memory/views.ts';
import type { Kernel, Kernels } from './kernels.ts';

const NO_JOB = 0x3fffffff;
const LAST_SERIAL = 1 << 30;

/**
 * Draws one tile of a batch in the thread's own memory. Triangles are rasterised and depth-tested in the app's order,
 * but their quads wait in a queue; by the time it is shaded, those that later opaque triangles cover are dropped.
 */
export class TileJobs {
  private batch = 0;
  private width = 0;
  private height = 0;
  /** Sets of `SLOT`s. */
  private loaded = 0;
  private written = 0;
  /** Per thread that binned, its next entry for this tile. */
  private readonly heads: Uint32Array;
  /** Pairs of a draw and the end of its quads in the queue. */
  private readonly queued: number[] = [];

  constructor(
    private readonly views: Views,
    private readonly kernels: Kernels,
    private readonly thread: number,
    private readonly binners: readonly number[],
  ) {
    this.heads = new Uint32Array(binners.length);
  }

  run(batch: number, tile: number): void {
    const { views, thread, heads, binners } = this;
    for (let i = 0; i < heads.length; i++)
      heads[i] = views.word(views.word(binners[i] + THREAD.offset.bins) + 8 * tile);
    const across = views.word(batch + BATCH.offset.tilesAcross);
    const [x, y] = [(tile % across) * TILE_SIZE, Math.floor(tile / across) * TILE_SIZE];
    this.batch = batch;
    this.width = Math.min(TILE_SIZE, views.word(batch + BATCH.offset.width) - x);
    this.height = Math.min(TILE_SIZE, views.word(batch + BATCH.offset.height) - y);
    this.loaded = this.written = this.queued.length = 0;
    views.setWord(thread + THREAD.offset.tileX, x);
    views.setWord(thread + THREAD.offset.tileY, y);
    views.setWord(thread + THREAD.offset.quadsEnd, thread + SCRATCH.offset.quads);
    if (views.word(thread + THREAD.offset.serial) > LAST_SERIAL) {
      views.u8.fill(0, thread + SCRATCH.offset.owners, thread + SCRATCH.offset.planes);
      views.setWord(thread + THREAD.offset.serial, 0);
    }

    const clears = views.word(batch + BATCH.offset.clears);
    for (let i = 0; i < views.word(batch + BATCH.offset.clearCount); i++) this.clear(clears + i * CLEAR.bytes, x, y);
    while (this.rasteriseNext());
    this.shade();
    this.move('store', this.written);
    views.setWord(views.word(batch + BATCH.offset.written) + 4 * tile, this.written);
  }

  private clear(record: number, x: number, y: number): void {
    const { views, thread } = this;
    const bounds = (record + CLEAR.offset.bounds) >>> 2;
    const [left, bottom, right, top] = [0, 1, 2, 3].map((i) => views.i32[bounds + i] - (i & 1 ? y : x));
    if (right < 0 || top < 0 || left >= this.width || bottom >= this.height) return;
    const slot = views.word(record + CLEAR.offset.slot);
    const covers = left <= 0 && bottom <= 0 && right >= this.width - 1 && top >= this.height - 1;
    const replaces = covers && views.word(record + CLEAR.offset.replaces);
    if (!replaces) this.move('load', (1 << slot) & ~this.loaded);
    this.tileKernel(slot)[replaces ? 'fill' : 'clear'](thread, thread + planeOffset(slot), record);
    this.loaded |= 1 << slot;
    this.written |= 1 << slot;
  }

  /** Takes the earliest run of one draw's triangles from the threads' lists, each of which is in order of job. */
  private rasteriseNext(): boolean {
    const { views, thread, heads, queued } = this;
    let [earliest, job, rival] = [-1, NO_JOB, NO_JOB];
    for (let i = 0; i < heads.length; i++) {
      const candidate = heads[i] ? views.word(heads[i] + BIN_ENTRY.offset.job) : NO_JOB;
      rival = Math.min(rival, Math.max(candidate, job));
      if (candidate >= job) continue;
      earliest = i;
      job = candidate;
    }
    if (earliest < 0) return false;

    const draw = views.word(views.word(this.batch + BATCH.offset.jobs) + job * JOB.bytes + JOB.offset.draw);
    const uses = views.word(draw + DRAW.offset.uses);
    this.move('load', uses & ~this.loaded);
    this.loaded |= uses;
    this.written |= views.word(draw + DRAW.offset.writes);

    const endJob = Math.min(rival, views.word(draw + DRAW.offset.endJob));
    const start = views.word(thread + THREAD.offset.quadsEnd);
    const kernel = this.kernels.get(views.word(draw + DRAW.offset.rasterKernel));
    heads[earliest] = kernel.raster(thread, draw, heads[earliest], endJob);
    const end = views.word(thread + THREAD.offset.quadsEnd);
    if (end === start) return true;
    queued.push(draw, end);
    if (views.word(draw + DRAW.offset.testsLate) || end >= thread + QUEUE_NEARLY_FULL) this.shade();
    return true;
  }

  private shade(): void {
    const { views, thread, queued } = this;
    const first = thread + SCRATCH.offset.quads;
    for (let i = 0; i < queued.length; i += 2) {
      const kernel = this.kernels.get(views.word(queued[i] + DRAW.offset.shadeKernel));
      kernel.fragments(thread, queued[i], i > 0 ? queued[i - 1] : first, queued[i + 1]);
    }
    queued.length = 0;
    views.setWord(thread + THREAD.offset.quadsEnd, first);
  }

  private move(direction: 'load' | 'store', slots: number): void {
    const { thread } = this;
    for (let slot = 0; slots >> slot; slot++) {
      if (!(slots & (1 << slot))) continue;
      this.tileKernel(slot)[direction](
        thread,
        thread + planeOffset(slot),
        this.attachment(slot),
        this.width,
        this.height,
      );
    }
  }

  private attachment(slot: number): number {
    return this.views.word(this.batch + BATCH.offset.attachments) + slot * ATTACHMENT.bytes;
  }

  private tileKernel(slot: number): Kernel {
    return this.kernels.get(this.views.word(this.attachment(slot) + ATTACHMENT.offset.kernel));
  }
}
