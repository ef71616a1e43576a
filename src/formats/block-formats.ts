import { astc } from './blocks/astc.ts';
import { bc6h } from './blocks/bc6h.ts';
import { bc7 } from './blocks/bc7.ts';
import type { BlockDecoder } from './blocks/block.ts';
import { eac, etc2, etc2WithAlpha } from './blocks/etc.ts';
import { rgtc } from './blocks/rgtc.ts';
import { dxt1, dxt3, dxt5 } from './blocks/s3tc.ts';
import { blankPixels, wordsOf } from './pixel-codec.ts';
import { PIXEL_FORMATS, type PixelFormatName, type Pixels } from './pixel-formats.ts';

export interface BlockFormat {
  readonly width: number;
  readonly height: number;
  readonly bytes: 8 | 16;
  /** The format of the texels that it decodes to. */
  readonly decoded: PixelFormatName;
  readonly decode: BlockDecoder;
}

function fourByFour(bytes: 8 | 16, decoded: PixelFormatName, decode: BlockDecoder): BlockFormat {
  return { width: 4, height: 4, bytes, decoded, decode };
}

function withSrgb<Name extends string>(name: Name, bytes: 8 | 16, decode: BlockDecoder) {
  return {
    [name]: fourByFour(bytes, 'rgba8', decode),
    [`${name}_srgb`]: fourByFour(bytes, 'srgb8_alpha8', decode),
  } as Record<Name | `${Name}_srgb`, BlockFormat>;
}

// prettier-ignore
const ASTC_SIZES = [
  '4x4', '5x4', '5x5', '6x5', '6x6', '8x5', '8x6', '8x8', '10x5', '10x6', '10x8', '10x10', '12x10', '12x12',
] as const;

const ASTC_FORMATS = Object.fromEntries(
  ASTC_SIZES.flatMap((size): [string, BlockFormat][] => {
    const [width, height] = size.split('x').map(Number);
    const format = { width, height, bytes: 16, decode: astc(width, height) } as const;
    return [
      [`astc_${size}`, { ...format, decoded: 'rgba8' }],
      [`astc_${size}_srgb`, { ...format, decoded: 'srgb8_alpha8' }],
    ];
  }),
) as Record<`astc_${(typeof ASTC_SIZES)[number]}${'' | '_srgb'}`, BlockFormat>;

export const BLOCK_FORMATS = {
  ...withSrgb('bc1_rgb', 8, dxt1(false)),
  ...withSrgb('bc1_rgba', 8, dxt1(true)),
  ...withSrgb('bc2', 16, dxt3),
  ...withSrgb('bc3', 16, dxt5),
  bc4: fourByFour(8, 'r8', rgtc(1, false)),
  bc4_snorm: fourByFour(8, 'r8_snorm', rgtc(1, true)),
  bc5: fourByFour(16, 'rg8', rgtc(2, false)),
  bc5_snorm: fourByFour(16, 'rg8_snorm', rgtc(2, true)),
  bc6h_ufloat: fourByFour(16, 'rgba16f', bc6h(false)),
  bc6h_float: fourByFour(16, 'rgba16f', bc6h(true)),
  ...withSrgb('bc7', 16, bc7),
  etc1: fourByFour(8, 'rgba8', etc2(false)),
  ...withSrgb('etc2_rgb', 8, etc2(false)),
  ...withSrgb('etc2_rgb_a1', 8, etc2(true)),
  ...withSrgb('etc2_rgba', 16, etc2WithAlpha),
  eac_r11: fourByFour(8, 'r16', eac(1, 'unsigned')),
  eac_r11_snorm: fourByFour(8, 'r16_snorm', eac(1, 'signed')),
  eac_rg11: fourByFour(16, 'rg16', eac(2, 'unsigned')),
  eac_rg11_snorm: fourByFour(16, 'rg16_snorm', eac(2, 'signed')),
  ...ASTC_FORMATS,
} satisfies Record<string, BlockFormat>;

export type BlockFormatName = keyof typeof BLOCK_FORMATS;

/** Decodes one layer of tightly packed blocks. Those at its far edges may overhang it. */
export function decodeBlocks(name: BlockFormatName, width: number, height: number, bytes: Uint8Array): Pixels {
  const format: BlockFormat = BLOCK_FORMATS[name];
  const pixels = blankPixels(format.decoded, width, height);
  const texelBytes = PIXEL_FORMATS[format.decoded].bytes;
  const output = wordsOf(pixels.bytes, Math.min(texelBytes, 4));
  const [imageRow, blockRow] = [width, format.width].map((texels) => texels * Math.ceil(texelBytes / 4));
  const input = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const block = new Int32Array(5);
  const texels = new Int32Array(blockRow * format.height);
  for (let y = 0, from = 0; y < height; y += format.height) {
    const rows = Math.min(format.height, height - y);
    for (let x = 0; x < imageRow; x += blockRow) {
      for (let i = 0; i < format.bytes; i += 4, from += 4) block[i >> 2] = input.getInt32(from, true);
      format.decode(block, texels);
      const columns = Math.min(blockRow, imageRow - x);
      for (let row = 0, to = y * imageRow + x; row < rows; row++, to += imageRow) {
        for (let i = 0; i < columns; i++) output[to + i] = texels[row * blockRow + i];
      }
    }
  }
  return pixels;
}
