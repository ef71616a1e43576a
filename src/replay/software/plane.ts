import { convertPixels } from '../../formats/pixel-codec.ts';
import { PIXEL_FORMATS, type Pixels } from '../../formats/pixel-formats.ts';
import type { Rect } from '../../frame/state.ts';
import type { Machine } from './machine.ts';
import { SRGB_TO_LINEAR_15, UNIT_15, type PlaneFormat } from './memory/plane-format.ts';
import { LEVEL, TILE_SIZE } from './memory/records.ts';
import { wholeOf } from './rects.ts';
import { TiledMemory } from './tiled-memory.ts';

export interface Extent {
  readonly width: number;
  readonly height: number;
  readonly layers: number;
  readonly samples: 1 | 4;
}

const LINEAR_15_TO_SRGB = new Uint8Array(UNIT_15 + 1);
SRGB_TO_LINEAR_15.forEach((linear, byte) => (LINEAR_15_TO_SRGB[linear] = byte));

/** One aspect of an image in GPU memory, padded to whole quads. */
export class Plane extends TiledMemory {
  readonly texelBytes: number;

  constructor(
    machine: Machine,
    readonly format: PlaneFormat,
    readonly extent: Extent,
  ) {
    const { width, height, layers, samples } = extent;
    const texelBytes = 4 * format.words;
    const rowBytes = 4 * Math.ceil(width / 4) * texelBytes;
    const shape = { rowBytes, tileBytes: TILE_SIZE * texelBytes, rows: height + (height & 1), layers, samples };
    // Rows a power of two apart would all fall in the same few cache sets.
    super(machine, shape, rowBytes % 1024 === 0 ? rowBytes + 64 : rowBytes);
    this.texelBytes = texelBytes;
  }

  changePixels(layer: number, { x, y, width, height }: Rect): void {
    this.change(layer, { x: x * this.texelBytes, y, width: width * this.texelBytes, height });
  }

  /** Writes a `LEVEL` record. `faces` holds the address of the first slice of each. */
  describe(record: number, faces: readonly number[]): void {
    const { views } = this.machine;
    const size = [this.extent.width, this.extent.height, this.extent.layers];
    LEVEL.write(views, record, { last: size.map((length) => length - 1), pitch: this.pitch, slice: this.slice, faces });
    views.f32.set(size, (record + LEVEL.offset.size) >>> 2);
  }

  /** Sets every sample. The caller says what has changed. */
  write(pixels: Pixels, x: number, y: number, layer: number): void {
    const { width, height } = pixels;
    const exchanged = convertPixels(pixels, this.format.exchange);
    const rowBytes = width * PIXEL_FORMATS[exchanged.format].bytes;
    const { u8 } = this.machine.views;
    for (let row = 0; row < height; row++) {
      const texels = toTexels(exchanged.bytes.subarray(row * rowBytes, (row + 1) * rowBytes), this.format);
      for (let sample = 0; sample < this.extent.samples; sample++) {
        u8.set(texels, this.sliceAddress(layer, sample) + (y + row) * this.pitch + x * this.texelBytes);
      }
    }
  }

  read(layer: number, sample = 0, { x, y, width, height }: Rect = wholeOf(this.extent)): Pixels {
    const rowBytes = width * this.texelBytes;
    const { u8 } = this.machine.views;
    const bytes = new Uint8Array(rowBytes * height);
    const start = this.sliceAddress(layer, sample) + y * this.pitch + x * this.texelBytes;
    for (let row = 0, from = start; row < height; row++, from += this.pitch) {
      bytes.set(u8.subarray(from, from + rowBytes), row * rowBytes);
    }
    const exchanged = this.format.encoding === 'linear15' ? encodeSrgb(new Uint16Array(bytes.buffer)) : bytes;
    return { format: this.format.exchange, width, height, bytes: exchanged };
  }
}

/** From pixels in the exchange format to what the plane holds. */
export function toTexels(bytes: Uint8Array, { encoding, exchange }: PlaneFormat): Uint8Array {
  if (exchange === 'depth32f') return clampDepths(bytes);
  if (encoding !== 'linear15') return bytes;
  const halves = new Uint16Array(bytes.length);
  for (let i = 0; i < bytes.length; i += 4) {
    halves[i] = SRGB_TO_LINEAR_15[bytes[i]];
    halves[i + 1] = SRGB_TO_LINEAR_15[bytes[i + 1]];
    halves[i + 2] = SRGB_TO_LINEAR_15[bytes[i + 2]];
    halves[i + 3] = bytes[i + 3] << 7;
  }
  return new Uint8Array(halves.buffer);
}

function clampDepths(bytes: Uint8Array): Uint8Array {
  const depths = new Float32Array(new Uint8Array(bytes).buffer);
  for (let i = 0; i < depths.length; i++) depths[i] = depths[i] > 0 ? Math.min(depths[i], 1) : 0;
  return new Uint8Array(depths.buffer);
}

function encodeSrgb(halves: Uint16Array): Uint8Array {
  const bytes = new Uint8Array(halves.length);
  for (let i = 0; i < halves.length; i++) bytes[i] = (i & 3) === 3 ? halves[i] >> 7 : LINEAR_15_TO_SRGB[halves[i]];
  return bytes;
}
