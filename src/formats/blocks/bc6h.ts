import { bitsAt, signExtend, type BlockDecoder } from './block.ts';
import { ANCHORS, SUBSETS, WEIGHTS, interpolate } from './bptc.ts';

/** By mode: where the bits after the mode's own go. `g2:0-3` is bits 0 to 3 of the green of endpoint 2. */
const LAYOUTS: Record<number, string> = {
  0: `g2:4 b2:4 b3:4 r0:0-9 g0:0-9 b0:0-9 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3
    b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3`,
  1: `g2:5 g3:4 g3:5 r0:0-6 b3:0 b3:1 b2:4 g0:0-6 b2:5 b3:2 g2:4 b0:0-6 b3:3
    b3:5 b3:4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5`,
  2: `r0:0-9 g0:0-9 b0:0-9 r1:0-4 r0:10 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-3
    b0:10 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3`,
  6: `r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 g3:4 g2:0-3 g1:0-4 g0:10 g3:0-3 b1:0-3
    b0:10 b3:1 b2:0-3 r2:0-3 b3:0 b3:2 r3:0-3 g2:4 b3:3`,
  10: `r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 b2:4 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3
    b1:0-4 b0:10 b2:0-3 r2:0-3 b3:1 b3:2 r3:0-3 b3:4 b3:3`,
  14: `r0:0-8 b2:4 g0:0-8 g2:4 b0:0-8 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3
    b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3`,
  18: `r0:0-7 g3:4 b2:4 g0:0-7 b3:2 g2:4 b0:0-7 b3:3 b3:4 r1:0-5 g2:0-3 g1:0-4
    b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-5 r3:0-5`,
  22: `r0:0-7 b3:0 b2:4 g0:0-7 g2:5 g2:4 b0:0-7 g3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-5
    g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3`,
  26: `r0:0-7 b3:1 b2:4 g0:0-7 b2:5 g2:4 b0:0-7 b3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4
    b3:0 g3:0-3 b1:0-5 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3`,
  30: `r0:0-5 g3:4 b3:0 b3:1 b2:4 g0:0-5 g2:5 b2:5 b3:2 g2:4 b0:0-5 g3:5 b3:3
    b3:5 b3:4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5`,
  3: `r0:0-9 g0:0-9 b0:0-9 r1:0-9 g1:0-9 b1:0-9`,
  7: `r0:0-9 g0:0-9 b0:0-9 r1:0-8 r0:10 g1:0-8 g0:10 b1:0-8 b0:10`,
  11: `r0:0-9 g0:0-9 b0:0-9 r1:0-7 r0:11-10 g1:0-7 g0:11-10 b1:0-7 b0:11-10`,
  15: `r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:15-10 g1:0-3 g0:15-10 b1:0-3 b0:15-10`,
};

interface Mode {
  /** For each bit of the block: 16 × (3 × endpoint + channel) + its place in that value. */
  readonly places: Uint8Array;
  /** The bits of each value. An endpoint with fewer than the first is a difference from it. */
  readonly sizes: Uint8Array;
  readonly subsets: number;
}

function parseMode(layout: string): Mode {
  const places: number[] = [];
  const sizes = new Uint8Array(12);
  for (const [, channel, endpoint, from, to = from] of layout.matchAll(/([rgb])(\d):(\d+)(?:-(\d+))?/g)) {
    const value = 3 * Number(endpoint) + 'rgb'.indexOf(channel);
    const run = Number(to) - Number(from);
    for (let i = 0; i <= Math.abs(run); i++) places.push(16 * value + Number(from) + i * Math.sign(run));
    sizes[value] += Math.abs(run) + 1;
  }
  return { places: Uint8Array.from(places), sizes, subsets: sizes[6] > 0 ? 2 : 1 };
}

const MODES = Array.from({ length: 32 }, (_, mode) => (mode in LAYOUTS ? parseMode(LAYOUTS[mode]) : undefined));
const HALF_ONE = 0x3c00;
const ends = new Int32Array(12);

/** Decodes to `rgba16f`. Interpolation is of a half's bits, and so roughly logarithmic. */
export function bc6h(signed: boolean): BlockDecoder {
  return (block, texels) => {
    const modeBits = block[0] & 2 ? 5 : 2;
    const mode = MODES[bitsAt(block, 0, modeBits)];
    if (!mode) {
      for (let i = 0; i < 32; i++) texels[i] = i & 1 ? HALF_ONE << 16 : 0;
      return;
    }
    readEndpoints(block, modeBits, mode, signed);
    const paired = mode.subsets === 2;
    const partition = paired ? bitsAt(block, 77, 5) : 0;
    const subsets = SUBSETS[mode.subsets - 1][partition];
    const anchors = ANCHORS[mode.subsets - 1][partition];
    const indexBits = paired ? 3 : 4;
    for (let i = 0, at = paired ? 82 : 65; i < 16; i++) {
      const bits = indexBits - ((anchors >> i) & 1);
      const weight = WEIGHTS[indexBits][bitsAt(block, at, bits)];
      const first = 6 * ((subsets >> (2 * i)) & 3);
      at += bits;
      texels[2 * i] = halfAt(first, weight, signed) | (halfAt(first + 1, weight, signed) << 16);
      texels[2 * i + 1] = halfAt(first + 2, weight, signed) | (HALF_ONE << 16);
    }
  };
}

function readEndpoints(block: Int32Array, start: number, { places, sizes, subsets }: Mode, signed: boolean): void {
  for (let i = 0; i < 12; i++) ends[i] = 0;
  for (let i = 0, at = start; i < places.length; i++, at++) {
    ends[places[i] >> 4] |= ((block[at >> 5] >> (at & 31)) & 1) << (places[i] & 15);
  }
  const bits = sizes[0];
  // The first endpoint goes last, since the others need it as it is stored.
  for (let i = 6 * subsets - 1; i >= 0; i--) {
    const value = sizes[i] < bits ? (ends[i % 3] + signExtend(ends[i], sizes[i])) & ((1 << bits) - 1) : ends[i];
    const number = signed ? signExtend(value, bits) : value;
    ends[i] = signed ? Math.sign(number) * widen(Math.abs(number), bits - 1, 15) : widen(number, bits, 16);
  }
}

/** To the middle of the value's step, except that both ends of the range are kept. */
function widen(value: number, bits: number, wanted: number): number {
  if (bits >= wanted || value === 0) return value;
  return value >= (1 << bits) - 1 ? (1 << wanted) - 1 : ((2 * value + 1) << (wanted - 1)) >> bits;
}

/** Scaling by 31/32 keeps the exponent below that of infinity. */
function halfAt(first: number, weight: number, signed: boolean): number {
  const value = interpolate(ends[first], ends[first + 3], weight);
  if (!signed) return (value * 31) >> 6;
  return value < 0 ? 0x8000 | ((-value * 31) >> 5) : (value * 31) >> 5;
}
