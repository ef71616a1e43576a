import { bitsAt, field } from './block.ts';

/* ASTC stores a number as some low bits under a digit of base 3 or 5, and packs several digits together. */

export interface Range {
  /** 1 when there are only bits. */
  readonly base: 1 | 3 | 5;
  readonly bits: number;
  /** By the number as stored: a weight out of 64, or a byte of a colour. */
  readonly values: Uint8Array;
}

function unpackTrits(packed: number): number[] {
  const topBoth = field(packed, 2, 3) === 7;
  const rest = topBoth ? (field(packed, 5, 3) << 2) | (packed & 3) : packed & 31;
  const [pair, last] = [field(packed, 5, 2), field(packed, 7)];
  const upper = topBoth ? [2, 2] : pair === 3 ? [last, 2] : [pair, last];
  const [low, middle, top] = [rest & 3, field(rest, 2, 2), field(rest, 4)];
  if (low === 3) return [Math.min(middle, 2), top, 2, ...upper];
  return [low, ...(middle === 3 ? [2, 2] : [middle, top]), ...upper];
}

function unpackQuints(packed: number): number[] {
  const [escaped, middle, top] = [field(packed, 1, 2) === 3, field(packed, 3, 2), field(packed, 5, 2)];
  if (escaped && top === 0) return [4, 4, packed & 1 ? 4 : middle];
  const low = escaped ? ((top ^ 3) << 1) | (packed & 1) : packed & 7;
  return [...(low === 5 ? [middle, 4] : [low, middle]), escaped ? 4 : top];
}

/** `shares` are the bits of the packed digits that follow each number. `digits` has three bits for each. */
function packing(shares: number[], unpack: (packed: number) => number[]) {
  const digits = new Uint16Array(256).map((_, packed) => unpack(packed).reduce((all, d, i) => all | (d << (3 * i)), 0));
  return { shares, digits };
}

const TRITS = packing([2, 2, 1, 2, 1], unpackTrits);
const QUINTS = packing([3, 2, 2], unpackQuints);

export function sequenceBits({ base, bits }: Range, count: number): number {
  return count * bits + (base === 1 ? 0 : Math.ceil(base === 3 ? (8 * count) / 5 : (7 * count) / 3));
}

/** Reads `count` numbers, and gives their values. */
export function readSequence(block: Int32Array, at: number, range: Range, count: number, out: Int32Array): void {
  const { base, bits, values } = range;
  if (base === 1) {
    for (let i = 0; i < count; i++, at += bits) out[i] = values[bitsAt(block, at, bits)];
    return;
  }
  const { shares, digits } = base === 3 ? TRITS : QUINTS;
  for (let first = 0; first < count; first += shares.length) {
    const length = Math.min(shares.length, count - first);
    let packed = 0;
    for (let i = 0, filled = 0; i < length; filled += shares[i++]) {
      const stored = bitsAt(block, at, bits + shares[i]);
      at += bits + shares[i];
      out[first + i] = field(stored, 0, bits);
      packed |= (stored >> bits) << filled;
    }
    for (let i = 0; i < length; i++)
      out[first + i] = values[(field(digits[packed], 3 * i, 3) << bits) | out[first + i]];
  }
}

/** The range's size, and for one with a digit: that digit's worth, and where the bits `a`, `b`, … are spread. */
type Scaling = [size: number, worth?: number, spread?: string];

function rangeOf([size, worth, spread = '']: Scaling, width: number): Range {
  const base = size % 3 === 0 ? 3 : size % 5 === 0 ? 5 : 1;
  const bits = Math.log2(size / base);
  const values = new Uint8Array(size).map((_, stored) => {
    if (bits === 0) return Math.round((stored * 63) / (size - 1));
    if (!worth) return parseInt(stored.toString(2).padStart(bits, '0').repeat(width).slice(0, width), 2);
    const bitOf = (letter: string) => (letter === '0' ? 0 : field(stored, 'abcdef'.indexOf(letter)));
    const scaled = (stored >> bits) * worth + Array.from(spread).reduce((sum, letter) => 2 * sum + bitOf(letter), 0);
    // The lowest bit mirrors the value into the upper half.
    return stored & 1 ? (1 << width) - 1 - (scaled >> 2) : scaled >> 2;
  });
  return { base, bits, values };
}

// prettier-ignore
const WEIGHT_SCALINGS: Scaling[] = [
  [2], [3], [4], [5], [6, 50], [8], [10, 28], [12, 23, 'b000b0b'], [16], [20, 13, 'b0000b0'], [24, 11, 'cb000cb'], [32],
];

// prettier-ignore
const COLOR_SCALINGS: Scaling[] = [
  [6, 204], [8], [10, 113], [12, 93, 'b000b0bb0'], [16], [20, 54, 'b0000bb00'], [24, 44, 'cb000cbcb'], [32],
  [40, 26, 'cb0000cbc'], [48, 22, 'dcb000dcb'], [64], [80, 13, 'dcb0000dc'], [96, 11, 'edcb000ed'], [128],
  [160, 6, 'edcb0000e'], [192, 5, 'fedcb000f'], [256],
];

export const WEIGHT_RANGES = WEIGHT_SCALINGS.map((scaling): Range => {
  const range = rangeOf(scaling, 6);
  return { ...range, values: range.values.map((weight) => (weight > 32 ? weight + 1 : weight)) };
});

const COLOR_RANGES = COLOR_SCALINGS.map((scaling) => rangeOf(scaling, 8));

/** The widest range in which `count` numbers fit in `bits`. */
export function colorRange(count: number, bits: number): Range | undefined {
  for (let i = COLOR_RANGES.length - 1; i >= 0; i--) {
    if (sequenceBits(COLOR_RANGES[i], count) <= bits) return COLOR_RANGES[i];
  }
  return undefined;
}
