import {
  aspectsOf,
  channelOf,
  isIntegerFormat,
  PIXEL_FORMATS,
  type Aspect,
  type Channel,
  type PixelFormatName,
} from '../../../formats/pixel-formats.ts';
import { srgbToLinear } from '../../../formats/srgb.ts';
import type { ColorMask } from '../../../frame/state.ts';

/**
 * Every format is held in one of four ways, which keeps samplers few and quick:
 * - `bytes`: four 8-bit fractions in one word;
 * - `linear15`: sRGB, already decoded, as four 16-bit halves in units of `UNIT_15`, so that it filters with no table;
 * - `word`: one float or integer;
 * - `words`: four of those.
 *
 * Values are rounded to the real format's precision when written. Missing channels hold 0, 0, 0, 1.
 */
export type Encoding = 'bytes' | 'linear15' | 'word' | 'words';

/** 255 × 128: a byte shifted up, leaving the sign bit free for differences. */
export const UNIT_15 = 32640;

export interface PlaneFormat {
  readonly name: string;
  readonly encoding: Encoding;
  readonly words: 1 | 2 | 4;
  /** What the real format keeps of red, green, blue and alpha. Depth and stencil count as red. */
  readonly channels: readonly (Channel | undefined)[];
  readonly integer: boolean;
  /** The format in which pixels enter and leave a plane. */
  readonly exchange: PixelFormatName;
}

const known = new Map<string, PlaneFormat>();

/** The same object for the same arguments. */
export function planeFormatOf(format: PixelFormatName, aspect: Aspect): PlaneFormat {
  const name = `${format} ${aspect}`;
  let result = known.get(name);
  if (!result) known.set(name, (result = { name, ...describe(format, aspect) }));
  return result;
}

/** Depth, in a format that also has stencil. */
export function sampledAspect(format: PixelFormatName): Aspect {
  return aspectsOf(format)[0];
}

function describe(format: PixelFormatName, aspect: Aspect): Omit<PlaneFormat, 'name'> {
  if (aspect !== 'color') {
    const integer = aspect === 'stencil';
    const channels = [channelOf(format, aspect)];
    return { encoding: 'word', words: 1, channels, integer, exchange: integer ? 'r32ui' : 'depth32f' };
  }
  const { srgb, channels: all } = PIXEL_FORMATS[format];
  const colors = (['r', 'g', 'b'] as const).map((name) => channelOf(format, name) ?? channelOf(format, 'luminance'));
  const shared = { channels: [...colors, channelOf(format, 'a')], integer: isIntegerFormat(format) };
  if (srgb) return { ...shared, encoding: 'linear15', words: 2, exchange: 'srgb8_alpha8' };
  if (all.every(({ kind, bits }) => kind === 'unorm' && bits === 8)) {
    return { ...shared, encoding: 'bytes', words: 1, exchange: 'rgba8' };
  }
  const suffix = !shared.integer ? 'f' : all[0].kind === 'sint' ? 'i' : 'ui';
  if (all.length === 1 && all[0].name === 'r')
    return { ...shared, encoding: 'word', words: 1, exchange: `r32${suffix}` };
  return { ...shared, encoding: 'words', words: 4, exchange: `rgba32${suffix}` };
}

/** Per word of a texel, the bits that a colour mask lets through. Missing channels are always rewritten. */
export function writeMaskOf({ encoding, channels }: PlaneFormat, mask: ColorMask): number[] {
  const [r, g, b, a] = mask.map((on, i) => (on || !channels[i] ? -1 : 0));
  switch (encoding) {
    case 'bytes':
      return [(r & 0xff) | (g & 0xff00) | (b & 0xff0000) | (a << 24)];
    case 'linear15':
      return [(r & 0xffff) | (g << 16), (b & 0xffff) | (a << 16)];
    case 'word':
      return [r];
    case 'words':
      return [r, g, b, a];
  }
}

export const SRGB_TO_LINEAR_15 = Uint16Array.from({ length: 256 }, (_, byte) =>
  Math.round(UNIT_15 * srgbToLinear(byte / 255)),
);
