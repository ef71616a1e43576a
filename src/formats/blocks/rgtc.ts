import { bitsAt, signExtend, type BlockDecoder } from './block.ts';

const ramp = new Int32Array(8);

/** Decodes the two words from `word` on into one byte of each texel, and keeps the bytes below it. */
export function decodeRamp(block: Int32Array, word: number, texels: Int32Array, byte: number, signed: boolean): void {
  let first = signed ? signExtend(block[word], 8) : block[word] & 255;
  let last = signed ? signExtend(block[word] >> 8, 8) : (block[word] >> 8) & 255;
  const steps = first > last ? 7 : 5;
  ramp[0] = first = Math.max(first, -127);
  ramp[1] = last = Math.max(last, -127);
  ramp[6] = signed ? -127 : 0;
  ramp[7] = signed ? 127 : 255;
  for (let i = 1; i < steps; i++) ramp[i + 1] = Math.floor((first * (steps - i) + last * i) / steps + 0.5);
  const shift = 8 * byte;
  const kept = (1 << shift) - 1;
  for (let i = 0; i < 16; i++) {
    texels[i] = (texels[i] & kept) | ((ramp[bitsAt(block, 32 * word + 16 + 3 * i, 3)] & 255) << shift);
  }
}

/** BC4 has one channel, and BC5 two. */
export function rgtc(channels: 1 | 2, signed: boolean): BlockDecoder {
  return (block, texels) => {
    for (let channel = 0; channel < channels; channel++) decodeRamp(block, 2 * channel, texels, channel, signed);
  };
}
