export type ChannelName = 'r' | 'g' | 'b' | 'a' | 'luminance' | 'depth' | 'stencil';

/** `ufloat` is the signless float of 10 or 11 bits; `mantissa` is scaled by a 5-bit exponent in the top of the pixel. */
export type ChannelKind = 'unorm' | 'snorm' | 'uint' | 'sint' | 'float' | 'ufloat' | 'mantissa';

export interface Channel {
  readonly name: ChannelName;
  readonly kind: ChannelKind;
  readonly bits: number;
  /** Position of the lowest bit within the little-endian pixel. */
  readonly shift: number;
}

export interface PixelFormat {
  readonly bytes: number;
  readonly channels: readonly Channel[];
  /** Red, green and blue are stored with the sRGB transfer curve. */
  readonly srgb: boolean;
}

const NAMES = { r: 'r', g: 'g', b: 'b', a: 'a', l: 'luminance', d: 'depth', s: 'stencil' } as const;

/** Channels are listed from the lowest bit up. */
function layout(
  order: string,
  kind: ChannelKind | ChannelKind[],
  bits: number | number[],
  bytes?: number,
): PixelFormat {
  let end = 0;
  const channels = Array.from(order, (letter, i): Channel => {
    const width = typeof bits === 'number' ? bits : bits[i];
    end += width;
    const name = NAMES[letter as keyof typeof NAMES];
    return { name, kind: typeof kind === 'string' ? kind : kind[i], bits: width, shift: end - width };
  });
  return { bytes: bytes ?? end / 8, channels, srgb: false };
}

function family<Suffix extends string>(suffix: Suffix, kind: ChannelKind, bits: number) {
  const entries = ['r', 'rg', 'rgb', 'rgba'].map((order) => [order + suffix, layout(order, kind, bits)]);
  return Object.fromEntries(entries) as Record<`${'r' | 'rg' | 'rgb' | 'rgba'}${Suffix}`, PixelFormat>;
}

function luminanceFamily<Suffix extends string>(suffix: Suffix, kind: ChannelKind, bits: number) {
  const entries = ['l', 'a', 'la'].map((order) => [order + suffix, layout(order, kind, bits)]);
  return Object.fromEntries(entries) as Record<`${'l' | 'a' | 'la'}${Suffix}`, PixelFormat>;
}

export const PIXEL_FORMATS = {
  ...family('8', 'unorm', 8),
  ...family('8_snorm', 'snorm', 8),
  ...family('8ui', 'uint', 8),
  ...family('8i', 'sint', 8),
  ...family('16', 'unorm', 16),
  ...family('16_snorm', 'snorm', 16),
  ...family('16ui', 'uint', 16),
  ...family('16i', 'sint', 16),
  ...family('16f', 'float', 16),
  ...family('32ui', 'uint', 32),
  ...family('32i', 'sint', 32),
  ...family('32f', 'float', 32),
  ...luminanceFamily('8', 'unorm', 8),
  ...luminanceFamily('16f', 'float', 16),
  ...luminanceFamily('32f', 'float', 32),
  srgb8: { ...layout('rgb', 'unorm', 8), srgb: true },
  srgb8_alpha8: { ...layout('rgba', 'unorm', 8), srgb: true },
  rgb565: layout('bgr', 'unorm', [5, 6, 5]),
  rgba4: layout('abgr', 'unorm', 4),
  rgb5_a1: layout('abgr', 'unorm', [1, 5, 5, 5]),
  rgb10_a2: layout('rgba', 'unorm', [10, 10, 10, 2]),
  rgb10_a2ui: layout('rgba', 'uint', [10, 10, 10, 2]),
  r11f_g11f_b10f: layout('rgb', 'ufloat', [11, 11, 10]),
  rgb9_e5: layout('rgb', 'mantissa', 9, 4),
  depth16: layout('d', 'unorm', 16),
  depth24: layout('d', 'unorm', 24, 4),
  depth32f: layout('d', 'float', 32),
  depth24_stencil8: layout('sd', ['uint', 'unorm'], [8, 24]),
  depth32f_stencil8: layout('ds', ['float', 'uint'], [32, 8], 8),
  stencil8: layout('s', 'uint', 8),
} satisfies Record<string, PixelFormat>;

export type PixelFormatName = keyof typeof PIXEL_FORMATS;

/** The part of a pixel that one attachment point or one read deals with. */
export type Aspect = 'color' | 'depth' | 'stencil';

export function channelOf(format: PixelFormatName, name: ChannelName): Channel | undefined {
  return PIXEL_FORMATS[format].channels.find((channel) => channel.name === name);
}

export function aspectsOf(format: PixelFormatName): Aspect[] {
  const aspects = (['depth', 'stencil'] as const).filter((name) => channelOf(format, name));
  return aspects.length > 0 ? aspects : ['color'];
}

export function isIntegerFormat(format: PixelFormatName): boolean {
  return PIXEL_FORMATS[format].channels.every(({ kind }) => kind === 'uint' || kind === 'sint');
}

/** One rectangle of tightly packed pixels. Row 0 is y = 0, which is the bottom of a picture as shown. */
export interface Pixels {
  readonly format: PixelFormatName;
  readonly width: number;
  readonly height: number;
  readonly bytes: Uint8Array;
}
