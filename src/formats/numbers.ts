import { bitsToFloat, decodeSmallFloat, encodeSmallFloat, floatToBits, floatToHalf, halfToFloat } from './floats.ts';

/** How one field of bits stands for a number, in a pixel or a vertex. */
export type NumberKind = 'unorm' | 'snorm' | 'uint' | 'sint' | 'float' | 'ufloat';

export function numberDecoder(kind: NumberKind, bits: number): (raw: number) => number {
  const unused = 32 - bits;
  const unsignedMax = 2 ** bits - 1;
  const signedMax = 2 ** (bits - 1) - 1;
  switch (kind) {
    case 'unorm':
      return (raw) => raw / unsignedMax;
    case 'snorm':
      return (raw) => Math.max(((raw << unused) >> unused) / signedMax, -1);
    case 'uint':
      return (raw) => raw;
    case 'sint':
      return (raw) => (raw << unused) >> unused;
    case 'float':
      return bits === 16 ? halfToFloat : bitsToFloat;
    case 'ufloat':
      return (raw) => decodeSmallFloat(raw, bits - 5);
  }
}

/** Values out of range are clamped, and NaN becomes 0 where it cannot be stored. */
export function numberEncoder(kind: NumberKind, bits: number): (value: number) => number {
  const unsignedMax = 2 ** bits - 1;
  const signedMax = 2 ** (bits - 1) - 1;
  const whole = (value: number, min: number, max: number) =>
    (Math.round(Math.min(Math.max(value, min), max)) & unsignedMax) >>> 0;
  switch (kind) {
    case 'unorm':
      return (value) => whole(value * unsignedMax, 0, unsignedMax);
    case 'snorm':
      return (value) => whole(value * signedMax, -signedMax, signedMax);
    case 'uint':
      return (value) => whole(value, 0, unsignedMax);
    case 'sint':
      return (value) => whole(value, -signedMax - 1, signedMax);
    case 'float':
      return bits === 16 ? floatToHalf : floatToBits;
    case 'ufloat': {
      const largest = decodeSmallFloat((31 << (bits - 5)) - 1, bits - 5);
      return (value) => encodeSmallFloat(value === Infinity ? value : Math.min(value, largest), bits - 5);
    }
  }
}
