import { decodeSharedExponent, encodeSharedExponent } from './floats.ts';
import { numberDecoder, numberEncoder, type NumberKind } from './numbers.ts';
import { PIXEL_FORMATS, channelOf, isIntegerFormat } from './pixel-formats.ts';
import type { Channel, ChannelName, PixelFormatName, Pixels } from './pixel-formats.ts';

type Words = Uint8Array | Uint16Array | Uint32Array;

/** One channel of an image: pixel `i` has it at `(words[first + i * step] >>> shift) & mask`. */
interface Field {
  readonly words: Words;
  readonly first: number;
  readonly step: number;
  readonly shift: number;
  readonly mask: number;
  readonly kind: NumberKind;
  readonly bits: number;
}

/**
 * Converts stored values by channel name, with no sRGB curve. Colour channels that the source lacks become 0, 0, 0, 1,
 * and luminance feeds red, green and blue. Red stands in for luminance, depth or stencil, and they for it: stencil in
 * an integer format, depth in any other.
 */
export function convertPixels(pixels: Pixels, to: PixelFormatName): Pixels {
  if (pixels.format === to) return pixels;
  if (pixels.format === 'rgb9_e5') return convertPixels(unpackSharedExponent(pixels), to);
  if (to === 'rgb9_e5') return packSharedExponent(convertPixels(pixels, 'rgb32f'));
  if (sameLayout(pixels.format, to)) return { ...pixels, format: to };

  const source = aligned(pixels);
  const result = blankPixels(to, pixels.width, pixels.height);
  const count = pixels.width * pixels.height;
  if (sameLayout(source.format, 'rgb8') && sameLayout(to, 'rgba8')) {
    addOpaqueAlpha(source.bytes, wordsOf(result.bytes, 4));
    return result;
  }
  for (const channel of PIXEL_FORMATS[to].channels) {
    const from = feedingChannel(source.format, channel.name, isIntegerFormat(to));
    if (from) convertField(fieldOf(source, from), fieldOf(result, channel), count);
    else if (channel.name === 'a') fillField(fieldOf(result, channel), 1, count);
  }
  return result;
}

/** The stored values of one pixel: those that the format has of red, green, blue, luminance, alpha, depth, stencil. */
export function readPixel(pixels: Pixels, x: number, y: number): number[] {
  const { format } = pixels;
  const { bytes } = PIXEL_FORMATS[format];
  const start = (y * pixels.width + x) * bytes;
  const pixel = { format, width: 1, height: 1, bytes: new Uint8Array(pixels.bytes.subarray(start, start + bytes)) };
  if (format === 'rgb9_e5') return decodeSharedExponent(wordsOf(pixel.bytes, 4)[0]);
  return orderedChannels(format).map((channel) => {
    const { words, first, shift, mask, kind, bits } = fieldOf(pixel, channel);
    return numberDecoder(kind, bits)(((words[first] >>> shift) & mask) >>> 0);
  });
}

const CHANNEL_ORDER: readonly ChannelName[] = ['r', 'g', 'b', 'luminance', 'a', 'depth', 'stencil'];

/** A format's channels in the order in which `readPixel` gives them. */
export function orderedChannels(format: PixelFormatName): Channel[] {
  return CHANNEL_ORDER.flatMap((name) => channelOf(format, name) ?? []);
}

export function blankPixels(format: PixelFormatName, width: number, height: number): Pixels {
  return { format, width, height, bytes: new Uint8Array(width * height * PIXEL_FORMATS[format].bytes) };
}

function sameLayout(a: PixelFormatName, b: PixelFormatName): boolean {
  return JSON.stringify(PIXEL_FORMATS[a].channels) === JSON.stringify(PIXEL_FORMATS[b].channels);
}

function feedingChannel(source: PixelFormatName, name: ChannelName, integer: boolean): Channel | undefined {
  const same = channelOf(source, name);
  if (same || name === 'a') return same;
  if (name === 'g' || name === 'b') return channelOf(source, 'luminance');
  if (name !== 'r') return channelOf(source, 'r');
  const [preferred, other] = integer ? (['stencil', 'depth'] as const) : (['depth', 'stencil'] as const);
  return channelOf(source, 'luminance') ?? channelOf(source, preferred) ?? channelOf(source, other);
}

function aligned(pixels: Pixels): Pixels {
  return pixels.bytes.byteOffset % 4 === 0 ? pixels : { ...pixels, bytes: new Uint8Array(pixels.bytes) };
}

