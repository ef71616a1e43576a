import { WEIGHT_RANGES, sequenceBits, type Range } from './astc-integers.ts';

export interface WeightGrid {
  readonly width: number;
  /** With two planes, each point of the grid has two weights, and one channel uses the second. */
  readonly planes: number;
  readonly count: number;
  readonly range: Range;
  readonly bits: number;
  /** For each texel, five numbers: the grid point before it, and sixteenths for the four points from there. */
  readonly infill: Uint8Array;
}

/** The tables that depend on the size of an ASTC block, each made when a block first needs it. */
export class Footprint {
  /** Null for an illegal mode. */
  private readonly grids = Array.from<WeightGrid | null | undefined>({ length: 2048 });
  private readonly patterns = Array.from<Uint8Array | undefined>({ length: 4096 });

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  /** `mode` is a block's lowest eleven bits. */
  grid(mode: number): WeightGrid | null {
    const known = this.grids[mode];
    return known === undefined ? (this.grids[mode] = this.makeGrid(mode)) : known;
  }

  /** The partition of each texel. */
  pattern(partitions: number, index: number): Uint8Array {
    const seed = 1024 * (partitions - 1) + index;
    return (this.patterns[seed] ??= this.makePattern(partitions, seed));
  }

  private makeGrid(mode: number): WeightGrid | null {
    const size = gridSize(mode);
    if (!size) return null;
    const [width, height] = size;
    // The largest grids take the bits for precision and planes as part of their size.
    const flags = (mode & 0x183) === 0x100 ? 0 : mode >> 9;
    const range = WEIGHT_RANGES[2 * (mode & 3 || (mode >> 2) & 3) + ((mode >> 4) & 1) - 2 + 6 * (flags & 1)];
    const planes = 1 + (flags >> 1);
    const count = width * height * planes;
    const bits = sequenceBits(range, count);
    if (width > this.width || height > this.height || count > 64 || bits < 24 || bits > 96) return null;

    const infill = new Uint8Array(5 * this.width * this.height);
    for (let i = 0; 5 * i < infill.length; i++) {
      const x = gridPlace(i % this.width, this.width, width);
      const y = gridPlace(Math.floor(i / this.width), this.height, height);
      const [across, down] = [x & 15, y & 15];
      const both = (across * down + 8) >> 4;
      infill.set([(x >> 4) + (y >> 4) * width, 16 - across - down + both, across - both, down - both, both], 5 * i);
    }
    return { width, planes, count, range, bits, infill };
  }

  /** Each partition has a sawtooth slope, drawn from a hash, and a texel goes to the highest. */
  private makePattern(partitions: number, seed: number): Uint8Array {
    const random = hash(seed);
    const scale = this.width * this.height < 31 ? 2 : 1;
    const shifts = [partitions === 3 ? 6 : 5, seed & 2 ? 4 : 5];
    const slope = (partition: number, axis: number) =>
      (((random >> (8 * partition + 4 * axis)) & 15) ** 2) >> shifts[axis ^ (seed & 1)];
    return new Uint8Array(this.width * this.height).map((_, i) => {
      const [x, y] = [scale * (i % this.width), scale * Math.floor(i / this.width)];
      let winner = 0;
      for (let p = 0, highest = 0; p < partitions; p++) {
        const level = (slope(p, 0) * x + slope(p, 1) * y + (random >> (14 - 4 * p))) & 63;
        if (level > highest) [winner, highest] = [p, level];
      }
      return winner;
    });
  }
}

function gridSize(mode: number): [number, number] | undefined {
  const a = (mode >> 5) & 3;
  const b = (mode >> 7) & 3;
  const layout = (mode >> 2) & 3;
  if (mode & 3) {
    if (layout < 2) return [b + 4 + 4 * layout, a + 2];
    if (layout === 2) return [a + 2, b + 8];
    return b & 2 ? [(b & 1) + 2, a + 2] : [a + 2, b + 6];
  }
  if (layout === 0) return undefined;
  if (b < 2) return b === 0 ? [12, a + 2] : [a + 2, 12];
  if (b === 2) return [a + 6, (mode >> 9) + 6];
  return a === 0 ? [6, 10] : a === 1 ? [10, 6] : undefined;
}

/** Where a texel lies on the grid, in sixteenths. */
function gridPlace(texel: number, texels: number, points: number): number {
  return (Math.floor((1024 + (texels >> 1)) / (texels - 1)) * texel * (points - 1) + 32) >> 6;
}

function hash(seed: number): number {
  let p = seed ^ (seed >>> 15);
  p = Math.imul(p, (1 - 2 ** 17) * (1 + 2 ** 7) * (1 + 2 ** 4));
  p = Math.imul(p ^ (p >>> 5), 1 + 2 ** 16);
  p ^= p >>> 7;
  p ^= p >>> 3;
  p ^= p << 6;
  return p ^ (p >>> 17);
}
