import { bytesOf, type Image } from '../../container/calls.ts';
import { linearToSrgb } from '../../formats/srgb.ts';
import { enumName, GL } from '../../container/gl-enums.ts';
import { floatToHalf } from '../../formats/floats.ts';
import type { PixelType } from '../idle/objects.ts';

/** How to get a format's texels out of the GPU, and how to store them with nothing lost. */
export interface TexelKind {
  readonly encoding: 'byte' | 'srgb' | 'half' | 'float' | 'int' | 'uint' | 'depth' | 'depthStencil' | 'stencil';
  /** Which of red, green, blue and alpha are kept, and the GL format that names them. */
  readonly channels: readonly number[];
  readonly format: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
}

// prettier-ignore
const LAYOUTS: readonly [name: RegExp, channels: number[], format: number, integerFormat: number][] = [
  [/^LUMINANCE_ALPHA/, [0, 3], GL.LUMINANCE_ALPHA, 0],
  [/^LUMINANCE/, [0], GL.LUMINANCE, 0],
  [/^ALPHA/, [3], GL.ALPHA, 0],
  [/^(RGBA|SRGB.*ALPHA|RGB\d+_A)/, [0, 1, 2, 3], GL.RGBA, GL.RGBA_INTEGER],
  [/^(S?RGB|R11F)/, [0, 1, 2], GL.RGB, GL.RGB_INTEGER],
  [/^RG/, [0, 1], GL.RG, GL.RG_INTEGER],
  [/^/, [0], GL.RED, GL.RED_INTEGER],
];

/** GL's names for formats are regular enough to say all that is needed. */
export function texelKindOf({ internalformat, type }: PixelType): TexelKind {
  const name = enumName(internalformat);
  const encoding = encodingOf(name, type);
  const [, channels, format, integerFormat] = LAYOUTS.find(([pattern]) => pattern.test(name)) ?? LAYOUTS[0];
  return { encoding, channels, format: encoding === 'int' || encoding === 'uint' ? integerFormat : format };
}

function encodingOf(name: string, type: number): TexelKind['encoding'] {
  if (name.startsWith('DEPTH')) return name.includes('STENCIL') ? 'depthStencil' : 'depth';
  if (name.startsWith('STENCIL')) return 'stencil';
  if (name.startsWith('SRGB')) return 'srgb';
  if (name.endsWith('UI')) return 'uint';
  if (name.endsWith('I')) return 'int';
  if (/16F|11F/.test(name)) return 'half';
  if (/32F|SNORM|16|_E5|10_A2/.test(name)) return 'float';
  if (/\d/.test(name)) return 'byte';
  if (type === GL.FLOAT) return 'float';
  return type === GL.HALF_FLOAT || type === GL.HALF_FLOAT_OES ? 'half' : 'byte';
}

export function imageOf(data: ArrayBufferView, format: number, type: number, { width, height, depth }: Size): Image {
  const bytes = bytesOf(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return { kind: 'image', format, type, width, height, depth, bytes };
}

function keepChannels<T extends Uint8Array | Uint32Array>(rgba: T, channels: readonly number[]): T {
  if (channels.length === 4) return rgba;
  let end = 0;
  for (let texel = 0; texel < rgba.length; texel += 4) {
    for (let i = 0; i < channels.length; i++) rgba[end++] = rgba[texel + channels[i]];
  }
  return rgba.slice(0, end) as T;
}

export function imageFromBytes(rgba: Uint8Array, kind: TexelKind, size: Size): Image {
  return imageOf(keepChannels(rgba, kind.channels), kind.format, GL.UNSIGNED_BYTE, size);
}

/** `rgba` holds the 32 bits that a shader got for each channel. Of depth and stencil it gives only depth. */
export function imageFromSamples(rgba: Uint32Array, kind: TexelKind, size: Size): Image {
  const words = keepChannels(rgba, kind.channels);
  const floats = new Float32Array(words.buffer);
  switch (kind.encoding) {
    case 'int':
      return imageOf(words, kind.format, GL.INT, size);
    case 'uint':
      return imageOf(words, kind.format, GL.UNSIGNED_INT, size);
    case 'float':
      return imageOf(words, kind.format, GL.FLOAT, size);
    case 'half':
      return imageOf(mapInto(new Uint16Array(floats.length), floats, floatToHalf), kind.format, GL.HALF_FLOAT, size);
    case 'byte':
    case 'srgb': {
      const isEncoded = (i: number) => kind.encoding === 'srgb' && i % kind.channels.length !== 3;
      const toByte = (value: number, i: number) => Math.round(255 * (isEncoded(i) ? linearToSrgb(value) : value));
      return imageOf(mapInto(new Uint8Array(floats.length), floats, toByte), kind.format, GL.UNSIGNED_BYTE, size);
    }
    default:
      return imageOf(words, GL.DEPTH_COMPONENT, GL.FLOAT, size);
  }
}

export function depthStencilImage(rgba: Uint32Array, stencil: Uint8Array, size: Size): Image {
  const words = new Uint32Array(2 * stencil.length);
  for (let i = 0; i < stencil.length; i++) {
    words[2 * i] = rgba[4 * i];
    words[2 * i + 1] = stencil[i];
  }
  return imageOf(words, GL.DEPTH_STENCIL, GL.FLOAT_32_UNSIGNED_INT_24_8_REV, size);
}

function mapInto<T extends Uint8Array | Uint16Array>(
  out: T,
  values: Float32Array,
  convert: (value: number, index: number) => number,
): T {
  for (let i = 0; i < values.length; i++) out[i] = convert(values[i], i);
  return out;
}