export function wordsOf(bytes: Uint8Array, wordBytes: number): Words {
  if (wordBytes === 1) return bytes;
  const Words = wordBytes === 2 ? Uint16Array : Uint32Array;
  return new Words(bytes.buffer as ArrayBuffer, bytes.byteOffset, Math.floor(bytes.length / wordBytes));
}

function fieldOf(pixels: Pixels, { kind, bits, shift }: Channel): Field {
  const { bytes } = PIXEL_FORMATS[pixels.format];
  const wholeWord = (bits === 8 || bits === 16 || bits === 32) && shift % bits === 0;
  const wordBits = wholeWord ? bits : bytes * 8;
  return {
    words: wordsOf(pixels.bytes, wordBits / 8),
    first: Math.floor(shift / wordBits),
    step: (bytes * 8) / wordBits,
    shift: shift % wordBits,
    mask: (2 ** bits - 1) | 0,
    kind: kind as NumberKind,
    bits,
  };
}

function convertField(from: Field, to: Field, count: number): void {
  const { words: input, step: inputStep, shift: inputShift, mask } = from;
  const { words: output, step: outputStep, shift: outputShift } = to;
  const end = to.first + count * outputStep;
  const decode = numberDecoder(from.kind, from.bits);
  const encode = numberEncoder(to.kind, to.bits);
  let i = from.first;
  if (from.kind === to.kind && from.bits === to.bits) {
    for (let o = to.first; o < end; o += outputStep, i += inputStep) {
      output[o] |= ((input[i] >>> inputShift) & mask) << outputShift;
    }
  } else if (from.bits <= 16 && count > mask) {
    const table = conversionTable(from, to);
    for (let o = to.first; o < end; o += outputStep, i += inputStep) {
      output[o] |= table[(input[i] >>> inputShift) & mask] << outputShift;
    }
  } else if (from.kind === 'unorm' && to.kind === 'float' && to.bits === 32) {
    const floats = new Float32Array(output.buffer, output.byteOffset, output.length);
    for (let o = to.first; o < end; o += outputStep, i += inputStep) {
      floats[o] = ((input[i] >>> inputShift) & mask) / mask;
    }
  } else {
    for (let o = to.first; o < end; o += outputStep, i += inputStep) {
      output[o] |= encode(decode(((input[i] >>> inputShift) & mask) >>> 0)) << outputShift;
    }
  }
}

const conversionTables = new Map<string, Int32Array>();

function conversionTable(from: Field, to: Field): Int32Array {
  const key = `${from.kind}${from.bits} ${to.kind}${to.bits}`;
  let table = conversionTables.get(key);
  if (!table) {
    const decode = numberDecoder(from.kind, from.bits);
    const encode = numberEncoder(to.kind, to.bits);
    table = new Int32Array(from.mask + 1).map((_, raw) => encode(decode(raw)));
    conversionTables.set(key, table);
  }
  return table;
}

function fillField({ words, first, step, shift, kind, bits }: Field, value: number, count: number): void {
  const raw = numberEncoder(kind, bits)(value) << shift;
  for (let i = first, end = first + count * step; i < end; i += step) words[i] |= raw;
}

function addOpaqueAlpha(rgb: Uint8Array, rgba: Words): void {
  for (let i = 0, o = 0; o < rgba.length; o++, i += 3) {
    rgba[o] = rgb[i] | (rgb[i + 1] << 8) | (rgb[i + 2] << 16) | (255 << 24);
  }
}

function unpackSharedExponent(pixels: Pixels): Pixels {
  const result = blankPixels('rgb32f', pixels.width, pixels.height);
  const input = wordsOf(aligned(pixels).bytes, 4);
  const output = new Float32Array(result.bytes.buffer);
  for (let i = 0; i * 3 < output.length; i++) output.set(decodeSharedExponent(input[i]), i * 3);
  return result;
}

function packSharedExponent(rgb: Pixels): Pixels {
  const result = blankPixels('rgb9_e5', rgb.width, rgb.height);
  const { buffer, byteOffset } = aligned(rgb).bytes;
  const input = new Float32Array(buffer, byteOffset, rgb.width * rgb.height * 3);
  const output = wordsOf(result.bytes, 4);
  for (let i = 0; i < output.length; i++) output[i] = encodeSharedExponent(input.subarray(i * 3, i * 3 + 3));
  return result;
}
