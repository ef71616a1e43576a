import { rgba, signExtend } from './block.ts';

/** What an illegal block decodes to, and an HDR one under the LDR profile. */
export const ERROR_COLOR = rgba(255, 0, 255);

/** Two numbers for each channel that the mode has. */
const v = new Int32Array(8);

export function endpointValues(mode: number): number {
  return 2 * ((mode >> 2) + 1);
}

/** Puts a partition's two colours at `ends[to]` and `ends[to + 1]`, from the numbers at `values[from]` on. */
export function decodeEndpoints(mode: number, values: Int32Array, from: number, ends: Int32Array, to: number): void {
  const count = endpointValues(mode);
  for (let i = 0; i < 8; i++) v[i] = i < count ? values[from + i] : 255;
  if (mode === 5 || mode === 9 || mode === 13) addOffsets(count);
  switch (mode) {
    case 1: {
      const base = (v[0] >> 2) | (v[1] & 0xc0);
      ends[to] = grey(base, 255);
      ends[to + 1] = grey(base + (v[1] & 63), 255);
      return;
    }
    case 0:
    case 4:
    case 5:
      ends[to] = grey(v[0], v[2]);
      ends[to + 1] = grey(v[1], v[3]);
      return;
    case 6:
    case 10:
      ends[to] = rgba((v[0] * v[3]) >> 8, (v[1] * v[3]) >> 8, (v[2] * v[3]) >> 8, v[4]);
      ends[to + 1] = rgba(v[0], v[1], v[2], v[5]);
      return;
    case 8:
    case 9:
    case 12:
    case 13: {
      // Endpoints stored with the brighter first have red and green drawn towards blue, for finer greys.
      const contracted = v[1] + v[3] + v[5] < v[0] + v[2] + v[4];
      for (let i = 0; i < 2; i++) {
        const blue = v[i + 4];
        if (contracted) ends[to + 1 - i] = rgba((v[i] + blue) >> 1, (v[i + 2] + blue) >> 1, blue, v[i + 6]);
        else ends[to + i] = rgba(v[i], v[i + 2], blue, v[i + 6]);
      }
      return;
    }
    default:
      ends[to] = ends[to + 1] = ERROR_COLOR;
  }
}

/** Each pair is a base, and an offset that also holds the base's top bit. */
function addOffsets(count: number): void {
  for (let i = 0; i < count; i += 2) {
    v[i] = (v[i] >> 1) | (v[i + 1] & 0x80);
    v[i + 1] = v[i] + signExtend(v[i + 1] >> 1, 6);
  }
}

function grey(luminance: number, alpha: number): number {
  return rgba(luminance, luminance, luminance, alpha);
}
