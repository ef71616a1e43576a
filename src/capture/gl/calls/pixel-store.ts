import { GL } from '../../../container/gl-enums.ts';
import { endOf, type Coding, type Strides } from '../../../formats/image-layout.ts';
import type { BufferImage, ImageView } from '../../../frame/resources.ts';
import type { GlContext, Handlers } from '../context.ts';
import { Rejection } from '../errors.ts';
import { viewOf } from '../inputs.ts';
import { stateKey } from '../keys.ts';
import { bufferRange, setInitialContent, surfaceOf, type ImageShape } from '../memory.ts';
import { patched } from '../sharing.ts';
import { DEFAULT_UNPACK, type UnpackState } from '../unpack.ts';
import { boundBuffer } from './buffers.ts';
import type { Box } from './levels.ts';

const UNPACK_FIELDS: Record<number, keyof UnpackState | undefined> = {
  [GL.UNPACK_ALIGNMENT]: 'alignment',
  [GL.UNPACK_ROW_LENGTH]: 'rowLength',
  [GL.UNPACK_IMAGE_HEIGHT]: 'imageHeight',
  [GL.UNPACK_SKIP_PIXELS]: 'skipPixels',
  [GL.UNPACK_SKIP_ROWS]: 'skipRows',
  [GL.UNPACK_SKIP_IMAGES]: 'skipImages',
  [GL.UNPACK_FLIP_Y_WEBGL]: 'flipY',
  [GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL]: 'premultiply',
};

const PACK_FIELDS: Record<number, keyof UnpackState | undefined> = {
  [GL.PACK_ALIGNMENT]: 'alignment',
  [GL.PACK_ROW_LENGTH]: 'rowLength',
  [GL.PACK_SKIP_PIXELS]: 'skipPixels',
  [GL.PACK_SKIP_ROWS]: 'skipRows',
};

const optionKey = (name: number) => stateKey('option', name & 0xffff);

/** How a readback lays out its pixels, which is a part of what can be said of an upload. */
export function packState(gl: GlContext): UnpackState {
  const set = Object.entries(PACK_FIELDS).map(([name, field]) => [field, gl.otherState.get(optionKey(Number(name)))]);
  return { ...DEFAULT_UNPACK, ...Object.fromEntries(set.filter(([, value]) => value !== undefined)) };
}

/** An image that begins `start` bytes into the buffer bound to `target`. */
export function bufferImage(
  gl: GlContext,
  target: number,
  start: number,
  shape: ImageShape,
  strides: Strides,
): BufferImage {
  const { format, compression, layers = 1 } = shape;
  const byteLength = endOf(shape, strides, shape, layers);
  const buffer = bufferRange(viewOf(gl, boundBuffer(gl, target)), start, byteLength);
  if (start < 0 || buffer.byteLength !== byteLength) throw new Rejection('it reaches outside the buffer');
  return { buffer, format, compression, ...strides };
}

export function uploadFromBuffer(
  gl: GlContext,
  image: ImageView,
  box: Box,
  start: number,
  coding: Coding,
  strides: Strides,
): void {
  const { z, layers, ...rect } = box;
  if (rect.width * rect.height * layers === 0) return;
  // What the buffer held for an upload before the capture is gone.
  if (gl.call.setup) return setInitialContent(image.storage, { kind: 'unknown' });
  const source = bufferImage(gl, GL.PIXEL_UNPACK_BUFFER, start, { ...coding, ...box }, strides);
  gl.emit({ kind: 'copyBufferToImage', source, destination: surfaceOf(image, z), rect, layers });
}

export const PIXEL_STORE_CALLS: Handlers = {
  pixelStorei(gl, name: number, value: number) {
    const key = optionKey(name);
    const field = UNPACK_FIELDS[name] ?? PACK_FIELDS[name];
    if (!field) return gl.setOther(key, value);
    const isSwitch = typeof DEFAULT_UNPACK[field] === 'boolean';
    if (!isSwitch && !(field === 'alignment' ? [1, 2, 4, 8].includes(value) : value >= 0 && Number.isInteger(value))) {
      throw new Rejection(`${value} is not allowed here`);
    }
    if (name in PACK_FIELDS) return gl.setOther(key, value, DEFAULT_UNPACK[field]);
    const unpack = patched(gl.unpack, { [field]: isSwitch ? value !== 0 : value });
    gl.sets(key, unpack !== gl.unpack);
    gl.unpack = unpack;
  },
};
