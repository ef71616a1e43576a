import type { Channel } from '../../../formats/pixel-formats.ts';
import type { Comparison } from '../../../frame/state.ts';
import { canonical, clamp, flipSign, pow, roundSmall, roundToSmallFloat, signOf } from '../../../wasm/maths.ts';
import { F4, I4 } from '../../../wasm/vectors.ts';
import { UNIT_15, type Encoding, type PlaneFormat } from '../memory/plane-format.ts';
import { SRGB_TABLE } from '../memory/records.ts';

/* Between the words of four texels and their four channels. A channel is the bits of a float, or an integer. */

export function opaqueBlack(integer: boolean): I4[] {
  return [I4.of(0), I4.of(0), I4.of(0), integer ? I4.of(1) : F4.of(1).bits()];
}

export function fromUnit15(value: I4): I4 {
  return value
    .toFloat()
    .mul(1 / UNIT_15)
    .bits();
}

export function decodeTexels({ encoding, integer }: { encoding: Encoding; integer: boolean }, words: I4[]): I4[] {
  switch (encoding) {
    case 'bytes': {
      const [word] = words;
      const bytes = [word.and(0xff), word.shrU(8).and(0xff), word.shrU(16).and(0xff), word.shrU(24)];
      return bytes.map((byte) =>
        byte
          .toFloat()
          .mul(1 / 255)
          .bits(),
      );
    }
    case 'linear15':
      return words.flatMap((word) => [word.and(0xffff), word.shrU(16)]).map(fromUnit15);
    case 'word':
      return [words[0], ...opaqueBlack(integer).slice(1)];
    case 'words':
      return words;
  }
}

export function encodeTexels(format: PlaneFormat, color: readonly I4[]): I4[] {
  const source = (i: number): I4 => color[format.channels[i]?.name === 'luminance' ? 0 : i];
  const each = (defaults: I4[], encode: (value: I4, channel: Channel) => I4): I4[] =>
    defaults.map((absent, i) => {
      const channel = format.channels[i];
      return channel ? encode(source(i), channel) : absent;
    });
  const withAlpha = (one: number): I4[] => [0, 0, 0, one].map((value) => I4.of(value));

  switch (format.encoding) {
    case 'bytes':
      return [
        each(withAlpha(255), (value) => toByte(value.asFloat())).reduce((word, byte, i) => word.or(byte.shl(8 * i))),
      ];
    case 'linear15': {
      const [r, g, b, a] = each(withAlpha(UNIT_15), (value, { name }) =>
        name === 'a' ? toByte(value.asFloat()).shl(7) : throughSrgb(value.asFloat()),
      );
      return [r.or(g.shl(16)), b.or(a.shl(16))];
    }
    default: {
      const words = each(opaqueBlack(format.integer).slice(0, format.words), quantise);
      return format.channels[0]?.kind === 'mantissa' ? [...shareExponent(words.slice(0, 3)), words[3]] : words;
    }
  }
}

/** Drivers pack a clear colour themselves, and so round small floats to the nearest, which drawing does not. */
export function encodeClear(format: PlaneFormat, color: readonly I4[]): I4[] {
  const rounded = color.map((value, i) => {
    const channel = format.channels[i];
    if (channel?.kind !== 'ufloat') return value;
    const magnitude = value.asFloat().max(0).abs();
    return magnitude
      .lt(64512)
      .select(roundToSmallFloat(magnitude, channel.bits - 5), magnitude)
      .bits();
  });
  return encodeTexels(format, rounded);
}

/** Rounds each channel to steps of the size that gives the largest nine bits. */
function shareExponent(channels: I4[]): I4[] {
  // Positive floats order as their bits do. Half a step is added first, since rounding up may carry.
  const largest = channels.reduce((a, b) => a.max(b)).add(1 << 14);
  const step = largest
    .shrU(23)
    .max(127 - 16)
    .sub(8)
    .shl(23)
    .asFloat();
  return channels.map((value) => value.asFloat().div(step).add(0.5).floor().mul(step).bits());
}

function toByte(value: F4): I4 {
  return roundSmall(clamp(value, 0, 1).mul(255));
}

function throughSrgb(value: F4): I4 {
  const linear = clamp(value, 0, 1);
  const encoded = linear.lt(0.0031308).select(
    linear.mul(12.92),
    pow(linear, 1 / 2.4)
      .mul(1.055)
      .sub(0.055),
  );
  return I4.gather(toByte(encoded).shl(2).lanes(), SRGB_TABLE);
}

/** A float's 24 bits of precision already are those of a 24-bit depth buffer. */
export function quantise(value: I4, { name, kind, bits }: Channel): I4 {
  const real = value.asFloat();
  const steps = (low: number, top: number): I4 => clamp(real, low, 1).mul(top).roundEven().div(top).bits();
  if (name === 'depth' && bits > 16) return clamp(real, 0, 1).bits();
  switch (kind) {
    case 'unorm':
      return steps(0, 2 ** bits - 1);
    case 'snorm':
      return steps(-1, 2 ** (bits - 1) - 1);
    case 'uint':
      return bits === 32 ? value : value.minU(2 ** bits - 1);
    case 'sint':
      return bits === 32 ? value : value.max(-(2 ** (bits - 1))).min(2 ** (bits - 1) - 1);
    case 'float':
      return canonical(bits === 32 ? real : flipSign(roundToSmallFloat(real.abs(), 10), signOf(real))).bits();
    case 'ufloat':
      return canonical(truncateToSmallFloat(real.max(0).abs(), bits - 5)).bits();
    case 'mantissa':
      return clamp(real, 0, 65408).bits();
  }
}

/** The specification leaves the rounding open. This is SwiftShader's: to the nearest half float, then towards zero. */
function truncateToSmallFloat(magnitude: F4, mantissaBits: number): F4 {
  const finite = roundToSmallFloat(magnitude.min(65504), 10);
  const step = finite
    .bits()
    .shrU(23)
    .max(127 - 14)
    .sub(mantissaBits)
    .shl(23)
    .asFloat();
  return magnitude.lt(Infinity).select(finite.div(step).floor().mul(step), magnitude);
}

export function compare(comparison: Comparison, a: F4, b: F4): I4 {
  switch (comparison) {
    case 'never':
      return I4.of(0);
    case 'always':
      return I4.of(-1);
    case 'less':
      return a.lt(b);
    case 'lessEqual':
      return a.le(b);
    case 'equal':
      return a.eq(b);
    case 'notEqual':
      return a.ne(b);
    case 'greater':
      return a.gt(b);
    case 'greaterEqual':
      return a.ge(b);
  }
}
