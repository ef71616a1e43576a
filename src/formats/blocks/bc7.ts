import { bitsAt, toByte, type BlockDecoder } from './block.ts';
import { ANCHORS, SUBSETS, WEIGHTS, interpolate } from './bptc.ts';

/** But for `subsets`, each is a number of bits. A low bit is common to an endpoint's channels, or a subset's. */
const MODES = [
  [3, 4, 0, 0, 4, 0, 6, 3, 0],
  [2, 6, 0, 0, 6, 0, 2, 3, 0],
  [3, 6, 0, 0, 5, 0, 0, 2, 0],
  [2, 6, 0, 0, 7, 0, 4, 2, 0],
  [1, 0, 2, 1, 5, 6, 0, 2, 3],
  [1, 0, 2, 0, 7, 8, 0, 2, 2],
  [1, 0, 0, 0, 7, 7, 2, 4, 0],
  [2, 6, 0, 0, 5, 5, 4, 2, 0],
].map(([subsets, partition, rotation, swap, color, alpha, low, index, secondIndex]) => ({
  subsets,
  bits: { partition, rotation, swap, color, alpha, low, index, secondIndex },
}));

/** By 4 × endpoint + channel. */
const ends = new Int32Array(24);
const firstWeights = new Uint8Array(16);
const secondWeights = new Uint8Array(16);

export const bc7: BlockDecoder = (block, texels) => {
  // The mode is the number of zeros below the first one.
  let at = 32 - Math.clz32(block[0] & -block[0]);
  if (at < 1 || at > MODES.length) return void texels.fill(0);
  const mode = MODES[at - 1];
  const { bits } = mode;
  const partition = bitsAt(block, at, bits.partition);
  const rotation = bitsAt(block, (at += bits.partition), bits.rotation);
  const swapped = bitsAt(block, (at += bits.rotation), bits.swap) === 1;
  at = readEndpoints(block, at + bits.swap, mode);

  const anchors = ANCHORS[mode.subsets - 1][partition];
  at = readWeights(block, at, bits.index, anchors, firstWeights);
  if (bits.secondIndex > 0) readWeights(block, at, bits.secondIndex, anchors, secondWeights);
  const colorWeights = swapped ? secondWeights : firstWeights;
  const alphaWeights = swapped || bits.secondIndex === 0 ? firstWeights : secondWeights;
  const subsets = SUBSETS[mode.subsets - 1][partition];
  // A rotation swaps alpha with one of the other channels.
  const alphaShift = 8 * ((rotation + 3) & 3);
  const redShift = rotation === 1 ? 24 : 0;
  const greenShift = rotation === 2 ? 24 : 8;
  const blueShift = rotation === 3 ? 24 : 16;
  for (let i = 0; i < 16; i++) {
    const first = 8 * ((subsets >> (2 * i)) & 3);
    const weight = colorWeights[i];
    texels[i] =
      (interpolate(ends[first], ends[first + 4], weight) << redShift) |
      (interpolate(ends[first + 1], ends[first + 5], weight) << greenShift) |
      (interpolate(ends[first + 2], ends[first + 6], weight) << blueShift) |
      (interpolate(ends[first + 3], ends[first + 7], alphaWeights[i]) << alphaShift);
  }
};

/** Returns the position after them. */
function readEndpoints(block: Int32Array, at: number, { subsets, bits }: (typeof MODES)[number]): number {
  const count = 2 * subsets;
  const lowStart = at + count * (3 * bits.color + bits.alpha);
  const extra = Math.min(bits.low, 1);
  for (let channel = 0; channel < 4; channel++) {
    const size = channel < 3 ? bits.color : bits.alpha;
    for (let end = 0; end < count; end++, at += size) {
      const low = bitsAt(block, lowStart + (bits.low < count ? end >> 1 : end), extra);
      ends[4 * end + channel] = size === 0 ? 255 : toByte((bitsAt(block, at, size) << extra) | low, size + extra);
    }
  }
  return lowStart + bits.low;
}

function readWeights(block: Int32Array, at: number, indexBits: number, anchors: number, weights: Uint8Array): number {
  const table = WEIGHTS[indexBits];
  for (let i = 0; i < 16; i++) {
    const bits = indexBits - ((anchors >> i) & 1);
    weights[i] = table[bitsAt(block, at, bits)];
    at += bits;
  }
  return at;
}
