import { MAX_PAGES, PAGE_BYTES } from '../../../wasm/module.ts';
import type { Views } from './views.ts';

const ALIGNMENT = 64;
/** Vector loads may run this far past the last element of a block. */
const OVERRUN = 16;
const GROWTH_PAGES = 1024;
/** The last page stays out, so that the memory's size fits in 32 bits. */
const LIMIT = (MAX_PAGES - 1) * PAGE_BYTES;

export class OutOfMemoryError extends Error {
  constructor(bytes: number) {
    super(`The software GPU has no room for ${Math.ceil(bytes / 2 ** 20)} MB more in its 4 GB of memory`);
  }
}

/** A first-fit allocator. Only the thread that runs the replay uses it. Blocks are not zeroed. */
export class Heap {
  /** In order of address; the last runs to the limit. */
  private readonly gaps: { start: number; end: number }[];
  private readonly sizes = new Map<number, number>();

  constructor(
    readonly views: Views,
    start: number,
  ) {
    this.gaps = [{ start, end: LIMIT }];
  }

  allocate(bytes: number): number {
    const size = Math.ceil((bytes + OVERRUN) / ALIGNMENT) * ALIGNMENT;
    const index = this.gaps.findIndex(({ start, end }) => end - start >= size);
    if (index < 0) throw new OutOfMemoryError(bytes);
    const gap = this.gaps[index];
    const address = gap.start;
    this.reach(address + size, bytes);
    gap.start += size;
    if (gap.start === gap.end) this.gaps.splice(index, 1);
    this.sizes.set(address, size);
    return address;
  }

  allocateZeroed(bytes: number): number {
    const address = this.allocate(bytes);
    this.views.u8.fill(0, address, address + bytes);
    return address;
  }

  free(address: number): void {
    const size = this.sizes.get(address);
    if (size === undefined) throw new Error('A block of GPU memory was freed twice');
    this.sizes.delete(address);
    const { gaps } = this;
    const index = gaps.findLastIndex(({ start }) => start < address) + 1;
    const gap = { start: address, end: address + size };
    if (gaps[index]?.start === gap.end) gap.end = gaps.splice(index, 1)[0].end;
    if (gaps[index - 1]?.end === gap.start) gaps[index - 1].end = gap.end;
    else gaps.splice(index, 0, gap);
  }

  private reach(end: number, wanted: number): void {
    const { pages } = this.views;
    const missing = Math.ceil(end / PAGE_BYTES) - pages;
    if (missing <= 0) return;
    try {
      this.views.grow(Math.min(Math.max(missing, GROWTH_PAGES), LIMIT / PAGE_BYTES - pages));
    } catch {
      throw new OutOfMemoryError(wanted);
    }
  }
}

const ARENA_BLOCK = 8 << 20;

/** Memory that is handed out in order and given back all at once. */
export class Arena {
  used = 0;
  private readonly blocks: number[] = [];
  private oversized: number[] = [];
  private block = -1;
  private cursor = 0;
  private end = 0;

  constructor(private readonly heap: Heap) {}

  allocate(bytes: number): number {
    const size = Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
    this.used += size;
    if (size > ARENA_BLOCK) {
      const address = this.heap.allocate(size);
      this.oversized.push(address);
      return address;
    }
    if (this.cursor + size > this.end) {
      this.cursor = this.blocks[this.block + 1] ??= this.heap.allocate(ARENA_BLOCK);
      this.end = this.cursor + ARENA_BLOCK;
      this.block++;
    }
    this.cursor += size;
    return this.cursor - size;
  }

  allocateZeroed(bytes: number): number {
    const address = this.allocate(bytes);
    this.heap.views.u8.fill(0, address, address + bytes);
    return address;
  }

  copyWords(words: ArrayLike<number>): number {
    const address = this.allocate(4 * words.length);
    this.heap.views.u32.set(words, address >>> 2);
    return address;
  }

  reset(): void {
    for (const address of this.oversized) this.heap.free(address);
    this.oversized = [];
    this.block = -1;
    this.cursor = this.end = this.used = 0;
  }
}
