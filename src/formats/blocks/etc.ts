import { OPAQUE, clamp, field, rgba, signExtend, swapBytes, toByte, type BlockDecoder } from './block.ts';

/* ETC1, ETC2 and EAC. Their 64-bit words are big-endian, and their texels run down each column. */

const SMALL_STEPS = [2, 5, 9, 13, 18, 24, 33, 47];
const LARGE_STEPS = [8, 17, 29, 42, 60, 80, 106, 183];
const DISTANCES = [3, 6, 11, 16, 23, 32, 41, 64];
/** Sixteen tables of four steps up. The steps down are each one longer. */
const EAC_STEPS = [
  [2, 5, 8, 14],
  [2, 6, 9, 12],
  [1, 4, 7, 12],
  [1, 3, 5, 12],
  [2, 5, 7, 11],
  [2, 6, 8, 10],
  [3, 6, 7, 10],
  [2, 4, 7, 10],
  [1, 5, 7, 9],
  [1, 4, 7, 9],
  [1, 3, 7, 9],
  [1, 4, 6, 9],
  [2, 3, 6, 9],
  [0, 1, 2, 9],
  [3, 5, 7, 8],
  [2, 4, 6, 8],
].flatMap((up) => [...up.map((step) => -step - 1), ...up]);

/** Four colours for each half of a block, or the eight values of an EAC block. */
const palette = new Int32Array(8);

function expand(r: number, g: number, b: number, bits: number): number {
  return rgba(toByte(r, bits), toByte(g, bits), toByte(b, bits));
}

function from444(color: number): number {
  return expand(color >> 8, (color >> 4) & 15, color & 15, 4);
}

function brighten(color: number, step: number): number {
  return rgba((color & 255) + step, field(color, 8, 8) + step, field(color, 16, 8) + step);
}

/** With `punchthrough`, the bit that would choose individual colours lets texels be transparent. */
function decodeColors(high: number, low: number, texels: Int32Array, punchthrough: boolean): void {
  const flag = (high & 2) !== 0;
  const holes = punchthrough && !flag;
  // Which bit of a texel's number picks its half.
  let halfBit = high & 1 ? 2 : 8;
  if (flag || punchthrough) {
    const r = field(high, 27, 5);
    const g = field(high, 19, 5);
    const b = field(high, 11, 5);
    const r2 = r + signExtend(high >> 24, 3);
    const g2 = g + signExtend(high >> 16, 3);
    const b2 = b + signExtend(high >> 8, 3);
    // ETC2's further modes hide in differences that overflow.
    if ((r2 | g2) & 32) {
      halfBit = 0;
      if (r2 & 32) paintT(high);
      else paintH(high);
    } else if (b2 & 32) return decodePlanar(high, low, texels);
    else paintHalves(expand(r, g, b, 5), expand(r2, g2, b2, 5), high, holes);
  } else {
    const first = expand(field(high, 28, 4), field(high, 20, 4), field(high, 12, 4), 4);
    paintHalves(first, expand(field(high, 24, 4), field(high, 16, 4), field(high, 8, 4), 4), high, false);
  }
  if (holes) palette[2] = palette[6] = 0;
  for (let i = 0; i < 16; i++) {
    const index = ((low >> i) & 1) | ((low >> (i + 15)) & 2);
    texels[4 * (i & 3) + (i >> 2)] = palette[i & halfBit ? index + 4 : index];
  }
}

function paintHalves(first: number, second: number, high: number, holes: boolean): void {
  for (let start = 0; start < 8; start += 4) {
    const base = start === 0 ? first : second;
    const table = field(high, start === 0 ? 5 : 2, 3);
    palette[start] = holes ? base : brighten(base, SMALL_STEPS[table]);
    palette[start + 1] = brighten(base, LARGE_STEPS[table]);
    palette[start + 2] = brighten(base, -SMALL_STEPS[table]);
    palette[start + 3] = brighten(base, -LARGE_STEPS[table]);
  }
}

