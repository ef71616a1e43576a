import { BLOCK_FORMATS, decodeBlocks, type BlockFormatName } from './block-formats.ts';
import { PIXEL_FORMATS, type PixelFormatName, type Pixels } from './pixel-formats.ts';

/** How texels are stored. */
export interface Coding {
  /** With `compression`, what its blocks decode to. */
  readonly format: PixelFormatName;
  readonly compression?: BlockFormatName;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Where an image lies among some bytes. A row of a compressed image is a row of blocks. */
export interface Strides {
  readonly offset: number;
  readonly pitch: number;
  readonly layerPitch: number;
}

export function formatName({ format, compression }: Coding): string {
  return compression ?? format;
}

/** The rows of one tightly packed layer. */
export function rowsOf({ format, compression }: Coding, { width, height }: Size): { rowBytes: number; rows: number } {
  if (!compression) return { rowBytes: width * PIXEL_FORMATS[format].bytes, rows: height };
  const block = BLOCK_FORMATS[compression];
  return { rowBytes: Math.ceil(width / block.width) * block.bytes, rows: Math.ceil(height / block.height) };
}

export function tightStrides(coding: Coding, size: Size): Strides {
  const { rowBytes, rows } = rowsOf(coding, size);
  return { offset: 0, pitch: rowBytes, layerPitch: rowBytes * rows };
}

/** How far a texel is from the start of the bytes. In a compressed image it must begin a block. */
export function offsetOf(coding: Coding, strides: Strides, x: number, y: number, layer = 0): number {
  const { rowBytes, rows } = rowsOf(coding, { width: x, height: y });
  return strides.offset + layer * strides.layerPitch + rows * strides.pitch + rowBytes;
}

/** Just past the image's last byte. The last row is not padded, and an empty image needs no bytes. */
export function endOf(coding: Coding, strides: Strides, size: Size, layers: number): number {
  if (size.width * size.height * layers === 0) return 0;
  return offsetOf(coding, strides, size.width, size.height, layers - 1) - strides.pitch;
}

/** One layer's pixels, which may share memory with `bytes`. */
export function readLayer(bytes: Uint8Array, coding: Coding, strides: Strides, size: Size, layer: number): Pixels {
  const { width, height } = size;
  const { rowBytes, rows } = rowsOf(coding, size);
  const start = offsetOf(coding, strides, 0, 0, layer);
  const isTight = strides.pitch === rowBytes;
  const tight = isTight ? bytes.subarray(start, start + rowBytes * rows) : new Uint8Array(rowBytes * rows);
  for (let row = 0, from = start; row < rows && !isTight; row++, from += strides.pitch) {
    tight.set(bytes.subarray(from, from + rowBytes), row * rowBytes);
  }
  const { format, compression } = coding;
  return compression ? decodeBlocks(compression, width, height, tight) : { format, width, height, bytes: tight };
}

/** Spreads tightly packed rows, and leaves what lies between them. */
export function writeRows(tight: Uint8Array, rowBytes: number, bytes: Uint8Array, offset: number, pitch: number): void {
  for (let from = 0, to = offset; from < tight.length; from += rowBytes, to += pitch) {
    bytes.set(tight.subarray(from, from + rowBytes), to);
  }
}
