import { GL, enumName } from '../../container/gl-enums.ts';
import { BLOCK_FORMATS, type BlockFormatName } from '../../formats/block-formats.ts';
import type { Coding } from '../../formats/image-layout.ts';
import { PIXEL_FORMATS, type PixelFormatName } from '../../formats/pixel-formats.ts';
import { Rejection } from './errors.ts';

function known(name: string): PixelFormatName | undefined {
  return Object.hasOwn(PIXEL_FORMATS, name) ? (name as PixelFormatName) : undefined;
}

/** The Frame names its formats as GL names the sized ones, give or take a word. */
const SIZED = new Map(
  Object.entries(GL).flatMap(([name, value]): [number, PixelFormatName][] => {
    const format = known(name.replace(/_EXT$|_COMPONENT|_INDEX/, '').toLowerCase());
    return format ? [[value, format]] : [];
  }),
);

const CHANNELS: Record<number, string | undefined> = {
  [GL.RED]: 'r',
  [GL.RG]: 'rg',
  [GL.RGB]: 'rgb',
  [GL.RGBA]: 'rgba',
  [GL.LUMINANCE]: 'l',
  [GL.ALPHA]: 'a',
  [GL.LUMINANCE_ALPHA]: 'la',
};

const INTEGER_CHANNELS: Record<number, string | undefined> = {
  [GL.RED_INTEGER]: 'r',
  [GL.RG_INTEGER]: 'rg',
  [GL.RGB_INTEGER]: 'rgb',
  [GL.RGBA_INTEGER]: 'rgba',
};

/** What follows the channels in a format's name: in an ordinary format, and in an integer one. */
const SUFFIXES: Record<number, [string, string] | undefined> = {
  [GL.UNSIGNED_BYTE]: ['8', '8ui'],
  [GL.BYTE]: ['8_snorm', '8i'],
  [GL.UNSIGNED_SHORT]: ['16', '16ui'],
  [GL.SHORT]: ['16_snorm', '16i'],
  [GL.UNSIGNED_INT]: ['', '32ui'],
  [GL.INT]: ['', '32i'],
  [GL.HALF_FLOAT]: ['16f', ''],
  [GL.HALF_FLOAT_OES]: ['16f', ''],
  [GL.FLOAT]: ['32f', ''],
};

const IRREGULAR = new Map<string, PixelFormatName>(
  (
    [
      [GL.RGB, GL.UNSIGNED_SHORT_5_6_5, 'rgb565'],
      [GL.RGBA, GL.UNSIGNED_SHORT_4_4_4_4, 'rgba4'],
      [GL.RGBA, GL.UNSIGNED_SHORT_5_5_5_1, 'rgb5_a1'],
      [GL.RGBA, GL.UNSIGNED_INT_2_10_10_10_REV, 'rgb10_a2'],
      [GL.RGBA_INTEGER, GL.UNSIGNED_INT_2_10_10_10_REV, 'rgb10_a2ui'],
      [GL.RGB, GL.UNSIGNED_INT_10F_11F_11F_REV, 'r11f_g11f_b10f'],
      [GL.RGB, GL.UNSIGNED_INT_5_9_9_9_REV, 'rgb9_e5'],
      [GL.SRGB_EXT, GL.UNSIGNED_BYTE, 'srgb8'],
      [GL.SRGB_ALPHA_EXT, GL.UNSIGNED_BYTE, 'srgb8_alpha8'],
      [GL.DEPTH_COMPONENT, GL.UNSIGNED_SHORT, 'depth16'],
      // Only the top 24 of its 32 bits are ever kept.
      [GL.DEPTH_COMPONENT, GL.UNSIGNED_INT, 'depth24_stencil8'],
      [GL.DEPTH_COMPONENT, GL.FLOAT, 'depth32f'],
      [GL.DEPTH_STENCIL, GL.UNSIGNED_INT_24_8, 'depth24_stencil8'],
      [GL.DEPTH_STENCIL, GL.FLOAT_32_UNSIGNED_INT_24_8_REV, 'depth32f_stencil8'],
      [GL.STENCIL_INDEX, GL.UNSIGNED_BYTE, 'stencil8'],
    ] as const
  ).map(([format, type, name]) => [`${format} ${type}`, name]),
);

