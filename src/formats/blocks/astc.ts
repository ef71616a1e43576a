import { ERROR_COLOR, decodeEndpoints, endpointValues } from './astc-endpoints.ts';
import { Footprint, type WeightGrid } from './astc-footprint.ts';
import { colorRange, readSequence } from './astc-integers.ts';
import { bitsAt, rgba, swapBytes, type BlockDecoder } from './block.ts';

const ONE_COLOR = 0x1fc;
const MOST_VALUES = 18;

const modes = new Uint8Array(4);
const values = new Int32Array(MOST_VALUES);
const ends = new Int32Array(8);
const reversed = new Int32Array(5);
/** With room for the points past the grid's edge, which count for nothing. */
const gridWeights = new Int32Array(96);
const firstWeights = new Uint8Array(144);
const secondWeights = new Uint8Array(144);

/** The LDR profile, decoded to the nearest of eight bits a channel. */
export function astc(width: number, height: number): BlockDecoder {
  let footprint: Footprint | undefined;
  return (block, texels) => {
    if ((block[0] & 0x1ff) === ONE_COLOR) return void texels.fill(oneColor(block));
    footprint ??= new Footprint(width, height);
    const grid = footprint.grid(block[0] & 0x7ff);
    const partitions = bitsAt(block, 11, 2) + 1;
    const end = grid ? readEndpoints(block, grid, partitions) : -1;
    if (!grid || end < 0) return void texels.fill(ERROR_COLOR);

    for (let i = 0; i < 4; i++) reversed[i] = reverseBits(block[3 - i]);
    readSequence(reversed, 0, grid.range, grid.count, gridWeights);
    infill(grid, 0, firstWeights);
    if (grid.planes > 1) infill(grid, 1, secondWeights);
    const apart = grid.planes > 1 ? 255 << (8 * bitsAt(block, end, 2)) : 0;
    const pattern = footprint.pattern(partitions, partitions > 1 ? bitsAt(block, 13, 10) : 0);
    for (let i = 0; i < pattern.length; i++) {
      const first = ends[2 * pattern[i]];
      const second = ends[2 * pattern[i] + 1];
      const color = mix(first, second, firstWeights[i]);
      texels[i] = apart === 0 ? color : (color & ~apart) | (mix(first, second, secondWeights[i]) & apart);
    }
  };
}

/** Such a block also says how far its colour extends, and must make sense in that. */
function oneColor(block: Int32Array): number {
  const unbounded = block[0] >> 12 === -1 && block[1] === -1;
  const ordered = bitsAt(block, 12, 13) < bitsAt(block, 25, 13) && bitsAt(block, 38, 13) < bitsAt(block, 51, 13);
  // Bit 9 makes the colour HDR, and the two above it must be set.
  if (bitsAt(block, 9, 3) !== 6 || !(unbounded || ordered)) return ERROR_COLOR;
  return rgba(bitsAt(block, 72, 8), bitsAt(block, 88, 8), bitsAt(block, 104, 8), bitsAt(block, 120, 8));
}

/** Returns where the room for them ends, or -1 if the block is illegal. */
function readEndpoints(block: Int32Array, grid: WeightGrid, partitions: number): number {
  if (partitions === 4 && grid.planes > 1) return -1;
  let end = 128 - grid.bits;
  const lowestClass = partitions > 1 ? bitsAt(block, 23, 2) - 1 : -1;
  if (lowestClass < 0) modes.fill(bitsAt(block, partitions > 1 ? 25 : 13, 4));
  else {
    // A bit of class for each partition, then two of mode for each, running on below the weights.
    const extra = 3 * partitions - 4;
    const bits = bitsAt(block, 25, 4) | (bitsAt(block, (end -= extra), extra) << 4);
    for (let p = 0; p < partitions; p++) {
      modes[p] = 4 * (lowestClass + ((bits >> p) & 1)) + ((bits >> (partitions + 2 * p)) & 3);
    }
  }
  if (grid.planes > 1) end -= 2;

  let count = 0;
  for (let p = 0; p < partitions; p++) count += endpointValues(modes[p]);
  const start = partitions > 1 ? 29 : 17;
  const range = count <= MOST_VALUES && colorRange(count, end - start);
  if (!range) return -1;
  readSequence(block, start, range, count, values);
  for (let p = 0, from = 0; p < partitions; from += endpointValues(modes[p++])) {
    decodeEndpoints(modes[p], values, from, ends, 2 * p);
  }
  return end;
}

function infill({ width, planes, infill: table }: WeightGrid, plane: number, weights: Uint8Array): void {
  const row = width * planes;
  for (let i = 0, at = 0; at < table.length; i++, at += 5) {
    const point = table[at] * planes + plane;
    const near = gridWeights[point] * table[at + 1] + gridWeights[point + planes] * table[at + 2];
    const far = gridWeights[point + row] * table[at + 3] + gridWeights[point + row + planes] * table[at + 4];
    weights[i] = (near + far + 8) >> 4;
  }
}

/** Works on two channels at a time, in the halves of a word. */
function mix(first: number, second: number, weight: number): number {
  const even = (first & 0xff00ff) * (64 - weight) + (second & 0xff00ff) * weight + 0x200020;
  const odd = ((first >> 8) & 0xff00ff) * (64 - weight) + ((second >> 8) & 0xff00ff) * weight + 0x200020;
  return ((even >> 6) & 0xff00ff) | ((odd << 2) & 0xff00ff00);
}

function reverseBits(word: number): number {
  word = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1);
  word = ((word >>> 2) & 0x33333333) | ((word & 0x33333333) << 2);
  word = ((word >>> 4) & 0x0f0f0f0f) | ((word & 0x0f0f0f0f) << 4);
  return swapBytes(word);
}
