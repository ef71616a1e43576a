import type { Bytes, Image } from '../../container/calls.ts';
import { corrupt } from '../../container/capture-error.ts';
import { endOf, offsetOf, rowsOf, type Strides } from '../../formats/image-layout.ts';
import { convertPixels } from '../../formats/pixel-codec.ts';
import { channelOf, type PixelFormatName, type Pixels } from '../../formats/pixel-formats.ts';
import { clientFormat } from './formats.ts';
import type { ImageShape } from './memory.ts';

/** How an upload finds its pixels in the app's memory. */
export interface UnpackState {
  readonly alignment: number;
  readonly rowLength: number;
  readonly imageHeight: number;
  readonly skipPixels: number;
  readonly skipRows: number;
  readonly skipImages: number;
  readonly flipY: boolean;
  readonly premultiply: boolean;
}

export const DEFAULT_UNPACK: UnpackState = {
  alignment: 4,
  rowLength: 0,
  imageHeight: 0,
  skipPixels: 0,
  skipRows: 0,
  skipImages: 0,
  flipY: false,
  premultiply: false,
};

const TIGHT: UnpackState = { ...DEFAULT_UNPACK, alignment: 1 };

export function stridesOf(shape: ImageShape, { alignment, rowLength, imageHeight, ...skip }: UnpackState): Strides {
  const { rowBytes, rows } = rowsOf(shape, { width: rowLength || shape.width, height: imageHeight || shape.height });
  const pitch = Math.ceil(rowBytes / alignment) * alignment;
  const unskipped = { offset: 0, pitch, layerPitch: rows * pitch };
  return { ...unskipped, offset: offsetOf(shape, unskipped, skip.skipPixels, skip.skipRows, skip.skipImages) };
}

/** Checks now that the data is long enough, and unpacks it when asked. Layers follow each other as further rows. */
export function lazyPixels(data: Bytes, shape: ImageShape, unpack: UnpackState): () => Pixels {
  const { format, width, height, layers = 1 } = shape;
  const strides = stridesOf(shape, unpack);
  const { rowBytes } = rowsOf(shape, shape);
  const byteLength = rowBytes * height * layers;
  const [start, end] = [strides.offset, endOf(shape, strides, shape, layers)];
  const needed = Math.max(end, byteLength);
  if (data.byteLength < needed) {
    throw corrupt(`a ${width}×${height} image of ${format} needs ${needed} bytes but has ${data.byteLength}`);
  }

  return () => {
    const input = data.read();
    let bytes = input.subarray(start, start + byteLength);
    if (unpack.flipY || end - start !== byteLength) {
      bytes = new Uint8Array(byteLength);
      for (let row = 0; row < height * layers && byteLength > 0; row++) {
        const y = unpack.flipY ? height - 1 - (row % height) : row % height;
        const from = offsetOf(shape, strides, 0, y, Math.floor(row / height));
        bytes.set(input.subarray(from, from + rowBytes), row * rowBytes);
      }
    }
    const pixels = { format, width, height: height * layers, bytes };
    return unpack.premultiply && channelOf(format, 'a') ? premultiplied(pixels) : pixels;
  };
}

/** The pixels of a recorded image, which must have the size that is expected of it. */
export function lazyImage(image: Image, { width, height, layers = 1 }: Omit<ImageShape, 'format'>): () => Pixels {
  if (image.width !== width || image.height !== height || image.depth !== layers) {
    const [has, wanted] = [`${image.width}×${image.height}×${image.depth}`, `${width}×${height}×${layers}`];
    throw corrupt(`an image is ${has} where ${wanted} is needed`);
  }
  return lazyPixels(image.bytes, { format: clientFormat(image.format, image.type), width, height, layers }, TIGHT);
}

export function inFormat(pixels: () => Pixels, format: PixelFormatName): () => Uint8Array {
  return () => convertPixels(pixels(), format).bytes;
}

/** As browsers do it: whole numbers count as fractions of their range, and are rounded down. */
function premultiplied(pixels: Pixels): Pixels {
  const { kind, bits } = channelOf(pixels.format, 'a')!;
  if (bits <= 8 && (kind === 'unorm' || kind === 'uint') && !pixels.format.startsWith('rgb10')) {
    const wide = convertPixels(pixels, kind === 'uint' ? 'rgba8ui' : 'rgba8');
    const bytes = new Uint8Array(wide.bytes);
    multiplyByAlpha(bytes, 255);
    if (pixels.format === 'rgba4') bytes.forEach((byte, i) => (bytes[i] = (byte >> 4) * 17));
    return convertPixels({ ...wide, bytes }, pixels.format);
  }
  const wide = convertPixels(pixels, 'rgba32f');
  const values = new Float32Array(new Uint8Array(wide.bytes).buffer);
  const whole = kind === 'uint' || kind === 'sint';
  multiplyByAlpha(values, whole ? 2 ** (kind === 'uint' ? bits : bits - 1) - 1 : 1);
  return convertPixels(
    { ...wide, bytes: new Uint8Array((whole ? values.map(Math.trunc) : values).buffer) },
    pixels.format,
  );
}

function multiplyByAlpha(values: Uint8Array | Float32Array, opaque: number): void {
  for (let i = 0; i < values.length; i += 4) {
    const alpha = Math.fround(values[i + 3] / opaque);
    for (let at = i; at < i + 3; at++) values[at] = Math.fround(values[at] * alpha);
  }
}
