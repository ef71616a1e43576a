import { readLayer, rowsOf, tightStrides } from '../../formats/image-layout.ts';
import { convertPixels } from '../../formats/pixel-codec.ts';
import type { Aspect } from '../../formats/pixel-formats.ts';
import type { ImageView, Storage } from '../../frame/resources.ts';
import type { Machine } from './machine.ts';
import { planeFormatOf } from './memory/plane-format.ts';
import { Plane, toTexels } from './plane.ts';
import { BufferMemory, type TiledMemory } from './tiled-memory.ts';

/** Past this, what the replay has only read is dropped, least recently used first. It can be decoded again. */
const RESIDENT_BYTES = 2 ** 31;

export interface Resident<Memory extends TiledMemory = TiledMemory> {
  readonly memory: Memory;
  /** What `restoreTile` takes to put a tile back as the capture began. */
  initial(): TiledMemory | number;
}

interface Entry<Memory extends TiledMemory> extends Resident<Memory> {
  lastUsed: number;
  free(): void;
}

/** A capture's buffers and images in GPU memory, each decoded when it is first used. */
export class Residency {
  private readonly buffers = new Map<Storage, Entry<BufferMemory>>();
  private readonly planes: Record<Aspect, Map<Storage, Entry<Plane>>> = {
    color: new Map(),
    depth: new Map(),
    stencil: new Map(),
  };
  private bytes = 0;
  private clock = 0;

  constructor(private readonly machine: Machine) {}

  buffer(storage: Storage): BufferMemory {
    const entry = this.buffers.get(storage) ?? this.admitBuffer(storage);
    entry.lastUsed = this.clock;
    return entry.memory;
  }

  plane(image: ImageView, aspect: Aspect): Plane {
    const entry = this.planes[aspect].get(image.storage) ?? this.admitPlane(image.stencilOf ?? image, aspect);
    entry.lastUsed = this.clock;
    return entry.memory;
  }

  /** Everything that differs, or once differed, from the start of the capture. */
  written(): Resident[] {
    return this.tables().flatMap((table) => [...table.values()].filter(({ memory }) => memory.written));
  }

  /** Call only between batches. */
  trim(): void {
    this.clock++;
    if (this.bytes <= RESIDENT_BYTES) return;
    const candidates = this.tables().flatMap((table) =>
      Array.from(table, ([storage, entry]) => ({ table, storage, entry })),
    );
    for (const { table, storage, entry } of candidates.sort((a, b) => a.entry.lastUsed - b.entry.lastUsed)) {
      if (this.bytes <= RESIDENT_BYTES || entry.memory.written) continue;
      entry.free();
      table.delete(storage);
    }
  }

  dispose(): void {
    for (const table of this.tables()) {
      for (const entry of table.values()) entry.free();
      table.clear();
    }
  }

  private tables(): Map<Storage, Entry<TiledMemory>>[] {
    return [this.buffers, ...Object.values(this.planes)];
  }

  private admitBuffer(storage: Storage): Entry<BufferMemory> {
    const entry = this.admit(
      storage,
      () => new BufferMemory(this.machine, storage.byteLength),
      () => new Uint8Array(16),
      (memory, bytes) => this.machine.views.u8.set(bytes.subarray(0, storage.byteLength), memory.address),
    );
    this.buffers.set(storage, entry);
    return entry;
  }

  private admitPlane(image: ImageView, aspect: Aspect): Entry<Plane> {
    const format = planeFormatOf(image.format, aspect);
    const blankTexels = (): Uint8Array => {
      if (aspect === 'depth') return new Uint8Array(new Float32Array(4).fill(1).buffer);
      // Every texel of a zeroed block is the same, but need not be zero.
      const size = { width: 4, height: 1 };
      const strides = tightStrides(image, size);
      const zeros = readLayer(new Uint8Array(strides.layerPitch), image, strides, size, 0);
      return toTexels(convertPixels(zeros, format.exchange).bytes, format);
    };
    const { offset, pitch } = image;
    const strides = { offset, pitch, layerPitch: pitch * rowsOf(image, image).rows };
    const entry = this.admit(
      image.storage,
      () => new Plane(this.machine, format, image),
      blankTexels,
      (plane, bytes) => {
        for (let layer = 0; layer < image.layers; layer++)
          plane.write(readLayer(bytes, image, strides, image, layer), 0, 0, layer);
      },
    );
    this.planes[aspect].set(image.storage, entry);
    return entry;
  }

  /** The initial content is kept a second time only if the replay goes back to it. */
  private admit<Memory extends TiledMemory>(
    { initial }: Storage,
    allocate: () => Memory,
    blank: () => Uint8Array,
    decode: (memory: Memory, bytes: Uint8Array) => void,
  ): Entry<Memory> {
    const { heap, views } = this.machine;
    let source: TiledMemory | number | undefined;
    if (initial.kind !== 'bytes') {
      source = heap.allocate(16);
      views.u8.set(blank().subarray(0, 16), source);
    }
    const make = (): Memory => {
      const content = initial.kind === 'bytes' ? initial.read() : undefined;
      const made = allocate();
      if (content) decode(made, content);
      else if (typeof source === 'number') made.fill(source);
      return made;
    };
    const memory = make();
    this.bytes += memory.bytes;
    return {
      memory,
      lastUsed: this.clock,
      initial: () => (source ??= make()),
      free: () => {
        this.bytes -= memory.bytes;
        memory.free();
        if (typeof source === 'number') heap.free(source);
        else source?.free();
      },
    };
  }
}
