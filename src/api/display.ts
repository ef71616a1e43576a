import { convertPixels, orderedChannels } from '../formats/pixel-codec.ts';
import { linearToSrgb } from '../formats/srgb.ts';
import { aspectsOf, isIntegerFormat } from '../formats/pixel-formats.ts';
import type { Aspect, ChannelName, PixelFormatName, Pixels } from '../formats/pixel-formats.ts';

/** RGBA bytes, top row first. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8Array;
  /** The page takes the colour as already multiplied by alpha. */
  readonly premultiplied?: boolean;
}

export type Range = readonly [black: number, white: number];

export interface Display {
  /** One channel is shown as grey. `rgb`, the default, ignores alpha. */
  readonly channels?: 'rgb' | 'rgba' | 'r' | 'g' | 'b' | 'a';
  /** By default `auto` for depth, stencil and integers, and 0 to 1 for the rest. */
  readonly range?: Range | 'auto';
  /** Applies the sRGB curve. By default only to float colour, which is nearly always linear. */
  readonly gamma?: boolean;
}

/** Exact values, bottom row first as the GPU has them. */
export interface Texels {
  /** 8-bit colour is given as bytes, from 0 to 255. */
  readonly values: Uint8Array | Uint32Array | Int32Array | Float32Array;
  readonly perPixel: number;
  /** The channels that the image has, and the place of each among a pixel's values. */
  readonly channels: readonly { readonly name: string; readonly index: number }[];
}

/** A picture with the values that it stands for. It shares no memory with anything else. */
export interface Image extends Picture {
  readonly format: string;
  readonly texels: Texels;
  /** The display settings that were used. */
  readonly range: Range;
  readonly automatic: boolean;
  readonly gamma: boolean;
}

const CHANNEL_INDEX: Record<ChannelName, number> = { r: 0, g: 1, b: 2, a: 3, luminance: 0, depth: 0, stencil: 0 };
const OPAQUE = 0xff000000;
const NOT_A_NUMBER = 0xffff00ff;
const CURVE_STEPS = 4095;
const LINEAR = curveOf((value) => value);
const SRGB = curveOf(linearToSrgb);

/** Takes over `pixels`. `stored` is the format of the image that they were read from, where that differs. */
export function showPixels(pixels: Pixels, display: Display = {}, stored: PixelFormatName = pixels.format): Image {
  const { width, height } = pixels;
  const aspect = aspectRead(pixels.format, stored);
  const channels = orderedChannels(stored).filter(({ name }) => aspect === 'color' || name === aspect);
  const texels: Texels = {
    ...valuesOf(pixels),
    channels: channels.map(({ name }) => ({ name, index: CHANNEL_INDEX[name] })),
  };
  const chosen = display.channels ?? 'rgb';
  const only = channels.length === 1 ? texels.channels[0].index : chosen.length === 1 ? 'rgba'.indexOf(chosen) : -1;
  const shown = only < 0 ? [0, 1, 2] : [only, only, only];
  const alpha = chosen === 'rgba' && texels.perPixel === 4 && !isIntegerFormat(stored);
  const asked = display.range ?? (aspect !== 'color' || isIntegerFormat(stored) ? 'auto' : ([0, 1] as const));
  const range = asked === 'auto' ? findRange(texels, [...new Set(shown)], aspect) : asked;
  const gamma = display.gamma ?? (aspect === 'color' && only !== 3 && /float|mantissa/.test(channels[0].kind));

  const words = new Uint32Array(width * height);
  const asStored = texels.values instanceof Uint8Array && only < 0 && !gamma && range[0] === 0 && range[1] === 1;
  if (asStored) copyRows(texels.values, words, width, alpha ? 0 : OPAQUE);
  else if (texels.perPixel === 1) mapGreyRows(texels.values, words, width, range, gamma ? SRGB : LINEAR);
  else mapRows(texels, words, width, { shown, alpha, range, curve: gamma ? SRGB : LINEAR });
  return {
    width,
    height,
    rgba: new Uint8Array(words.buffer),
    format: stored,
    texels,
    range,
    automatic: asked === 'auto',
    gamma,
  };
}

function aspectRead(read: PixelFormatName, stored: PixelFormatName): Aspect {
  const aspects = aspectsOf(stored);
  return aspects.length > 1 && isIntegerFormat(read) ? 'stencil' : aspects[0];
}

