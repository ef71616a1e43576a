import type { Rect } from '../../frame/state.ts';
import type { Kernel } from './jobs/kernels.ts';
import { rectangleModule } from './kernels/copy.ts';
import type { Machine } from './machine.ts';
import { TILE_SIZE } from './memory/records.ts';

/** A copy of one tile, shared by the checkpoints that need it. */
export interface SavedTile {
  readonly address: number;
  readonly bytes: number;
  users: number;
}

/** What a tile holds: what the capture began with, the same as a saved copy, or something newer. */
export type TileState = 'initial' | 'changed' | SavedTile;

export interface Shape {
  /** A multiple of 16, and the width of a whole tile. */
  readonly rowBytes: number;
  readonly tileBytes: number;
  readonly rows: number;
  readonly layers: number;
  readonly samples: number;
}

/** Rows of GPU memory that know which of their tiles have changed. Each sample of each layer is a slice. */
export class TiledMemory {
  readonly address: number;
  readonly slice: number;
  readonly bytes: number;
  readonly tilesAcross: number;
  readonly tiles: TileState[];
  /** Whether any tile has ever changed. */
  written = false;
  private readonly tilesPerLayer: number;
  protected readonly rectangles: Kernel;

  constructor(
    protected readonly machine: Machine,
    readonly shape: Shape,
    readonly pitch: number,
  ) {
    this.slice = pitch * shape.rows;
    this.bytes = this.slice * shape.layers * shape.samples;
    this.rectangles = machine.kernel(machine.kernelId('rectangle', rectangleModule));
    this.address = machine.heap.allocate(this.bytes);
    this.tilesAcross = Math.ceil(shape.rowBytes / shape.tileBytes);
    this.tilesPerLayer = this.tilesAcross * Math.ceil(shape.rows / TILE_SIZE);
    this.tiles = Array.from({ length: this.tilesPerLayer * shape.layers }, () => 'initial');
  }

  sliceAddress(layer: number, sample = 0): number {
    return this.address + (layer * this.shape.samples + sample) * this.slice;
  }

  changeTile(layer: number, column: number, row: number): void {
    this.tiles[layer * this.tilesPerLayer + row * this.tilesAcross + column] = 'changed';
    this.written = true;
  }

  /** `area` is in bytes across and rows up. */
  change(layer: number, area: Rect): void {
    const { tileBytes } = this.shape;
    for (let row = Math.floor(area.y / TILE_SIZE); row * TILE_SIZE < area.y + area.height; row++) {
      for (let column = Math.floor(area.x / tileBytes); column * tileBytes < area.x + area.width; column++) {
        this.changeTile(layer, column, row);
      }
    }
  }

  saveTile(tile: number): SavedTile {
    const { offset, width, rows } = this.locate(tile);
    const bytes = width * rows * this.shape.samples;
    const address = this.machine.heap.allocate(bytes);
    for (let sample = 0; sample < this.shape.samples; sample++) {
      const from = this.address + offset + sample * this.slice;
      this.rectangles.copy(address + sample * width * rows, width, from, this.pitch, width, rows);
    }
    return (this.tiles[tile] = { address, bytes, users: 0 });
  }

  /** From a saved copy, from the same tile of a twin, or from 16 bytes to repeat. */
  restoreTile(tile: number, source: SavedTile | TiledMemory | number): void {
    const { offset, width, rows } = this.locate(tile);
    for (let sample = 0; sample < this.shape.samples; sample++) {
      const within = offset + sample * this.slice;
      const to = this.address + within;
      if (typeof source === 'number') this.rectangles.fill(to, this.pitch, width, rows, source);
      else if (source instanceof TiledMemory)
        this.rectangles.copy(to, this.pitch, source.address + within, this.pitch, width, rows);
      else this.rectangles.copy(to, this.pitch, source.address + sample * width * rows, width, width, rows);
    }
    this.tiles[tile] = typeof source === 'number' || source instanceof TiledMemory ? 'initial' : source;
  }

  fill(pattern: number): void {
    const { rowBytes, rows, layers, samples } = this.shape;
    this.rectangles.fill(this.address, this.pitch, rowBytes, rows * layers * samples, pattern);
  }

  free(): void {
    this.machine.heap.free(this.address);
  }

  private locate(tile: number): { offset: number; width: number; rows: number } {
    const { tileBytes, rowBytes, rows } = this.shape;
    const within = tile % this.tilesPerLayer;
    const [x, y] = [(within % this.tilesAcross) * tileBytes, Math.floor(within / this.tilesAcross) * TILE_SIZE];
    const offset = this.sliceAddress(Math.floor(tile / this.tilesPerLayer)) - this.address + y * this.pitch + x;
    return { offset, width: Math.min(tileBytes, rowBytes - x), rows: Math.min(TILE_SIZE, rows - y) };
  }
}

const BUFFER_ROW = 1024;

/** A buffer's bytes, folded into rows so that it too is saved a piece at a time. */
export class BufferMemory extends TiledMemory {
  constructor(machine: Machine, byteLength: number) {
    const rowBytes = Math.min(BUFFER_ROW, 16 * Math.ceil(Math.max(byteLength, 1) / 16));
    const rows = Math.max(1, Math.ceil(byteLength / rowBytes));
    super(machine, { rowBytes, tileBytes: rowBytes, rows, layers: 1, samples: 1 }, rowBytes);
  }

  changeBytes(offset: number, length: number): void {
    const y = Math.floor(offset / this.pitch);
    this.change(0, { x: 0, width: this.pitch, y, height: Math.ceil((offset + length) / this.pitch) - y });
  }
}
