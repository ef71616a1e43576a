/**
 * Decodes one block. `block` holds its little-endian words, and then a spare one. `texels` gets a word for each texel,
 * or two for one of eight bytes, row after row.
 */
export type BlockDecoder = (block: Int32Array, texels: Int32Array) => void;

export const OPAQUE = 255 << 24;

/** Up to 30 bits. */
export function bitsAt(block: Int32Array, start: number, count: number): number {
  const shift = start & 31;
  const word = start >> 5;
  return ((block[word] >>> shift) | ((block[word + 1] << 1) << (31 - shift))) & ((1 << count) - 1);
}

export function signExtend(value: number, bits: number): number {
  return (value << (32 - bits)) >> (32 - bits);
}

/** Repeats the bits of a value of at least four, to make a byte. */
export function toByte(value: number, bits: number): number {
  return (value << (8 - bits)) | (value >> (2 * bits - 8));
}

export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

/** Clamps each channel to a byte. */
export function rgba(r: number, g: number, b: number, a = 255): number {
  return clamp(r, 0, 255) | (clamp(g, 0, 255) << 8) | (clamp(b, 0, 255) << 16) | (clamp(a, 0, 255) << 24);
}

export function field(word: number, lowest: number, bits = 1): number {
  return (word >> lowest) & ((1 << bits) - 1);
}

export function swapBytes(word: number): number {
  return (word << 24) | ((word & 0xff00) << 8) | ((word >> 8) & 0xff00) | (word >>> 24);
}
