import { enumName, GL } from '../container/gl-enums.ts';
import type { TrackedContext } from './idle/context.ts';

/** Where a rectangle of pixels lies in the app's array, under the pack or unpack state. */
export interface PixelLayout {
  readonly start: number;
  readonly rowBytes: number;
  readonly rowPitch: number;
  /** Just past the last byte. */
  readonly end: number;
}

export function pixelLayout(
  { gl, isWebGl2 }: TrackedContext,
  direction: 'PACK' | 'UNPACK',
  [width, height, depth]: readonly number[],
  format: number,
  type: number,
): PixelLayout {
  const get = (name: number): number => (isWebGl2 ? gl.getParameter(name) : 0);
  const pixelBytes = bytesPerPixel(format, type);
  const alignment: number = gl.getParameter(GL[`${direction}_ALIGNMENT`]);
  const rowPitch = Math.ceil(((get(GL[`${direction}_ROW_LENGTH`]) || width) * pixelBytes) / alignment) * alignment;
  const layerPitch = depth === undefined ? 0 : rowPitch * (get(GL.UNPACK_IMAGE_HEIGHT) || height);
  const start =
    get(GL[`${direction}_SKIP_PIXELS`]) * pixelBytes +
    get(GL[`${direction}_SKIP_ROWS`]) * rowPitch +
    get(GL.UNPACK_SKIP_IMAGES) * layerPitch;
  const rowBytes = width * pixelBytes;
  const end = start + ((depth ?? 1) - 1) * layerPitch + (height - 1) * rowPitch + rowBytes;
  return { start, rowBytes, rowPitch, end: Math.max(0, end) };
}

function bytesPerPixel(format: number, type: number): number {
  const typeName = enumName(type);
  const bytes = /SHORT|HALF/.test(typeName) ? 2 : /BYTE/.test(typeName) ? 1 : 4;
  if (type === GL.FLOAT_32_UNSIGNED_INT_24_8_REV) return 8;
  // The name of a packed type lists its bits.
  if (/\d/.test(typeName)) return bytes;
  const formatName = enumName(format);
  if (/^(RGBA|SRGB_ALPHA)/.test(formatName)) return 4 * bytes;
  if (/^S?RGB/.test(formatName)) return 3 * bytes;
  return /^(RG|LUMINANCE_ALPHA)/.test(formatName) ? 2 * bytes : bytes;
}