/** How pixels of a format and type lie in the app's memory. */
export function clientFormat(format: number, type: number): PixelFormatName {
  const integer = INTEGER_CHANNELS[format];
  const name =
    IRREGULAR.get(`${format} ${type}`) ?? known(`${integer ?? CHANNELS[format]}${SUFFIXES[type]?.[integer ? 1 : 0]}`);
  if (!name) throw new Rejection(`${enumName(format)} does not go with ${enumName(type)}`);
  return name;
}

/** The format that an image is kept in. An unsized internal format takes its precision from `type`. */
export function storedFormat(internalFormat: number, type: number = GL.UNSIGNED_BYTE): PixelFormatName {
  if (internalFormat === GL.DEPTH_STENCIL) return 'depth24_stencil8';
  if (internalFormat === GL.DEPTH_COMPONENT && type === GL.UNSIGNED_INT) return 'depth24';
  return SIZED.get(internalFormat) ?? clientFormat(internalFormat, type);
}

const COMPRESSED: Record<number, BlockFormatName | undefined> = {
  [GL.COMPRESSED_RGB_S3TC_DXT1_EXT]: 'bc1_rgb',
  [GL.COMPRESSED_SRGB_S3TC_DXT1_EXT]: 'bc1_rgb_srgb',
  [GL.COMPRESSED_RGBA_S3TC_DXT1_EXT]: 'bc1_rgba',
  [GL.COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT]: 'bc1_rgba_srgb',
  [GL.COMPRESSED_RGBA_S3TC_DXT3_EXT]: 'bc2',
  [GL.COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT]: 'bc2_srgb',
  [GL.COMPRESSED_RGBA_S3TC_DXT5_EXT]: 'bc3',
  [GL.COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT]: 'bc3_srgb',
  [GL.COMPRESSED_RED_RGTC1_EXT]: 'bc4',
  [GL.COMPRESSED_SIGNED_RED_RGTC1_EXT]: 'bc4_snorm',
  [GL.COMPRESSED_RED_GREEN_RGTC2_EXT]: 'bc5',
  [GL.COMPRESSED_SIGNED_RED_GREEN_RGTC2_EXT]: 'bc5_snorm',
  [GL.COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT_EXT]: 'bc6h_ufloat',
  [GL.COMPRESSED_RGB_BPTC_SIGNED_FLOAT_EXT]: 'bc6h_float',
  [GL.COMPRESSED_RGBA_BPTC_UNORM_EXT]: 'bc7',
  [GL.COMPRESSED_SRGB_ALPHA_BPTC_UNORM_EXT]: 'bc7_srgb',
  [GL.COMPRESSED_RGB_ETC1_WEBGL]: 'etc1',
  [GL.COMPRESSED_RGB8_ETC2]: 'etc2_rgb',
  [GL.COMPRESSED_SRGB8_ETC2]: 'etc2_rgb_srgb',
  [GL.COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2]: 'etc2_rgb_a1',
  [GL.COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2]: 'etc2_rgb_a1_srgb',
  [GL.COMPRESSED_RGBA8_ETC2_EAC]: 'etc2_rgba',
  [GL.COMPRESSED_SRGB8_ALPHA8_ETC2_EAC]: 'etc2_rgba_srgb',
  [GL.COMPRESSED_R11_EAC]: 'eac_r11',
  [GL.COMPRESSED_SIGNED_R11_EAC]: 'eac_r11_snorm',
  [GL.COMPRESSED_RG11_EAC]: 'eac_rg11',
  [GL.COMPRESSED_SIGNED_RG11_EAC]: 'eac_rg11_snorm',
  ...Object.fromEntries(
    Object.entries(GL).flatMap(([name, value]) => {
      const size = /_ASTC_(\w+)_KHR/.exec(name)?.[1];
      return size ? [[value, `astc_${size}${name.includes('SRGB') ? '_srgb' : ''}`]] : [];
    }),
  ),
};

/** It has no `compression` if there is no decoder for the format. */
export function compressedCoding(internalFormat: number): Coding {
  const compression = COMPRESSED[internalFormat];
  return { format: compression ? BLOCK_FORMATS[compression].decoded : 'rgba8', compression };
}

export function isCompressed(internalFormat: number): boolean {
  return enumName(internalFormat).startsWith('COMPRESSED_');
}