function paintT(high: number): void {
  const distance = DISTANCES[(field(high, 2, 2) << 1) | (high & 1)];
  palette[0] = from444((field(high, 27, 2) << 10) | field(high, 16, 10));
  palette[2] = from444(field(high, 4, 12));
  palette[1] = brighten(palette[2], distance);
  palette[3] = brighten(palette[2], -distance);
}

function paintH(high: number): void {
  const first = (field(high, 24, 7) << 5) | (field(high, 19, 2) << 3) | field(high, 15, 3);
  const second = field(high, 3, 12);
  const distance = DISTANCES[(high & 4) | ((high & 1) << 1) | Number(first >= second)];
  for (let i = 0; i < 4; i++) palette[i] = brighten(from444(i < 2 ? first : second), i & 1 ? -distance : distance);
}

function decodePlanar(high: number, low: number, texels: Int32Array): void {
  const red = field(high, 25, 6);
  const green = (field(high, 24, 1) << 6) | field(high, 17, 6);
  const blue = (field(high, 16, 1) << 5) | (field(high, 11, 2) << 3) | field(high, 7, 3);
  texels.fill(OPAQUE);
  addPlane(texels, 0, 6, red, (field(high, 2, 5) << 1) | (high & 1), field(low, 13, 6));
  addPlane(texels, 8, 7, green, field(low, 25, 7), field(low, 6, 7));
  addPlane(texels, 16, 6, blue, field(low, 19, 6), field(low, 0, 6));
}

/** A channel, from its values at (0, 0), (4, 0) and (0, 4). */
function addPlane(texels: Int32Array, shift: number, bits: number, origin: number, across: number, down: number) {
  const start = toByte(origin, bits);
  const perX = toByte(across, bits) - start;
  const perY = toByte(down, bits) - start;
  for (let i = 0; i < 16; i++) {
    texels[i] |= clamp(((i & 3) * perX + (i >> 2) * perY + 4 * start + 2) >> 2, 0, 255) << shift;
  }
}

type EacKind = 'alpha' | 'unsigned' | 'signed';

/** A byte for alpha; otherwise eleven bits, repeated to fill sixteen. */
function eacValue(high: number, step: number, kind: EacKind): number {
  const multiplier = field(high, 20, 4);
  if (kind === 'alpha') return clamp((high >>> 24) + step * multiplier, 0, 255);
  const offset = step * (8 * multiplier || 1);
  if (kind === 'unsigned') {
    const value = clamp(8 * (high >>> 24) + 4 + offset, 0, 2047);
    return (value << 5) | (value >> 6);
  }
  const value = clamp(8 * Math.max(high >> 24, -127) + offset, -1023, 1023);
  const size = Math.abs(value);
  return (Math.sign(value) * ((size << 5) | (size >> 5))) & 0xffff;
}

/** Keeps the bits of each texel below `shift`. */
function decodeEac(block: Int32Array, word: number, texels: Int32Array, shift: number, kind: EacKind): void {
  const high = swapBytes(block[word]);
  const low = swapBytes(block[word + 1]);
  for (let i = 0; i < 8; i++) palette[i] = eacValue(high, EAC_STEPS[8 * field(high, 16, 4) + i], kind) << shift;
  const kept = (1 << shift) - 1;
  const firstEight = (high << 8) | (low >>> 24);
  for (let i = 0; i < 16; i++) {
    const texel = 4 * (i & 3) + (i >> 2);
    texels[texel] = (texels[texel] & kept) | palette[field(i < 8 ? firstEight : low, 21 - 3 * (i & 7), 3)];
  }
}

/** Every valid ETC1 block means the same in ETC2. */
export function etc2(punchthrough: boolean): BlockDecoder {
  return (block, texels) => decodeColors(swapBytes(block[0]), swapBytes(block[1]), texels, punchthrough);
}

export const etc2WithAlpha: BlockDecoder = (block, texels) => {
  decodeColors(swapBytes(block[2]), swapBytes(block[3]), texels, false);
  decodeEac(block, 0, texels, 24, 'alpha');
};

export function eac(channels: 1 | 2, kind: 'unsigned' | 'signed'): BlockDecoder {
  return (block, texels) => {
    for (let channel = 0; channel < channels; channel++) decodeEac(block, 2 * channel, texels, 16 * channel, kind);
  };
}