function valuesOf(pixels: Pixels): Pick<Texels, 'values' | 'perPixel'> {
  const { format } = pixels;
  const bufferAs = (to: PixelFormatName) => {
    const { bytes } = convertPixels(pixels, to);
    return bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : new Uint8Array(bytes).buffer;
  };
  if (format === 'depth32f') return { values: new Float32Array(bufferAs(format)), perPixel: 1 };
  if (format === 'r32ui') return { values: new Uint32Array(bufferAs(format)), perPixel: 1 };
  const [{ kind, bits }] = orderedChannels(format);
  if (kind === 'uint') return { values: new Uint32Array(bufferAs('rgba32ui')), perPixel: 4 };
  if (kind === 'sint') return { values: new Int32Array(bufferAs('rgba32i')), perPixel: 4 };
  if (kind === 'unorm' && bits === 8) return { values: new Uint8Array(bufferAs('rgba8')), perPixel: 4 };
  return { values: new Float32Array(bufferAs('rgba32f')), perPixel: 4 };
}

function unitOf({ values }: Texels): number {
  return values instanceof Uint8Array ? 255 : 1;
}

/** Depth leaves out 0 and 1, the values that it is cleared to: they would squeeze the scene into a few greys. */
function findRange(texels: Texels, channels: readonly number[], aspect: Aspect): Range {
  const { values, perPixel } = texels;
  const [above, below] = aspect === 'depth' ? [0, 1] : [-Infinity, Infinity];
  let least = Infinity;
  let most = -Infinity;
  for (const channel of channels) {
    for (let i = channel; i < values.length; i += perPixel) {
      const value = values[i];
      if (!(value < below && value > above)) continue;
      if (value < least) least = value;
      if (value > most) most = value;
    }
  }
  if (least < most) return [least / unitOf(texels), most / unitOf(texels)];
  return [0, Math.max(1, most / unitOf(texels))];
}

function copyRows(bytes: Uint8Array, words: Uint32Array, width: number, alpha: number): void {
  const source = new Int32Array(bytes.buffer);
  for (let out = 0, row = words.length - width; row >= 0 && width > 0; row -= width) {
    for (let i = row; i < row + width; i++) words[out++] = source[i] | alpha;
  }
}

interface Mapping {
  readonly shown: readonly number[];
  readonly alpha: boolean;
  readonly range: Range;
  readonly curve: Uint8Array;
}

function mapRows(texels: Texels, words: Uint32Array, width: number, { shown, alpha, range, curve }: Mapping): void {
  const { values, perPixel } = texels;
  const [red, green, blue] = shown;
  const unit = unitOf(texels);
  const black = range[0] * unit;
  const scale = CURVE_STEPS / ((range[1] - range[0]) * unit || Number.EPSILON);
  const alphaScale = CURVE_STEPS / unit;
  for (let out = 0, row = words.length - width; row >= 0 && width > 0; row -= width) {
    for (let i = row * perPixel, end = out + width; out < end; out++, i += perPixel) {
      const r = (values[i + red] - black) * scale;
      const g = (values[i + green] - black) * scale;
      const b = (values[i + blue] - black) * scale;
      const a = alpha ? LINEAR[curveStep(values[i + 3] * alphaScale)] : 255;
      words[out] =
        Number.isNaN(r) || Number.isNaN(g) || Number.isNaN(b)
          ? NOT_A_NUMBER
          : curve[curveStep(r)] | (curve[curveStep(g)] << 8) | (curve[curveStep(b)] << 16) | (a << 24);
    }
  }
}

/** Depth, which in a shadow map is the largest image that most frames have. */
function mapGreyRows(
  values: Texels['values'],
  words: Uint32Array,
  width: number,
  range: Range,
  curve: Uint8Array,
): void {
  const greys = Int32Array.from(curve, (grey) => OPAQUE | (grey * 0x010101));
  const [black, white] = range;
  const scale = CURVE_STEPS / (white - black || Number.EPSILON);
  for (let out = 0, row = words.length - width; row >= 0 && width > 0; row -= width) {
    for (let i = row; i < row + width; i++) words[out++] = greys[curveStep((values[i] - black) * scale)];
  }
}

function curveStep(value: number): number {
  return value > 0 ? (value < CURVE_STEPS ? (value + 0.5) | 0 : CURVE_STEPS) : 0;
}

function curveOf(transfer: (value: number) => number): Uint8Array {
  return new Uint8Array(CURVE_STEPS + 1).map((_, step) => Math.round(255 * transfer(step / CURVE_STEPS)));
}
