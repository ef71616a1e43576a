const float = new Float32Array(1);
const word = new Uint32Array(float.buffer);

export function floatToBits(value: number): number {
  float[0] = value;
  return word[0];
}

export function bitsToFloat(bits: number): number {
  word[0] = bits;
  return float[0];
}

/** A float with no sign, five bits of exponent and `mantissaBits` below them. */
export function decodeSmallFloat(bits: number, mantissaBits: number): number {
  const exponent = bits >>> mantissaBits;
  const fraction = (bits & ((1 << mantissaBits) - 1)) / (1 << mantissaBits);
  if (exponent === 31) return fraction === 0 ? Infinity : NaN;
  return exponent === 0 ? fraction / (1 << 14) : ((1 + fraction) * (1 << exponent)) / (1 << 15);
}

/** Rounds to the nearest value, ties to even. Negative values give zero, and ones too large give infinity. */
export function encodeSmallFloat(value: number, mantissaBits: number): number {
  const infinity = 31 << mantissaBits;
  if (Number.isNaN(value)) return infinity | (1 << (mantissaBits - 1));
  if (value <= 0) return 0;
  if (value >= 65536) return infinity;
  const exponent = Math.max((floatToBits(value) >>> 23) - 127 + 15, 1);
  const steps = (value * (1 << (15 + mantissaBits))) / (1 << exponent);
  const nearest = Math.round(steps);
  // `steps` includes the leading one, which carries into the exponent; so does rounding up past the largest mantissa.
  return ((exponent - 1) << mantissaBits) + (nearest - steps === 0.5 ? nearest & ~1 : nearest);
}

export function halfToFloat(bits: number): number {
  const magnitude = decodeSmallFloat(bits & 0x7fff, 10);
  return bits & 0x8000 ? -magnitude : magnitude;
}

export function floatToHalf(value: number): number {
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  return sign | encodeSmallFloat(Math.abs(value), 10);
}

/** Three 9-bit mantissas under one 5-bit exponent. */
export function decodeSharedExponent(bits: number): [number, number, number] {
  const scale = 2 ** ((bits >>> 27) - 24);
  return [(bits & 511) * scale, ((bits >>> 9) & 511) * scale, ((bits >>> 18) & 511) * scale];
}

export function encodeSharedExponent(color: ArrayLike<number>): number {
  const [r, g, b] = [0, 1, 2].map((i) => Math.min(Math.max(color[i] || 0, 0), 511 * 2 ** 7));
  const largest = Math.max(r, g, b);
  let exponent = Math.max(Math.floor(Math.log2(largest)), -16) + 16;
  if (Math.round(largest / 2 ** (exponent - 24)) === 512) exponent++;
  const mantissa = (value: number) => Math.round(value / 2 ** (exponent - 24));
  return (mantissa(r) | (mantissa(g) << 9) | (mantissa(b) << 18) | (exponent << 27)) >>> 0;
}
