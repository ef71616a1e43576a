import { OPAQUE, toByte, type BlockDecoder } from './block.ts';
import { decodeRamp } from './rgtc.ts';

const palette = new Int32Array(4);

function from565(color: number): number {
  return toByte(color >> 11, 5) | (toByte((color >> 5) & 63, 6) << 8) | (toByte(color & 31, 5) << 16) | OPAQUE;
}

/** One part of `far` to `parts` of `near`. */
function mix(near: number, far: number, parts: number): number {
  let color = OPAQUE;
  for (let shift = 0; shift < 24; shift += 8) {
    color |= ((parts * ((near >> shift) & 255) + ((far >> shift) & 255)) / (parts + 1)) << shift;
  }
  return color;
}

/** Given a `black`, endpoints in rising order mean three colours and that. */
function decodeColors(endpoints: number, indices: number, texels: Int32Array, black?: number): void {
  const first = (palette[0] = from565(endpoints & 0xffff));
  const second = (palette[1] = from565(endpoints >>> 16));
  const three = black !== undefined && (endpoints & 0xffff) <= endpoints >>> 16;
  palette[2] = mix(first, second, three ? 1 : 2);
  palette[3] = three ? black : mix(second, first, 2);
  for (let i = 0; i < 16; i++) texels[i] = palette[(indices >> (2 * i)) & 3];
}

export function dxt1(hasAlpha: boolean): BlockDecoder {
  return (block, texels) => decodeColors(block[0], block[1], texels, hasAlpha ? 0 : OPAQUE);
}

export const dxt3: BlockDecoder = (block, texels) => {
  decodeColors(block[2], block[3], texels);
  for (let i = 0; i < 16; i++) {
    texels[i] = (texels[i] & ~OPAQUE) | (toByte((block[i >> 3] >> (4 * (i & 7))) & 15, 4) << 24);
  }
};

export const dxt5: BlockDecoder = (block, texels) => {
  decodeColors(block[2], block[3], texels);
  decodeRamp(block, 0, texels, 3, false);
};
